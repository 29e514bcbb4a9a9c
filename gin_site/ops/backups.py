"""A whole site in one file: a zip of the database, always as SQLite, and the secret key."""

import os
import re
import shutil
import time
import zipfile
from contextlib import suppress
from datetime import datetime
from operator import itemgetter
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError
from django.db import connection
from django.utils import timezone

from game.store import revocations
from gin_site.environment import DATABASE_FILE, KEY_FILE
from gin_site.ops import databases, files, formats, sqlite

# The numbers of those that came before the backup. An older release may have left them out of it.
EARLIER_REVOCATIONS = "earlier-revocations"
DAY = 24 * 60 * 60
_OUR_NAMES = re.compile(r"[\d-]+(daily|by-hand|replaced|before-upgrade)(\.zip)?")


def write(path: Path) -> None:
    """The file appears whole or not at all."""
    key = str(settings.SECRET_KEY)
    with files.scratch_in(path.parent) as scratch:
        known = " ".join(map(str, revocations.copies()))  # These precede the snapshot.
        databases.kind().snapshot_to(scratch / DATABASE_FILE)
        with zipfile.ZipFile(scratch / "draft", "w", zipfile.ZIP_DEFLATED) as archive:
            archive.write(scratch / DATABASE_FILE, DATABASE_FILE)
            archive.writestr(KEY_FILE, key)
            archive.writestr(EARLIER_REVOCATIONS, known)
        files.put_in_place(scratch / "draft", path)


def keep(occasion: str) -> Path:
    """Back up into the data folder, where the backup expires."""
    path = _new_name(occasion).with_suffix(".zip")
    write(path)
    return _keep_as_newest(path)


def keep_before_upgrade() -> Path:
    """One a day for each stage of migration, so that a start that keeps failing fills no disk."""
    stage = len(formats.applied(connection))
    path = folder() / f"{timezone.localdate()}-{stage}-before-upgrade.zip"
    write(path)
    return _keep_as_newest(path)


def retire_sqlite_site() -> Path | None:
    """Once PostgreSQL holds the site, its old files are only a backup."""
    return None if databases.kind() is sqlite else set_sqlite_files_aside()


def set_sqlite_files_aside() -> Path | None:
    """Move them, as they are, to where they expire as a backup does. Returns where."""
    if not (settings.DATA_DIR / DATABASE_FILE).exists():
        return None
    connection.close()
    (aside := _new_name("replaced")).mkdir()
    for name in sqlite.SITE_FILES:
        try:
            with suppress(FileNotFoundError):
                (settings.DATA_DIR / name).rename(aside / name)
        except OSError as error:
            raise CommandError(f"Moving the site's files to {aside} stopped: {error}") from error
    return _keep_as_newest(aside)


def delete_expired(now: datetime) -> int:
    """Returns how many. The newest is never among them, in case backing up has been failing."""
    ours, cutoff = _written_at(), now.timestamp() - settings.BACKUP_DAYS * DAY
    newest = [path for path in ours if path.suffix == ".zip"][-1:]
    expired = [path for path, moment in ours.items() if moment < cutoff and path not in newest]
    for path in expired:
        shutil.rmtree(path) if path.is_dir() else path.unlink()
    return len(expired)


def date_from_today(if_after: datetime) -> None:
    for path, moment in _written_at().items():
        if moment > if_after.timestamp():
            os.utime(path, (time.time(),) * 2)


def _keep_as_newest(path: Path) -> Path:
    """A backup is dated after every other, so that a slow clock cannot shorten its life."""
    latest = max(time.time(), *_written_at().values())
    os.utime(path, (latest + 0.001,) * 2)
    return path


def _written_at() -> dict[Path, float]:
    """The site's own backups, oldest first. The owner may keep other files beside them."""
    ours = (path for path in folder().iterdir() if _OUR_NAMES.fullmatch(path.name))
    return dict(sorted(((path, path.stat().st_mtime) for path in ours), key=itemgetter(1)))


def _new_name(occasion: str) -> Path:
    return folder() / f"{timezone.now():%Y-%m-%d-%H%M%S-%f}-{occasion}"


def folder() -> Path:
    path: Path = settings.DATA_DIR / "backups"
    path.mkdir(mode=0o700, parents=True, exist_ok=True)
    return path

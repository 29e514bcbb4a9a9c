"""Writing and expiring backups. A backup is a zip of the database, as SQLite, and the secret key.

A backup expires by its file's modification time.
"""

import os
import re
import shutil
import time
import zipfile
from contextlib import suppress
from datetime import datetime, timedelta
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError
from django.db import connection
from django.utils import timezone

from game.store import revocations
from gin_site.environment import DATABASE_FILE, KEY_FILE
from gin_site.ops import files
from gin_site.ops.backends import SQLITE_SITE_FILES, current_backend

# This member of the zip lists the IDs of the revocations (deletions and new recovery codes) that
# came before the backup, which a restore must not repeat. The backup's own `Revocation` table may
# lack some of them, if an older release once restored the site.
EARLIER_REVOCATIONS = "earlier-revocations"
_BACKUP_NAME = re.compile(r"[\d-]+(daily|by-hand|replaced|before-upgrade)(\.zip)?")


def folder() -> Path:
    path: Path = settings.DATA_DIR / "backups"
    path.mkdir(mode=0o700, parents=True, exist_ok=True)
    return path


def write(path: Path) -> None:
    """Write a backup to `path`, where it appears whole or not at all."""
    key = str(settings.SECRET_KEY)
    with files.scratch_folder(path.parent) as scratch:
        # List the revocations first, so that every one in the list precedes the snapshot.
        earlier_ids = " ".join(map(str, revocations.read_files()))
        current_backend().snapshot_to(scratch / DATABASE_FILE)
        with zipfile.ZipFile(scratch / "draft", "w", zipfile.ZIP_DEFLATED) as archive:
            archive.write(scratch / DATABASE_FILE, DATABASE_FILE)
            archive.writestr(KEY_FILE, key)
            archive.writestr(EARLIER_REVOCATIONS, earlier_ids)
        files.move_into_place(scratch / "draft", path)


def create(reason: str, prefix: str | None = None) -> Path:
    """Write a backup that will expire, named PREFIX-REASON.zip. PREFIX defaults to the time."""
    path = folder() / f"{prefix or _timestamp()}-{reason}.zip"
    write(path)
    _date_as_newest(path)
    return path


def set_sqlite_files_aside() -> Path | None:
    """Move any SQLite database and its key to a folder that expires as a backup, and return it."""
    if not (settings.DATA_DIR / DATABASE_FILE).exists():
        return None
    connection.close()
    aside = folder() / f"{_timestamp()}-replaced"
    aside.mkdir()
    for name in SQLITE_SITE_FILES:
        try:
            with suppress(FileNotFoundError):
                (settings.DATA_DIR / name).rename(aside / name)
        except OSError as error:
            raise CommandError(f"Moving the site's files to {aside} stopped: {error}") from error
    _date_as_newest(aside)
    return aside


def retire_sqlite_site() -> Path | None:
    """If the site is on PostgreSQL, set aside any SQLite files that remain from before the move."""
    return None if connection.vendor == "sqlite" else set_sqlite_files_aside()


def delete_expired(now: datetime) -> int:
    """Delete old backups and return their count. Keep the newest zip, in case later ones failed."""
    cutoff = (now - timedelta(days=settings.BACKUP_DAYS)).timestamp()
    dates = _modification_times()
    newest = [path for path in dates if path.suffix == ".zip"][-1:]
    expired = [path for path, modified in dates.items() if modified < cutoff and path not in newest]
    for path in expired:
        shutil.rmtree(path) if path.is_dir() else path.unlink()
    return len(expired)


def redate_to_now(if_after: datetime) -> None:
    for path, modified in _modification_times().items():
        if modified > if_after.timestamp():
            os.utime(path, (time.time(),) * 2)


def _date_as_newest(path: Path) -> None:
    """Date a new backup after every other, so that a slow clock cannot make it expire early."""
    latest = max(time.time(), *_modification_times().values())
    os.utime(path, (latest + 0.001,) * 2)


def _modification_times() -> dict[Path, float]:
    """Return each backup's time, oldest first. Files that the site did not name are left out."""
    paths = [path for path in folder().iterdir() if _BACKUP_NAME.fullmatch(path.name)]
    return {path: path.stat().st_mtime for path in sorted(paths, key=os.path.getmtime)}


def _timestamp() -> str:
    return f"{timezone.now():%Y-%m-%d-%H%M%S-%f}"

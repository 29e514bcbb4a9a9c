"""Putting a backup in the site's place: check it, keep what is there, then replace that."""

import zipfile
import zlib
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured, ValidationError
from django.core.management import CommandError
from django.db import DatabaseError, transaction

from game.models import Revocation
from game.store import players, revocations
from gin_site import environment
from gin_site.environment import DATABASE_FILE, KEY_FILE
from gin_site.ops import backups, databases, files, formats, locks, logbook, sqlite, texts

_SIGNS_OF_DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    EOFError,
    LookupError,
    RuntimeError,
    ValueError,
    DatabaseError,
)


class Restored(NamedTuple):
    replaced: Path | None
    """Where the site that it replaced is kept, if there was one."""
    revocations: int
    """How many deletions and new codes came after the backup."""
    is_complete: bool
    """False for a backup from a release that kept its notes of them for a month, or had none."""


def restore(path: Path) -> Restored:
    environment.make_data_dir(settings.DATA_DIR)
    with locks.restoring(), files.scratch_in(backups.folder()) as scratch:
        try:
            database, key, earlier = _unpack(path, scratch)
            count = _revoke_again(database, earlier or set())
            replaced = _keep_what_is_there()
        except OSError as error:
            raise CommandError(
                f"Cannot restore {path} into {settings.DATA_DIR}: {error.strerror}. "
                "Nothing was changed."
            ) from error
        databases.kind().replace_with(database, key)
        logbook.discard()  # Its troubles were those of the site that has been replaced.
        retired = backups.retire_sqlite_site()
    return Restored(replaced or retired, count, earlier is not None)


def _unpack(path: Path, scratch: Path) -> tuple[Path, Path, set[int] | None]:
    """Returns the database, checked and brought up to date, the key, and what came before."""
    earlier = None
    try:
        with zipfile.ZipFile(path) as archive:
            copy, key = (Path(archive.extract(name, scratch)) for name in (DATABASE_FILE, KEY_FILE))
            with suppress(KeyError):
                earlier = set(map(int, archive.read(backups.EARLIER_REVOCATIONS).split()))
        with sqlite.opened(copy) as database:
            if damage := sqlite.damage_in(database):
                raise ValueError(damage)
            if not (formats.applied(database) and key.read_text().strip()):
                raise ValueError("it does not hold a whole site")
            formats.refuse_if_foreign(database, f"The database in {path}")
            formats.refuse_if_newer(database, str(path))
            formats.migrate(database)
    except _SIGNS_OF_DAMAGE as error:
        raise CommandError(
            f"{path} is damaged, or is not a backup of this site ({error}). Nothing was changed."
        ) from error
    return copy, key, earlier


def _revoke_again(copy: Path, earlier: set[int]) -> int:
    """This changes the copy, so that no interrupted restore leaves a deleted record in the site."""
    known = _revocations_in_the_database() | revocations.copies()
    with sqlite.opened(copy) as database, database.cursor() as cursor:
        cursor.execute("PRAGMA secure_delete = ON")
        with transaction.atomic(database.alias):
            done = set(Revocation.objects.using(database.alias).values_list("pk", flat=True))
            missing = [known[pk] for pk in known.keys() - done - earlier]
            for revocation in revocations.in_order(missing):
                players.carry_out(revocation, database.alias)
            texts.delete_again(missing, database.alias)
            Revocation.objects.using(database.alias).bulk_create(missing)
    return len(missing)


def _revocations_in_the_database() -> dict[int, Revocation]:
    """A database that is lost, damaged or older gives as many as can be read."""
    found = {}
    with suppress(DatabaseError, ValueError):
        for revocation in Revocation.objects.iterator() if databases.kind().exists() else ():
            with suppress(ValidationError):
                revocation.clean_fields()
                found[revocation.pk] = revocation
    return found


def _keep_what_is_there() -> Path | None:
    try:
        return backups.keep("replaced") if databases.has_a_site() else None
    except (DatabaseError, ImproperlyConfigured, CommandError):
        # A damaged or foreign database, or a lost key, prevents a backup and is no reason to stop.
        if databases.kind() is not sqlite:
            raise
        return backups.set_sqlite_files_aside()

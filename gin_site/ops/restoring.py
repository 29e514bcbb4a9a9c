"""Putting a backup in the site's place: check it, keep what is there, then replace that."""

import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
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
from gin_site.ops import backups, databases, files, formats, sharing, sqlite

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


def restore(path: Path) -> Restored:
    environment.make_data_dir(settings.DATA_DIR)
    with (
        files.holding_the_site(alone=True),
        sharing.without_servers(),
        files.one_at_a_time(),
        files.scratch_in(backups.folder()) as scratch,
    ):
        with _before_any_change(path):
            database, key = _unpack(path, scratch)
            count = _revoke_again(database)
            replaced = _keep_what_is_there()
        databases.kind().replace_with(database, key)
        retired = backups.retire_sqlite_site()
    return Restored(replaced or retired, count)


@contextmanager
def _before_any_change(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise CommandError(
            f"Cannot restore {path} into {settings.DATA_DIR}: {error.strerror}. "
            "Nothing was changed."
        ) from error


def _unpack(path: Path, scratch: Path) -> tuple[Path, Path]:
    """Returns the database, checked and brought up to date, and the key."""
    try:
        with zipfile.ZipFile(path) as archive:
            copy, key = (Path(archive.extract(name, scratch)) for name in (DATABASE_FILE, KEY_FILE))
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
    return copy, key


def _revoke_again(copy: Path) -> int:
    """This changes the copy, so that no interrupted restore leaves a deleted record in the site."""
    known = _revocations_in_the_database() | revocations.copies()
    with sqlite.opened(copy) as database, database.cursor() as cursor:
        cursor.execute("PRAGMA secure_delete = ON")
        with transaction.atomic(database.alias):
            done = set(Revocation.objects.using(database.alias).values_list("pk", flat=True))
            missing = sorted((known[pk] for pk in known.keys() - done), key=lambda each: each.at)
            for revocation in missing:
                players.carry_out(revocation, database.alias)
                revocation.save(using=database.alias)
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
    except (DatabaseError, ImproperlyConfigured, formats.ForeignDatabaseError):
        # A damaged database or a lost key prevents a backup, and may be why the site is replaced.
        folder = backups.new_name("replaced")
        if not databases.kind().set_aside(folder):
            raise
        return folder
    except CommandError as error:
        raise CommandError(
            f"The present site must be kept first. {error} Nothing was changed."
        ) from error

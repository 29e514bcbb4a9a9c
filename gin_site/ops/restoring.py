"""The steps before a backup takes the site's place: check it, update it, keep what is there."""

import zipfile
from contextlib import suppress
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured, ValidationError
from django.core.management import CommandError
from django.db import DatabaseError, transaction

from game.models import Revocation
from game.store import players, revocations
from gin_site.environment import DATABASE_FILE, KEY_FILE
from gin_site.ops import backups, databases, formats, sqlite, texts


def unpack(path: Path, folder: Path) -> set[int] | None:
    """Put the key and the database in the folder, checked and brought up to date.

    Returns the revocations that came before the backup, or None if its release did not list them.
    """
    earlier = None
    try:
        with zipfile.ZipFile(path) as archive:
            archive.extractall(folder, [DATABASE_FILE, KEY_FILE])
            with suppress(KeyError):
                earlier = set(map(int, archive.read(backups.EARLIER_REVOCATIONS).split()))
        with sqlite.opened(folder / DATABASE_FILE) as database:
            if damage := sqlite.damage_in(database):
                raise ValueError(damage)
            if not (formats.applied(database) and (folder / KEY_FILE).read_text().strip()):
                raise ValueError("it does not hold a whole site")
            formats.refuse_if_foreign(database, f"The database in {path}")
            formats.refuse_if_newer(database, str(path))
            formats.migrate(database)
    except (OSError, CommandError):
        raise
    except Exception as error:  # Damage can take any form.
        raise CommandError(
            f"{path} is damaged, or is not a backup of this site ({error}). Nothing was changed."
        ) from error
    return earlier


def revoke_again(copy: Path, earlier: set[int]) -> int:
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


def keep_what_is_there() -> Path | None:
    """Returns where the present site is kept, if there is one."""
    try:
        return backups.keep("replaced") if databases.has_a_site() else None
    except (DatabaseError, ImproperlyConfigured, CommandError):
        # A damaged or foreign database, or a lost key, prevents a backup and is no reason to stop.
        if databases.kind() is not sqlite:
            raise
        return backups.set_sqlite_files_aside()

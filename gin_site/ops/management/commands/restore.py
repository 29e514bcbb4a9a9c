import zipfile
from argparse import ArgumentParser
from contextlib import suppress
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured, ValidationError
from django.core.management import BaseCommand, CommandError
from django.db import DatabaseError, connection, transaction

from game.models import Revocation
from game.store import players, revocations
from gin_site import environment
from gin_site.environment import DATABASE_FILE, KEY_FILE
from gin_site.ops import backups, daily_status, deletions, files, locks, safeguards, schema
from gin_site.ops.backends import current_backend, open_sqlite, sqlite_damage


class Command(BaseCommand):
    help = "Check a backup, keep a copy of the present site, and put the backup in its place."
    # Django's checks open the database, which may be too damaged to open.
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        say = self.stdout.write
        backend = current_backend()
        environment.make_data_dir(settings.DATA_DIR)
        with locks.restore_lock(), files.scratch_folder(backups.folder()) as scratch:
            try:
                earlier_ids = _unpack(file, scratch)
                count = _reapply_revocations(scratch / DATABASE_FILE, earlier_ids or set())
                replaced = _back_up_present_site()
            except OSError as error:
                raise CommandError(
                    f"Cannot restore {file} into {settings.DATA_DIR}: {error.strerror}. "
                    "Nothing was changed."
                ) from error
            backend.replace_with(scratch / DATABASE_FILE, scratch / KEY_FILE)
            # Any errors that `gin-rummy daily` recorded were those of the replaced site.
            (settings.DATA_DIR / daily_status.FILE).unlink(missing_ok=True)
            say(f"The site in {file} is restored into {backend.location()}")
            say(f"Later deletions and new codes that were kept: {count}")
            if earlier_ids is None:
                say(
                    "This backup is from an older release, which kept no lasting note of "
                    "deletions and new codes. Any that it had forgotten are undone."
                )
            retired = backups.retire_sqlite_site()
        if replaced or retired:
            say(f"The one that it replaced is kept in {replaced or retired}")
        else:
            variable = backend.environment_variable
            say(f"No site was there before. If one should be, check {variable}.")


def _unpack(backup: Path, folder: Path) -> set[int] | None:
    """Extract the backup's key and database into the folder, check them and migrate the database.

    Return the IDs of the revocations that came before the backup, or None if it has no such list.
    """
    earlier_ids = None
    try:
        with zipfile.ZipFile(backup) as archive:
            archive.extractall(folder, [DATABASE_FILE, KEY_FILE])
            with suppress(KeyError):
                earlier_ids = set(map(int, archive.read(backups.EARLIER_REVOCATIONS).split()))
        with open_sqlite(folder / DATABASE_FILE) as database:
            if damage := sqlite_damage(database):
                raise ValueError(damage)
            if not (
                schema.applied_migrations(database) and (folder / KEY_FILE).read_text().strip()
            ):
                raise ValueError("it does not hold a whole site")
            schema.refuse_if_foreign(database, f"The database in {backup}")
            schema.refuse_if_newer(database, str(backup))
            schema.migrate(database)
    except (OSError, CommandError):
        raise
    except Exception as error:  # A damaged file can raise any kind of exception.
        raise CommandError(
            f"{backup} is damaged, or is not a backup of this site ({error}). Nothing was changed."
        ) from error
    return earlier_ids


def _reapply_revocations(unpacked: Path, earlier_ids: set[int]) -> int:
    """Repeat the deletions and recovery-code changes made since the backup, and count them.

    Work on the unpacked copy, so that an interrupted restore never puts deleted data in the site.
    """
    known = _readable_revocations() | revocations.read_files()
    with open_sqlite(unpacked) as database, database.cursor() as cursor:
        cursor.execute("PRAGMA secure_delete = ON")
        with transaction.atomic(database.alias):
            applied_ids = set(Revocation.objects.using(database.alias).values_list("pk", flat=True))
            missing = [known[pk] for pk in known.keys() - applied_ids - earlier_ids]
            for revocation in revocations.in_replay_order(missing):
                players.apply_revocation(revocation, database.alias)
            deletions.delete_texts_again(missing, database.alias)
            Revocation.objects.using(database.alias).bulk_create(missing)
    return len(missing)


def _readable_revocations() -> dict[int, Revocation]:
    """Return the revocations that can be read from a database that may be lost, damaged or old."""
    readable = {}
    with suppress(DatabaseError, ValueError):
        for revocation in Revocation.objects.iterator() if current_backend().exists() else ():
            with suppress(ValidationError):
                revocation.clean_fields()
                readable[revocation.pk] = revocation
    return readable


def _back_up_present_site() -> Path | None:
    try:
        return backups.create("replaced") if safeguards.database_has_site() else None
    except (DatabaseError, ImproperlyConfigured, CommandError):
        # A damaged or foreign database, or a lost key, prevents a backup. SQLite's files can be
        # kept as they are instead, but PostgreSQL's data cannot, so there the restore stops.
        if connection.vendor != "sqlite":
            raise
        return backups.set_sqlite_files_aside()

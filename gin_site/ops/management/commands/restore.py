from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError

from gin_site import environment
from gin_site.environment import DATABASE_FILE, KEY_FILE
from gin_site.ops import backups, databases, files, locks, logbook, restoring


class Command(BaseCommand):
    help = "Check a backup, keep a copy of the present site, and put the backup in its place."
    # The checks open the database, which may be the damaged thing that is being replaced.
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        environment.make_data_dir(settings.DATA_DIR)
        with locks.restoring(), files.scratch_in(backups.folder()) as scratch:
            try:
                earlier = restoring.unpack(file, scratch)
                count = restoring.revoke_again(scratch / DATABASE_FILE, earlier or set())
                replaced = restoring.keep_what_is_there()
            except OSError as error:
                raise CommandError(
                    f"Cannot restore {file} into {settings.DATA_DIR}: {error.strerror}. "
                    "Nothing was changed."
                ) from error
            databases.kind().replace_with(scratch / DATABASE_FILE, scratch / KEY_FILE)
            # The logbook's troubles were those of the site that has been replaced.
            (settings.DATA_DIR / logbook.FILE).unlink(missing_ok=True)
            self.stdout.write(f"The site in {file} is restored into {databases.kind().place()}")
            self.stdout.write(f"Later deletions and new codes that were kept: {count}")
            if earlier is None:
                self.stdout.write(
                    "This backup is from an older release, which kept no lasting note of "
                    "deletions and new codes. Any that it had forgotten are undone."
                )
            retired = backups.retire_sqlite_site()
        if replaced or retired:
            self.stdout.write(f"The one that it replaced is kept in {replaced or retired}")
        else:
            self.stdout.write(
                f"No site was there before. If one should be, check {databases.kind().SETTING}."
            )

import os
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError

from gin_site.ops import backups, locks, safeguards
from gin_site.ops.backends import SQLITE_SITE_FILES


class Command(BaseCommand):
    help = "Write the database and the secret key to one file. People can play meanwhile."

    def add_arguments(self, parser: ArgumentParser) -> None:
        where = "unless given, it goes among the site's own backups, and expires with them"
        parser.add_argument("file", metavar="FILE", type=Path, nargs="?", help=where)

    def handle(self, *args: Any, file: Path | None, **options: Any) -> None:
        safeguards.require_site()
        try:
            if file:
                backups.write(_checked_destination(file))
            else:
                file = backups.create("by-hand")
        except OSError as error:
            where = file or settings.DATA_DIR
            raise CommandError(f"Cannot write a backup in {where}: {error.strerror}.") from error
        self.stdout.write(f"The site is backed up in {file}. It holds the secret key: guard it.")


def _checked_destination(path: Path) -> Path:
    """Return the path with symbolic links resolved, or raise if it must not be overwritten."""
    target = Path(os.path.realpath(path))
    if target in (settings.DATA_DIR / name for name in (*SQLITE_SITE_FILES, locks.IN_USE_FILE)):
        raise CommandError(f"{path} is part of the site itself. Choose another name.")
    # A backup is renamed into place, which would replace a device or a pipe and not write to it.
    if (path.exists() or target.is_symlink()) and not path.is_file():
        raise CommandError(f"{path} is not an ordinary file. Name the file to write.")
    return target

import os
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError

from gin_site.ops import backups, databases, locks, sqlite


class Command(BaseCommand):
    help = "Write the database and the secret key to one file. People can play meanwhile."

    def add_arguments(self, parser: ArgumentParser) -> None:
        where = "unless given, it goes among the site's own backups, and expires with them"
        parser.add_argument("file", metavar="FILE", type=Path, nargs="?", help=where)

    def handle(self, *args: Any, file: Path | None, **options: Any) -> None:
        databases.require_a_site()
        try:
            if file:
                backups.write(_target_of(file))
            else:
                file = backups.keep("by-hand")
        except OSError as error:
            where = file or settings.DATA_DIR
            raise CommandError(f"Cannot write a backup in {where}: {error.strerror}.") from error
        self.stdout.write(f"The site is backed up in {file}. It holds the secret key: guard it.")


def _target_of(path: Path) -> Path:
    """A symbolic link is written through."""
    target = Path(os.path.realpath(path))
    if target in (settings.DATA_DIR / name for name in (*sqlite.SITE_FILES, locks.IN_USE_FILE)):
        raise CommandError(f"{path} is part of the site itself. Choose another name.")
    # The rename would replace a device or a pipe, not write to it.
    if (path.exists() or target.is_symlink()) and not path.is_file():
        raise CommandError(f"{path} is not an ordinary file. Name the file to write.")
    return target

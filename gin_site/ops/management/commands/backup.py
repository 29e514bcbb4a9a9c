from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand

from gin_site.ops import backups, databases


class Command(BaseCommand):
    help = "Write the database and the secret key to one file. People can play meanwhile."

    def add_arguments(self, parser: ArgumentParser) -> None:
        where = "unless given, it goes among the site's own backups, and expires with them"
        parser.add_argument("file", metavar="FILE", type=Path, nargs="?", help=where)

    def handle(self, *args: Any, file: Path | None, **options: Any) -> None:
        databases.require_a_site()
        if file:
            backups.write(file)
        else:
            file = backups.keep("by-hand")
        self.stdout.write(f"The site is backed up in {file}. It holds the secret key: guard it.")

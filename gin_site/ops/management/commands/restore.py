from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand

from gin_site.ops import databases, restoring


class Command(BaseCommand):
    help = "Check a backup, keep a copy of the present site, and put the backup in its place."
    # The checks open the database, which may be the damaged thing that is being replaced.
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        replaced, revocations, is_complete = restoring.restore(file)
        self.stdout.write(f"The site in {file} is restored into {databases.kind().place()}")
        self.stdout.write(f"Later deletions and new codes that were kept: {revocations}")
        if not is_complete:
            self.stdout.write(
                "This backup is from an older release, which kept no lasting note of deletions and "
                "new codes. Any that it had forgotten are undone."
            )
        if replaced:
            self.stdout.write(f"The one that it replaced is kept in {replaced}")
        else:
            self.stdout.write(
                f"No site was there before. If one should be, check {databases.kind().SETTING}."
            )

from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError

from gin_site import environment
from gin_site.ops import chores, databases, locks


class Command(BaseCommand):
    help = "Back up, check the database, clear expired visitors and backups, and mail feedback."

    def add_arguments(self, parser: ArgumentParser) -> None:
        one_of = parser.add_mutually_exclusive_group().add_argument
        one_of("--clock-is-right", action="store_true", help="delete what a jump had held back")
        one_of("--clock-was-behind", action="store_true", help="date what is stored from today")

    def handle(self, *args: Any, clock_is_right: bool, clock_was_behind: bool, **_: Any) -> None:
        # A folder that never held a site is a wrong setting, and is left as it is.
        if not (databases.signs_of_a_site() or databases.has_a_site()):
            databases.require_a_site()
        environment.make_data_dir(settings.DATA_DIR)
        with locks.one_at_a_time():
            troubles = chores.do(self.stdout.write, clock_is_right, clock_was_behind)
        if troubles:
            raise CommandError("\n".join(["Not every chore was done.", *troubles]))

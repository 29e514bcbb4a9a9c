from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError

from gin_site.ops import daily_status, safeguards
from gin_site.ops.stats import counting, reports

_MOST_PERIODS = 5000


class Command(BaseCommand):
    help = "Count the players, games, hands, lessons and unread feedback that are stored."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("--by", choices=counting.DAYS_IN, default="day", help="what one line covers")
        add("--last", metavar="N", type=int, default=14, help="how many lines; 14 unless given")
        add("--export", choices=reports.EXPORTS, help="write this format instead of text")

    def handle(self, *args: Any, **options: Any) -> None:
        if not 1 <= options["last"] <= _MOST_PERIODS:
            raise CommandError(f"--last must be from 1 to {_MOST_PERIODS}.")
        for warning in daily_status.warnings():
            self.stderr.write(warning)
        safeguards.require_migrated_site()
        report = reports.EXPORTS.get(options["export"], reports.as_text)
        self.stdout.write(report(counting.count(options["by"], options["last"])), ending="")

import sys
from argparse import ArgumentParser
from contextlib import suppress
from typing import Any

from django.core.management import BaseCommand

from game.lab.bots import answers
from game.opponent.levels import DEFAULT_LEVEL, LEVELS


class Command(BaseCommand):
    help = "Play by the bot protocol: one JSON request a line in, one move a line out."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--level", choices=LEVELS, default=DEFAULT_LEVEL)

    def handle(self, *args: Any, level: str, **options: Any) -> None:
        with suppress(KeyboardInterrupt):
            for answer in answers(LEVELS[level], sys.stdin.buffer):
                self.stdout.write(answer)
                self.stdout.flush()

from argparse import ArgumentParser
from dataclasses import replace
from functools import partial
from typing import Any

from django.core.management import BaseCommand, CommandError
from tqdm import tqdm

from game.engine.rules import PRESETS
from game.lab.arena import play_pair, report
from game.lab.bots import PlayerError, check_name
from game.lab.rivals import BUILT_IN
from game.lab.workers import WorkerError, parallel_map

MAX_GAMES = 1_000_000


class Command(BaseCommand):
    help = "Play A against B, each series of deals from both seats, and report how A did."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        choices = f"{', '.join(BUILT_IN)}, or a quoted command that speaks the bot protocol"
        parser.add_argument("a", metavar="A", help=choices)
        parser.add_argument("b", metavar="B", help="the same choices")
        parser.add_argument("--games", type=int, default=400, help="default: %(default)s")
        parser.add_argument("--target", type=int, default=100, help="0 for one hand; default: 100")
        parser.add_argument("--rules", choices=PRESETS, default="standard")
        parser.add_argument("--seed", default="1", help="names the deals; default: %(default)s")
        parser.add_argument("--jobs", type=int, help="processes; default: one for each core")

    def handle(
        self, *args: Any, a: str, b: str, games: int, target: int, seed: str, **options: Any
    ) -> None:
        jobs = options["jobs"]
        if not 1 <= games <= MAX_GAMES:
            raise CommandError(f"--games must be from 1 to {MAX_GAMES:,}.")
        if jobs is not None and jobs < 1:
            raise CommandError("--jobs must be 1 or more.")
        seeds = [f"{seed} {number}" for number in range((games + 1) // 2)]
        try:
            for name in (a, b):
                check_name(name)
            rules = replace(PRESETS[options["rules"]], target=target)
            pairs = parallel_map(partial(play_pair, (a, b), rules), seeds, jobs, chunk=4)
            # disable=None shows the progress bar only on a terminal.
            played = list(tqdm(pairs, total=len(seeds), unit="pair", leave=False, disable=None))
        except (PlayerError, ValueError, WorkerError) as error:
            raise CommandError(error) from error
        self.stdout.write(report(played, target))

import json
import sys
from argparse import ArgumentParser
from functools import partial
from typing import Any

from django.core.management import BaseCommand

from game.coach.advice import Advice
from game.coach.analysis import Choice, Odds, choices_in, mean_belief, odds_in
from game.engine.cards import DECK, RANKS, SUITS, Card
from game.engine.position import Position
from game.lab.arena.protocol import answers
from game.opponent.levels import DEFAULT_LEVEL, LEVELS


class Command(BaseCommand):
    help = "Rank every move, and read the other hand, for each bot-protocol line on standard input."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--level", choices=LEVELS, default=DEFAULT_LEVEL, help="whom you face")
        parser.add_argument("--json", action="store_true", help="print one JSON object a line")

    def handle(self, *args: Any, level: str, **options: Any) -> None:
        analysis = partial(_analysis, level=level, as_json=options["json"])
        for answer in answers(analysis, sys.stdin.buffer):
            self.stdout.write(answer)
            self.stdout.flush()


def _analysis(position: Position, level: str, as_json: bool) -> str:
    advice = Advice(position, level)
    choices, odds = choices_in(advice), odds_in(position, mean_belief([position], level))
    if not as_json:
        return "\n".join([*_ranking(choices), *_grid("holds", odds), *_grid("wants", odds), "\n"])
    moves = [each._asdict() | {"move": str(each.move)} for each in choices]
    cards = {str(card): each._asdict() for card, each in odds.items()}
    return json.dumps({"moves": moves, "cards": cards})


def _ranking(choices: list[Choice]) -> list[str]:
    row = "{!s:<10} {:>9} {:>6} {:>6} {:>6}".format
    return [row("move", "deadwood", "cost", "win %", "gin %"), *(row(*each) for each in choices)]


def _grid(name: str, odds: dict[Card, Odds]) -> list[str]:
    def row(heading: str, cells: list[object]) -> str:
        return f"{heading:<7}" + "".join(f"{'-' if each is None else each:>4}" for each in cells)

    figures = [getattr(odds[card], name) for card in DECK]
    suits = (row(suit, figures[13 * at : 13 * at + 13]) for at, suit in enumerate(SUITS))
    return ["", row(f"{name} %", [*RANKS]), *suits]

import json
import sys
from argparse import ArgumentParser
from functools import partial
from itertools import chain
from typing import Any

import numpy as np
from django.core.management import BaseCommand, CommandError
from tqdm import tqdm

from game.coach.advice import Advice
from game.coach.analysis import Choice, Odds, choices_in, other_hand
from game.engine.cards import DECK, RANKS, SUITS, Card, Cards
from game.engine.position import Position
from game.lab import play_outs
from game.lab.bots import answers
from game.lab.play_outs import PlayedOut
from game.lab.workers import WorkerError
from game.opponent.batch.knowledge import PERSON
from game.opponent.levels import LEVELS

_MOST_PLAY_OUTS = 1_000_000


class Command(BaseCommand):
    help = "Rank every move, and read the other hand, for each bot-protocol line on standard input."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("--level", choices=[PERSON, *LEVELS], default=PERSON, help="whom you face")
        add("--json", action="store_true", help="print one JSON object a line")
        add("--play-outs", metavar="N", type=int, help="play the leading moves out N times each")

    def handle(self, *args: Any, level: str, **options: Any) -> None:
        count = options["play_outs"]
        if count is not None and not play_outs.FEWEST <= count <= _MOST_PLAY_OUTS:
            raise CommandError(f"--play-outs must be from {play_outs.FEWEST} to {_MOST_PLAY_OUTS}.")
        analysis = partial(_analysis, level=level, count=count, as_json=options["json"])
        try:
            for answer in answers(analysis, sys.stdin.buffer):
                self.stdout.write(answer)
                self.stdout.flush()
        except WorkerError as error:
            raise CommandError(error) from None


def _analysis(position: Position, level: str, count: int | None, as_json: bool) -> str:
    advice = Advice(position, level)
    choices, (odds, hands) = choices_in(advice), other_hand([position], level)
    played = _played_out(advice, level, count) if count else []
    if not as_json:
        parts = _ranking(choices), _checked(advice, played), _grid("holds", odds)
        return "\n".join(chain(*parts, _grid("wants", odds), _examples(hands), ["\n"]))
    found: dict[str, object] = {
        "moves": [each._asdict() | {"move": str(each.move)} for each in choices],
        "cards": {str(card): each._asdict() for card, each in odds.items()},
        "hands": list(map(str, hands)),
    }
    if played:
        found["play_outs"] = list(map(_as_object, played))
    return json.dumps(found)


def _played_out(advice: Advice, level: str, count: int) -> list[PlayedOut]:
    """The coach's move goes first, since the stated costs count from it too."""
    position, moves, results = advice.position, advice.ranked[: play_outs.LEADING_MOVES], []
    # disable=None shows the bar on a terminal only.
    with tqdm(total=count, unit=" play-outs", leave=False, disable=None) as bar:
        for batch in play_outs.batches(position, moves, level, count):
            results.append(batch)
            bar.update(len(batch))
    return play_outs.summary(position, moves, level, np.concatenate(results))


def _as_object(played: PlayedOut) -> dict[str, object]:
    return {"move": str(played.move)} | {
        name: {"mean": round(each.mean, 2), "margin": round(each.margin, 2)}
        for name, each in zip(PlayedOut._fields[1:], played[1:], strict=True)
    }


def _ranking(choices: list[Choice]) -> list[str]:
    row = "{!s:<10} {:>9} {:>6} {:>6} {:>6}".format
    return [row("move", "deadwood", "cost", "win %", "gin %"), *(row(*each) for each in choices)]


def _checked(advice: Advice, played: list[PlayedOut]) -> list[str]:
    """Each stated figure, and beside it that of the play-outs."""
    if not played:
        return []
    row, lines = "{!s:<10} {:>7} {:>13} {:>7} {:>13} {:>7} {:>13}".format, []
    for move, *figures in played:
        facts = advice.facts(move)
        stated = f"{facts.estimate.points:.1f}", facts.wins_game, f"{advice.cost(move):.1f}"
        found = ("{:.1f} +/- {:.1f}".format(*each) for each in figures)
        lines.append(
            row(move, *(cell for pair in zip(stated, found, strict=True) for cell in pair))
        )
    headings = "points", "played out", "win %", "played out", "cost", "played out"
    return ["", row("move", *headings), *lines]


def _grid(name: str, odds: dict[Card, Odds]) -> list[str]:
    def row(heading: str, cells: list[object]) -> str:
        return f"{heading:<7}" + "".join(f"{'-' if each is None else each:>4}" for each in cells)

    figures = [getattr(odds[card], name) for card in DECK]
    suits = (row(suit, figures[13 * at : 13 * at + 13]) for at, suit in enumerate(SUITS))
    return ["", row(f"{name} %", [*RANKS]), *suits]


def _examples(hands: list[Cards]) -> list[str]:
    return ["", "hands that they may hold", *map(str, hands)]

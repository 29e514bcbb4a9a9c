import json
import sys
from argparse import ArgumentParser
from functools import partial
from itertools import starmap
from typing import Any

from django.core.management import BaseCommand, CommandError

from game.coach.advice import Advice
from game.coach.analysis import Choice, Odds, choices_in, other_hand
from game.engine.cards import DECK, RANKS, SUITS, Card
from game.engine.position import Position
from game.lab.bots import answers
from game.lab.play_outs import MOVES_PLAYED_OUT, PlayedOut, play_out
from game.lab.workers import WorkerError
from game.opponent.batch.observations import PERSON
from game.opponent.levels import LEVELS

_MIN_PLAY_OUTS = 30  # With fewer, the margins of error could not be trusted.
_MAX_PLAY_OUTS = 1_000_000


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
        if count is not None and not _MIN_PLAY_OUTS <= count <= _MAX_PLAY_OUTS:
            raise CommandError(f"--play-outs must be from {_MIN_PLAY_OUTS} to {_MAX_PLAY_OUTS}.")
        analysis = partial(_analyse, level=level, count=count, as_json=options["json"])
        try:
            for answer in answers(analysis, sys.stdin.buffer):
                self.stdout.write(answer)
                self.stdout.flush()
        except WorkerError as error:
            raise CommandError(error) from None


def _analyse(position: Position, level: str, count: int | None, as_json: bool) -> str:
    advice = Advice(position, level)
    choices = choices_in(advice)
    odds, hands = other_hand([position], level)
    # The coach's move goes first, because stated and played-out costs are measured from it.
    leading = advice.ranked[:MOVES_PLAYED_OUT]
    played = play_out(position, leading, level, count) if count else []
    if not as_json:
        tables = [_ranking(choices), _play_outs_table(advice, played)]
        tables += [_card_grid("holds", odds), _card_grid("wants", odds)]
        tables.append(["hands that they may hold", *map(str, hands)])
        return "".join("\n".join(lines) + "\n\n" for lines in tables if lines)
    analysis: dict[str, object] = {
        "moves": [choice._asdict() | {"move": str(choice.move)} for choice in choices],
        "cards": {str(card): chances._asdict() for card, chances in odds.items()},
        "hands": list(map(str, hands)),
    }
    if played:
        analysis["play_outs"] = list(map(_play_out_json, played))
    return json.dumps(analysis)


def _play_out_json(played: PlayedOut) -> dict[str, object]:
    return {"move": str(played.move)} | {
        name: {"mean": round(estimate.mean, 2), "margin": round(estimate.margin, 2)}
        for name, estimate in zip(PlayedOut._fields[1:], played[1:], strict=True)
    }


def _ranking(choices: list[Choice]) -> list[str]:
    row = "{!s:<10} {:>9} {:>6} {:>6} {:>6}".format
    return [row("move", "deadwood", "cost", "win %", "gin %"), *starmap(row, choices)]


def _play_outs_table(advice: Advice, played: list[PlayedOut]) -> list[str]:
    """Lay out each of the coach's figures beside the figure that the play-outs gave."""
    if not played:
        return []
    row = "{!s:<10} {:>7} {:>13} {:>7} {:>13} {:>7} {:>13}".format
    lines = [row("move", "points", "played out", "win %", "played out", "cost", "played out")]
    for move, *estimates in played:
        facts = advice.facts(move)
        points, win, cost = starmap("{:.1f} +/- {:.1f}".format, estimates)
        stated_points, stated_cost = f"{facts.appraisal.points:.1f}", f"{advice.cost(move):.1f}"
        stated_win = facts.game_win_percent
        lines.append(row(move, stated_points, points, stated_win, win, stated_cost, cost))
    return lines


def _card_grid(field: str, odds: dict[Card, Odds]) -> list[str]:
    """Lay out one field of every card's odds, with a row for each suit."""
    row = ("{:<7}" + "{:>4}" * len(RANKS)).format
    percents = [getattr(odds[card], field) for card in DECK]
    cells = ["-" if percent is None else percent for percent in percents]
    suits = (row(suit, *cells[13 * index : 13 * index + 13]) for index, suit in enumerate(SUITS))
    return [row(f"{field} %", *RANKS), *suits]

"""How the chance of winning went in a finished hand, and whether each swing was play or luck."""

from collections.abc import Mapping
from enum import StrEnum
from typing import NamedTuple

from game.coach.verdicts import BothSeats, Verdict
from game.engine.moves import TAKE, Seat
from game.engine.result import Result
from game.opponent import expert
from game.opponent.expert.stakes import TYPICAL_HAND

# Luck is marked from this share of the gap between winning and losing a typical hand.
_LEAST_LUCK = 0.06


class Swing(StrEnum):
    MISTAKE = "mistake"
    THEIR_MISTAKE = "their-mistake"
    GOOD_LUCK = "good-luck"
    BAD_LUCK = "bad-luck"


class Course(NamedTuple):
    chances: list[int]
    """South's chance of winning the game, in percent: at the deal, and after each move."""
    swings: dict[int, Swing]
    """By the number of the move, from 1."""


def course_of(
    positions: BothSeats, result: Result, level: str | None, verdicts: Mapping[int, Verdict]
) -> Course:
    """The chances are by what South knew, so the other hand moves them only as it shows itself."""
    start, steps = positions[0][Seat.SOUTH], positions[-1][Seat.SOUTH].public.history
    points = max(1, result.points) * {Seat.SOUTH: 1, Seat.NORTH: -1, None: 0}[result.winner]
    asked = 0, TYPICAL_HAND, -TYPICAL_HAND, points
    even, won, lost, end = expert.chances_after(start, asked, level)
    if result.reaches_target(start.public.score, start.public.rules):
        end = float(points > 0)

    def chance_at(at: int, otherwise: float) -> float:
        if at == len(steps):
            return end
        return verdicts[at + 1].best_chance if steps[at].seat is Seat.SOUTH else otherwise

    chances, swings = [chance_at(0, even)], {}
    for at, step in enumerate(steps):
        is_own, verdict = step.seat is Seat.SOUTH, verdicts[at + 1]
        expected = min(chances[-1], verdict.chance) if is_own else chances[-1]
        chances.append(chance_at(at + 1, expected))
        luck = 0 if step.move == TAKE else chances[-1] - expected
        if verdict.cost:
            swings[at + 1] = Swing.MISTAKE if is_own else Swing.THEIR_MISTAKE
        elif abs(luck) >= max(0.02, _LEAST_LUCK * (won - lost)):
            swings[at + 1] = Swing.GOOD_LUCK if luck > 0 else Swing.BAD_LUCK
    *before, last = (round(100 * chance) for chance in chances)
    return Course([*(min(99, max(1, each)) for each in before), last], swings)

"""How the chance of winning went in a finished hand, and whether each swing was play or luck."""

from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

from game.coach.advice import Advice, advise_all
from game.engine.moves import TAKE, Move, Seat
from game.engine.position import Position
from game.engine.result import Result
from game.opponent import expert
from game.opponent.expert.stakes import TYPICAL_HAND

# Luck is marked from this share of the gap between winning and losing a typical hand.
_LEAST_LUCK = 0.06

BothSeats = tuple[tuple[Position, Position], ...]
"""Both seats' positions before each move, and after the last."""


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


def level_faced(seat: Seat, level: str | None) -> str | None:
    """South faces the level. The computer faces a person, who is one of a mixed field."""
    return level if seat is Seat.SOUTH else None


# Every step of a hand shows its whole course, so the last few are kept.
@lru_cache(maxsize=16)
def course_of(positions: BothSeats, result: Result, level: str | None) -> Course:
    """The chances are by what South knew, so the other hand moves them only as it shows itself."""
    start, steps = positions[0][Seat.SOUTH], positions[-1][Seat.SOUTH].public.history
    advice = _advice_by_step(positions, Seat.SOUTH, level)
    advice |= _advice_by_step(positions, Seat.NORTH, level)
    points = max(1, result.points) * {Seat.SOUTH: 1, Seat.NORTH: -1, None: 0}[result.winner]
    asked = 0, TYPICAL_HAND, -TYPICAL_HAND, points
    even, won, lost, end = expert.chances_after(start, asked, level)
    if result.reaches_target(start.public.score, start.public.rules):
        end = float(points > 0)

    def chance_at(at: int, otherwise: float) -> float:
        if at == len(steps):
            return end
        return _chance(advice[at], advice[at].best) if steps[at].seat is Seat.SOUTH else otherwise

    chances, swings = [chance_at(0, even)], {}
    for at, step in enumerate(steps):
        is_own = step.seat is Seat.SOUTH
        expected = min(chances[-1], _chance(advice[at], step.move)) if is_own else chances[-1]
        chances.append(chance_at(at + 1, expected))
        luck = 0 if step.move == TAKE else chances[-1] - expected
        if advice[at].is_mistake(step.move):
            swings[at + 1] = Swing.MISTAKE if is_own else Swing.THEIR_MISTAKE
        elif abs(luck) >= max(0.02, _LEAST_LUCK * (won - lost)):
            swings[at + 1] = Swing.GOOD_LUCK if luck > 0 else Swing.BAD_LUCK
    *before, last = (round(100 * chance) for chance in chances)
    return Course([*(min(99, max(1, each)) for each in before), last], swings)


def their_mistakes(positions: BothSeats) -> list[int]:
    """The numbers of North's mistakes, which cost far less to find than the whole course."""
    steps = positions[-1][Seat.SOUTH].public.history
    advice = _advice_by_step(positions, Seat.NORTH, None)
    return [at + 1 for at, each in advice.items() if each.is_mistake(steps[at].move)]


def _advice_by_step(positions: BothSeats, seat: Seat, level: str | None) -> dict[int, Advice]:
    own = [at for at, both in enumerate(positions[:-1]) if both[seat].public.to_move is seat]
    advice = advise_all([positions[at][seat] for at in own], level_faced(seat, level))
    return dict(zip(own, advice, strict=True))


def _chance(advice: Advice, move: Move) -> float:
    return advice.estimate(move).win_chance

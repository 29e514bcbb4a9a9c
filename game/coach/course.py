"""How the chance of winning went in a finished hand, and whether each swing was play or luck."""

from collections.abc import Mapping
from enum import StrEnum
from typing import NamedTuple

from game.coach.facts import percent
from game.coach.verdicts import BothSeats, Verdict
from game.engine.moves import TAKE, Seat
from game.engine.position import legal_moves
from game.engine.result import Result
from game.opponent import expert
from game.opponent.expert.utility import TYPICAL_HAND_POINTS
from game.opponent.habits import top_melds_or_knocks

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
    asked = 0, TYPICAL_HAND_POINTS, -TYPICAL_HAND_POINTS, points
    even, won, lost, end = expert.win_chances_after(start, asked, level)
    if result.reaches_target(start.public.score, start.public.rules):
        end = float(points > 0)

    def chance_at(at: int, otherwise: int) -> int:
        if at == len(steps):
            return percent(end, may_fail=end < 1, may_happen=end > 0)
        return verdicts[at + 1].best_chance if steps[at].seat is Seat.SOUTH else otherwise

    def is_gift(at: int) -> bool:
        """Whether this move leaves the player a card that is worth taking, or that melds."""
        position = positions[at + 1][Seat.SOUTH]
        if TAKE not in legal_moves(position):
            return False
        return verdicts[at + 2].best == TAKE or top_melds_or_knocks(position)

    chances, swings = [chance_at(0, percent(even, may_fail=True, may_happen=True))], {}
    least_luck = max(2, 100 * _LEAST_LUCK * (won - lost))
    for at, step in enumerate(steps):
        is_own, verdict = step.seat is Seat.SOUTH, verdicts[at + 1]
        expected = min(chances[-1], verdict.chance) if is_own else chances[-1]
        chances.append(chance_at(at + 1, expected))
        luck = 0 if step.move == TAKE else chances[-1] - expected
        if verdict.is_mistake:
            swings[at + 1] = Swing.MISTAKE if is_own else Swing.THEIR_MISTAKE
        elif luck >= least_luck:
            swings[at + 1] = Swing.GOOD_LUCK
        # A fall at a gift comes from the rest of the computer's turn, such as the card it took.
        elif -luck >= least_luck and not is_gift(at):
            swings[at + 1] = Swing.BAD_LUCK
    return Course(chances, swings)

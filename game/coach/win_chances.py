"""The player's chance of winning after each move of a finished hand, and why it changed."""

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

# A change in the chance of winning counts as luck only if it is at least this share of the gap
# between winning and losing a typical hand, and at least this many percentage points.
_MIN_LUCK_SHARE = 0.06
_MIN_LUCK_PERCENT = 2


class Swing(StrEnum):
    """Why a move is marked on the graph of the player's chance of winning."""

    MISTAKE = "mistake"
    THEIR_MISTAKE = "their-mistake"
    GOOD_LUCK = "good-luck"
    BAD_LUCK = "bad-luck"


class WinChanceHistory(NamedTuple):
    chances: list[int]
    """The player's chance of winning the game, in percent, at the deal and after each move."""
    swings: dict[int, Swing]
    """The moves that were mistakes or brought luck, by move number, counting from 1."""


def win_chance_history(
    positions: BothSeats, result: Result, level: str | None, verdicts: Mapping[int, Verdict]
) -> WinChanceHistory:
    """Return the chances of the player, who is South, using only what the player could see."""
    start = positions[0][Seat.SOUTH]
    steps = positions[-1][Seat.SOUTH].public.history
    net_points = max(1, result.points) * {Seat.SOUTH: 1, Seat.NORTH: -1, None: 0}[result.winner]
    outcomes = 0, TYPICAL_HAND_POINTS, -TYPICAL_HAND_POINTS, net_points
    if_tied, if_won, if_lost, final = expert.win_chances_after(start, outcomes, level)
    if result.reaches_target(start.public.score, start.public.rules):
        final = float(net_points > 0)
    min_luck = max(_MIN_LUCK_PERCENT, 100 * _MIN_LUCK_SHARE * (if_won - if_lost))

    def chance_after(number: int, default: int) -> int:
        """Return the chance after this move, or `default` if the computer makes the next move."""
        if number == len(steps):
            return percent(final, may_fail=final < 1, may_happen=final > 0)
        return verdicts[number + 1].best_chance if steps[number].seat is Seat.SOUTH else default

    def offers_useful_card(number: int) -> bool:
        """Return whether this move leaves the player a discard that melds or is worth taking."""
        position = positions[number][Seat.SOUTH]
        if TAKE not in legal_moves(position):
            return False
        return verdicts[number + 1].best == TAKE or top_melds_or_knocks(position)

    chances = [chance_after(0, percent(if_tied, may_fail=True, may_happen=True))]
    swings = {}
    for number, step in enumerate(steps, start=1):
        verdict = verdicts[number]
        is_own = step.seat is Seat.SOUTH
        expected = min(chances[-1], verdict.chance) if is_own else chances[-1]
        chances.append(chance_after(number, expected))
        luck = 0 if step.move == TAKE else chances[-1] - expected
        if verdict.is_mistake:
            swings[number] = Swing.MISTAKE if is_own else Swing.THEIR_MISTAKE
        elif luck >= min_luck:
            swings[number] = Swing.GOOD_LUCK
        # A discard that helps the player is never bad luck. If the chance falls then, the cause is
        # earlier in the computer's turn, such as the card that it took.
        elif -luck >= min_luck and not offers_useful_card(number):
            swings[number] = Swing.BAD_LUCK
    return WinChanceHistory(chances, swings)

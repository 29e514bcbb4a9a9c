"""Bringing the analyses of a player's finished hands as far as a page needs them.

Judging a long game would cost more than any request may, so a request does a part and stores it.
"""

from collections.abc import Callable, Iterable
from functools import cached_property
from typing import NamedTuple

from game.coach.effort import Allowance
from game.coach.luck import strokes_in
from game.coach.progress import Judged, judged_hand, luck_in_points
from game.engine.moves import Seat
from game.models import Hand, Player
from game.store import caches, codec, history
from game.store.snapshot import COMPUTER, VISITOR, RevealedHand

_HANDS_COUNTED = 100
_EFFORT_FOR_THE_LATEST, _EFFORT_TO_READ_ONE = 125, 0.6


class AnalysedHand:
    def __init__(self, row: Hand) -> None:
        self.row, self.analysis = row, caches.analysis_of(row)

    @cached_property
    def revealed(self) -> RevealedHand:
        return history.reveal(self.row)

    @cached_property
    def judged(self) -> Judged:
        """What the hand counts for in the record."""
        row, result = self.row, codec.result_of(self.row)
        assert result
        hinted = codec.move_numbers(row.hinted)
        return judged_hand(self.analysis, hinted, codec.rules_of(row.game), result)


class Progress(NamedTuple):
    done: list[AnalysedHand]
    has_more: bool
    spent: int
    """The effort of the judging that this request did."""
    is_stored: bool
    """On a full disk it is not, and another request would get no further."""


Work = Callable[[AnalysedHand, Allowance], bool]
"""It returns whether the hand is finished with."""


def own_moves(hand: AnalysedHand, allowance: Allowance) -> bool:
    return _judge(hand, VISITOR, allowance)


def all_moves(hand: AnalysedHand, allowance: Allowance) -> bool:
    return own_moves(hand, allowance) and _judge(hand, COMPUTER, allowance)


def own_moves_and_luck(hand: AnalysedHand, allowance: Allowance) -> bool:
    if own_moves(hand, allowance) and hand.analysis.luck is None:
        positions = hand.revealed.positions
        if allowance.batch_size([effort := len(positions) // 3]):
            allowance.spent += effort
            hand.analysis.luck = round(luck_in_points(strokes_in(positions)), 2)
    return hand.analysis.luck is not None


def analyse(rows_to_do: Iterable[Hand], work: Work, effort: float) -> Progress:
    """Do the work on each hand in turn, as far as the effort goes. A damaged one is left out."""
    allowance, done, changed, has_more = Allowance(effort), [], [], False
    for hand in map(AnalysedHand, rows_to_do):
        spent_before = allowance.spent
        try:
            has_more = not work(hand, allowance)
        except codec.DamagedRowError:
            continue
        if allowance.spent > spent_before:
            changed.append((hand.row, hand.analysis))
        if has_more:
            break
        done.append(hand)
    return Progress(done, has_more, allowance.spent, not changed or caches.save_analyses(changed))


def analyse_latest(player: Player | None, work: Work) -> Progress:
    """The hands that the record counts, the latest first."""
    latest = history.counted_hands(player)[:_HANDS_COUNTED] if player else ()
    return analyse(latest, work, _EFFORT_FOR_THE_LATEST - _EFFORT_TO_READ_ONE * len(latest))


def _judge(hand: AnalysedHand, seat: Seat, allowance: Allowance) -> bool:
    if seat not in hand.analysis.seats_judged:
        hand.analysis.judge(hand.revealed.positions, seat, hand.revealed.level, allowance)
    return seat in hand.analysis.seats_judged

"""Loads the cached analyses of a player's finished hands, and extends them as a page needs.

Judging a long game would take too long for one request, so each request does a part and stores it.
Work is counted in the units of effort that `game.coach.verdicts` defines.
"""

from collections.abc import Callable, Iterable
from functools import cached_property
from typing import NamedTuple

from game.coach.luck import luck_features
from game.coach.progress import HandPerformance, luck_in_points, performance_in
from game.coach.verdicts import EffortBudget
from game.engine.moves import Seat
from game.models import Hand, Player
from game.store import caches, codec, history
from game.store.snapshot import COMPUTER, VISITOR, RevealedHand

_MAX_LATEST_HANDS = 100
# The effort that one request may spend on the latest hands, in loading and in judging them.
_LATEST_HANDS_EFFORT = 125
_LOAD_HAND_EFFORT = 0.6


class AnalysedHand:
    """A finished hand's database row, with as much of its analysis as has been made so far."""

    def __init__(self, row: Hand) -> None:
        self.row = row
        self.analysis = caches.analysis_of(row)

    @cached_property
    def revealed(self) -> RevealedHand:
        return history.reveal(self.row)

    @cached_property
    def performance(self) -> HandPerformance:
        result = codec.result_of(self.row)
        assert result
        hinted = codec.move_numbers(self.row.hinted)
        return performance_in(self.analysis, hinted, codec.rules_of(self.row.game), result)


class AnalysisProgress(NamedTuple):
    """How far one request got in analysing a list of hands."""

    done: list[AnalysedHand]
    has_more: bool
    spent: int
    """The units of effort that this request spent on judging."""
    is_stored: bool
    """False if the work could not be saved, as on a full disk, so that retrying would not help."""


Work = Callable[[AnalysedHand, EffortBudget], bool]
"""A function that adds to a hand's analysis within a budget, and returns whether it finished."""


def judge_own_moves(hand: AnalysedHand, budget: EffortBudget) -> bool:
    return _judge(hand, VISITOR, budget)


def judge_all_moves(hand: AnalysedHand, budget: EffortBudget) -> bool:
    return _judge(hand, VISITOR, budget) and _judge(hand, COMPUTER, budget)


def judge_own_moves_and_luck(hand: AnalysedHand, budget: EffortBudget) -> bool:
    if _judge(hand, VISITOR, budget) and hand.analysis.luck is None:
        positions = hand.revealed.positions
        effort = len(positions) // 3
        if budget.batch_size([effort]):
            budget.spent += effort
            hand.analysis.luck = round(luck_in_points(luck_features(positions)), 2)
    return hand.analysis.luck is not None


def analyse(rows: Iterable[Hand], work: Work, max_effort: float) -> AnalysisProgress:
    """Run `work` on each undamaged hand until the effort is spent, and save the analyses."""
    budget = EffortBudget(max_effort)
    done, changed = [], []
    has_more = False
    for hand in map(AnalysedHand, rows):
        spent_before = budget.spent
        try:
            has_more = not work(hand, budget)
        except codec.DamagedRowError:
            continue
        if budget.spent > spent_before:
            changed.append((hand.row, hand.analysis))
        if has_more:
            break
        done.append(hand)
    is_stored = not changed or caches.save_analyses(changed)
    return AnalysisProgress(done, has_more, budget.spent, is_stored)


def analyse_latest(player: Player | None, work: Work) -> AnalysisProgress:
    """Analyse the player's most recent finished hands outside practice, the latest first."""
    latest = history.counted_hands(player)[:_MAX_LATEST_HANDS] if player else ()
    return analyse(latest, work, _LATEST_HANDS_EFFORT - _LOAD_HAND_EFFORT * len(latest))


def _judge(hand: AnalysedHand, seat: Seat, budget: EffortBudget) -> bool:
    if seat not in hand.analysis.seats_judged:
        hand.analysis.judge(hand.revealed.positions, seat, hand.revealed.level, budget)
    return seat in hand.analysis.seats_judged

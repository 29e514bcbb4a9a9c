"""The stored analyses of a player's finished hands.

Judging a long game would cost more than any request may, so a request does a part and stores it.
"""

from collections.abc import Callable
from functools import cached_property
from typing import NamedTuple

from game.coach.costs import JUDGE_VERSION
from game.coach.effort import Allowance
from game.coach.progress import Decision
from game.coach.verdicts import HandAnalysis, Verdict
from game.engine.moves import Seat
from game.models import Hand
from game.opponent.principles.keys import Principle
from game.store import derived, past, rows
from game.store.snapshot import COMPUTER, VISITOR, RevealedHand

_CACHE = derived.Derived("analysis", JUDGE_VERSION)


class AnalysedHand:
    def __init__(self, row: Hand) -> None:
        verdicts, seats_judged = _CACHE.read(row) or ({}, [])
        self.row = row
        self.analysis = HandAnalysis(
            {int(number): _read_verdict(Verdict(*each)) for number, each in verdicts.items()},
            set(map(Seat, seats_judged)),
        )

    @cached_property
    def revealed(self) -> RevealedHand:
        return past.reveal(self.row)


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


def analyse(rows_to_do: list[Hand], work: Work, effort: float) -> Progress:
    """Do the work on each hand in turn, as far as the effort goes. A damaged one is left out."""
    allowance, done, changed, has_more = Allowance(effort), [], [], False
    for hand in map(AnalysedHand, rows_to_do):
        verdicts_before = len(hand.analysis.verdicts)
        try:
            has_more = not work(hand, allowance)
        except rows.DamagedError:
            continue
        if len(hand.analysis.verdicts) > verdicts_before:
            _CACHE.set(hand.row, [hand.analysis.verdicts, sorted(hand.analysis.seats_judged)])
            changed.append(hand.row)
        if has_more:
            break
        done.append(hand)
    is_stored = not changed or past.cache(changed, _CACHE.field)
    return Progress(done, has_more, allowance.spent, is_stored)


def _judge(hand: AnalysedHand, seat: Seat, allowance: Allowance) -> bool:
    if seat not in hand.analysis.seats_judged:
        hand.analysis.judge(hand.revealed.positions, seat, hand.revealed.level, allowance)
    return seat in hand.analysis.seats_judged


def _read_verdict(stored: Verdict) -> Verdict:
    decision, principle = stored.decision, stored.principle
    return stored._replace(
        decision=decision and Decision(decision), principle=principle and Principle(principle)
    )

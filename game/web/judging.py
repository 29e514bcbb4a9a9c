"""The mistakes and the luck in a player's latest hands. Judging is slow, so they are cached."""

from collections.abc import Iterator
from contextlib import suppress
from math import isclose, isfinite
from typing import NamedTuple

from django.db.models import Q

from game.coach import review
from game.coach.costs import JUDGE_VERSION
from game.coach.effort import FOR_A_BATCH, Allowance, effort_to_judge
from game.coach.luck import strokes_in
from game.coach.progress import Decision, Judged, cost_by_principle, luck_in_points, own_play
from game.coach.verdicts import decisions_of
from game.engine.rules import ONE_HAND
from game.models import Hand, Player
from game.opponent.principles.keys import Principle
from game.store import past, rows
from game.store.snapshot import VISITOR
from game.web.analyses import AnalysedHand, analyse, own_moves

_HANDS_COUNTED = 100
# The record asks again for the hands that this effort does not reach.
_EFFORT_AT_ONCE = 110
_MOST_EFFORT_FOR_PUZZLES = 85
_CACHED_FIELDS = ("cost", "mistakes", "own_turns", "luck", "cost_version")
# Loading only these is several times faster than loading a hundred whole hands and their games.
_FIELDS_READ = (*_CACHED_FIELDS, *past.RESULT_FIELDS, "ended_on", "last_seen", "solved")


class Mistake(NamedTuple):
    """`Hand.mistakes` is a list of these, each as an object."""

    number: int
    cost: float
    decision: Decision
    principle: Principle | None
    is_general: bool
    """Whether it can be a puzzle: one of the hand's costliest, and wrong against a mixed field."""


class JudgedHand(NamedTuple):
    row: Hand
    judged: Judged
    mistakes: list[Mistake]


class Judgement(NamedTuple):
    hands: list[JudgedHand]
    """The oldest first, without practice or the hands in which every turn had a hint."""
    is_whole: bool
    """Whether no earlier hand waits to be judged."""
    has_more: bool
    """Whether asking again would get further. It would not if nothing can be stored."""

    @property
    def mistakes(self) -> Iterator[Mistake]:
        return (mistake for hand in self.hands for mistake in hand.mistakes)

    @property
    def by_principle(self) -> list[tuple[Principle | None, float]]:
        return cost_by_principle((each.principle, each.cost) for each in self.mistakes)

    @property
    def weakest(self) -> Principle | None:
        return next((principle for principle, _ in self.by_principle if principle), None)


def judge_latest(player: Player | None) -> Judgement:
    if not player:
        return Judgement([], is_whole=True, has_more=False)
    latest = past.counted_hands(player).select_related(None).only(*_FIELDS_READ)
    is_one_hand = Q(game__rules__target=ONE_HAND)
    read = latest.annotate(is_one_hand=is_one_hand)[:_HANDS_COUNTED]
    hands = {hand.pk: _read(hand, bool(hand.is_one_hand)) for hand in read}
    waiting = past.whole(player, [pk for pk in hands if not hands[pk]])
    progress = analyse(waiting, _add_totals, _EFFORT_AT_ONCE)
    judged = [hand.row for hand in progress.done]
    is_stored = progress.is_stored and (not judged or past.cache(judged, *_CACHED_FIELDS))
    hands |= {hand.pk: _read(hand, rows.rules_of(hand.game).target == ONE_HAND) for hand in judged}
    counted = [each for each in reversed(hands.values()) if each and each.judged.turns]
    return Judgement(counted, not progress.has_more, progress.has_more and is_stored)


def _add_totals(analysed: AnalysedHand, allowance: Allowance) -> bool:
    if not own_moves(analysed, allowance):
        return False
    hand, revealed = analysed.row, analysed.revealed
    own, turns = own_play(rows.moves_of(hand), hand.dealer != VISITOR, revealed.hinted)
    found = {n: each for n, each in analysed.analysis.own_mistakes.items() if n in own}
    decisions = decisions_of(revealed.positions, VISITOR)
    costliest = [decisions[n] for n in sorted(found, key=lambda n: -found[n].cost)]
    efforts = [effort_to_judge(position) for position, _ in costliest]
    count = Allowance(_MOST_EFFORT_FOR_PUZZLES).batch_size(efforts)
    for_luck = len(revealed.positions) // 3
    if not allowance.batch_size([effort := for_luck + sum(efforts[:count])]):
        return False
    allowance.spent += FOR_A_BATCH + effort
    general = {each.number for each in review.mistakes_in(costliest[:count], level=None)}
    hand.mistakes = [
        Mistake(number, each.cost, each.decision, each.principle, number in general)._asdict()
        for number, each in found.items()
        if each.decision
    ]
    hand.cost, hand.cost_version = sum(each.cost for each in found.values()), JUDGE_VERSION
    hand.own_turns, hand.luck = turns, luck_in_points(strokes_in(revealed.positions))
    return True


def _read(hand: Hand, is_one_hand: bool) -> JudgedHand | None:
    """None if the hand is to be judged: it never was, an earlier coach did, or it is damaged."""
    cost, turns, luck = hand.cost, hand.own_turns, hand.luck
    if hand.cost_version != JUDGE_VERSION or cost is None or turns is None or luck is None:
        return None
    with suppress(TypeError, ValueError):
        mistakes = [_read_mistake(**each) for each in hand.mistakes or ()]
        costs = [each.cost for each in mistakes]
        is_whole = isclose(sum(costs), cost) and min([turns, *costs]) >= 0
        if is_whole and isfinite(cost + luck) and (result := rows.result_of(hand)):
            yours, theirs = result.added_to((0, 0))
            judged = Judged(cost, turns, is_one_hand, yours - theirs, luck)
            return JudgedHand(hand, judged, mistakes)
    return None


def _read_mistake(
    number: int, cost: float, decision: str, principle: str | None, is_general: bool
) -> Mistake:
    known = Principle(principle) if principle else None
    return Mistake(int(number), cost, Decision(decision), known, is_general)

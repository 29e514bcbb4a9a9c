"""The mistakes and the luck in a player's latest hands. Judging is slow, so they are cached."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from math import isclose, isfinite
from typing import NamedTuple

from game.coach.advice import advise_all
from game.coach.costs import JUDGE_VERSION
from game.coach.luck import strokes_in
from game.coach.progress import (
    Decision,
    Judged,
    OwnPlay,
    decision_between,
    luck_in_points,
    own_play,
)
from game.coach.review import mistakes_in, move_number, total_cost
from game.models import Hand, Player
from game.opponent.principles.keys import Principle
from game.store import past, rows
from game.store.snapshot import VISITOR, RevealedHand

_HANDS_COUNTED = 100
# This many keep one request well under a second. The record asks again for the rest.
_HANDS_JUDGED_AT_ONCE = 10


class Mistake(NamedTuple):
    """`Hand.mistakes` is a list of these, each as an object."""

    number: int
    cost: float
    decision: Decision
    principle: Principle | None
    is_general: bool
    """Whether it is a mistake against a mixed field too, as a puzzle's has to be."""


class JudgedHand(NamedTuple):
    row: Hand
    judged: Judged
    mistakes: list[Mistake]


class Judgement(NamedTuple):
    hands: list[JudgedHand]
    """The oldest first, without practice or the hands in which every turn had a hint."""
    has_more: bool
    """Whether asking again would add earlier hands."""

    @property
    def mistakes(self) -> Iterator[Mistake]:
        return (mistake for hand in self.hands for mistake in hand.mistakes)

    @property
    def by_principle(self) -> list[tuple[Principle | None, float]]:
        """The costliest first. None stands for the mistakes that no principle explains."""
        costs = Counter[Principle | None]()
        for mistake in self.mistakes:
            costs.update({mistake.principle: mistake.cost})
        return list(costs.most_common())

    @property
    def weakest(self) -> Principle | None:
        return next((principle for principle, _ in self.by_principle if principle), None)


def judge_latest(player: Player | None) -> Judgement:
    if not player:
        return Judgement([], has_more=False)
    hands = list(past.finished_hands(player).filter(game__is_practice=False)[:_HANDS_COUNTED])
    has_more = _judge_some({hand.pk: hand for hand in hands if _cached(hand) is None})
    return Judgement([each for hand in reversed(hands) if (each := _read(hand))], has_more)


def _judge_some(waiting: dict[int, Hand]) -> bool:
    """Judge and cache the first few. Returns whether another request would do more."""
    revealed_hands, judged = past.revealed(waiting.values()), []
    for revealed in islice(revealed_hands, _HANDS_JUDGED_AT_ONCE):
        judged.append(waiting[revealed.hand_id])
        _judge(judged[-1], revealed)
    return bool(judged) and past.cache_costs(judged) and next(revealed_hands, None) is not None


def _judge(hand: Hand, revealed: RevealedHand) -> None:
    own = _own_play(hand).numbers
    unaided = [each for each in revealed.decisions if move_number(each[0]) in own]
    found = mistakes_in(unaided, revealed.level)
    in_general = advise_all([each.advice.position for each in found])
    hand.mistakes = [
        Mistake(
            number=each.number,
            cost=each.cost,
            decision=decision_between(each.move, each.advice.best),
            principle=each.comparison.principle,
            is_general=advice.is_mistake(each.move),
        )._asdict()
        for each, advice in zip(found, in_general, strict=True)
    ]
    hand.cost, hand.cost_version = total_cost(found), JUDGE_VERSION
    hand.luck = luck_in_points(strokes_in(revealed.positions))


def _read(hand: Hand) -> JudgedHand | None:
    with suppress(rows.DamagedError), rows.reading(hand):
        mistakes, result = _cached(hand), rows.result_of(hand)
        if mistakes is not None and result and (turns := _own_play(hand).turns):
            yours, theirs = result.added_to((0, 0))
            is_one_hand = not rows.rules_of(hand.game).target
            judged = Judged(hand.cost or 0, turns, is_one_hand, yours - theirs, hand.luck or 0)
            return JudgedHand(hand, judged, mistakes)
    return None


def _own_play(hand: Hand) -> OwnPlay:
    return own_play(rows.moves_of(hand), hand.dealer != VISITOR, rows.hinted_of(hand))


def _cached(hand: Hand) -> list[Mistake] | None:
    """None if the hand is to be judged: it never was, an earlier coach did, or it is damaged."""
    if hand.cost_version != JUDGE_VERSION or hand.cost is None or hand.luck is None:
        return None
    with suppress(TypeError, ValueError):
        stored = [Mistake(**each) for each in hand.mistakes or ()]
        mistakes = [
            Mistake(int(number), cost, Decision(decision), key and Principle(key), is_general)
            for number, cost, decision, key, is_general in stored
        ]
        costs = [each.cost for each in mistakes]
        is_whole = isclose(sum(costs), hand.cost) and min(costs, default=0) >= 0
        if is_whole and isfinite(hand.cost + hand.luck):
            return mistakes
    return None

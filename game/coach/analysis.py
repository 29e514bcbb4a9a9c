"""What the analysis board says of one position: every move in order, and the other hand."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from statistics import fmean
from typing import NamedTuple

import numpy as np

from game.coach.advice import Advice, after_taking
from game.coach.orders import orders_that_fit
from game.engine.cards import DECK, Card, Cards
from game.engine.melds import completions
from game.engine.moves import Move
from game.engine.notation.sketch import Sketch, known_throws, position_of
from game.engine.position import Position
from game.engine.public import Phase
from game.engine.rules import HAND_SIZE
from game.opponent import expert
from game.opponent.batch.masks import Floats

_NEWTON_STEPS = 5
# Against `gentle`, a chance is right up to the first of these, and seldom truly over the second.
_TRUSTED, _MOST_AGAINST_GENTLE = 0.3, 0.52


class Choice(NamedTuple):
    """A legal move. The chances are in percent."""

    move: Move
    deadwood: int
    cost: float
    win: int
    gin: int


class Odds(NamedTuple):
    """What one seat can tell about a card, in percent."""

    holds: int
    wants: int | None
    """That it would go into a meld, if thrown to the other side. None if it cannot be thrown."""


class AveragedAdvice(Advice):
    """Its figures are the mean over several histories, and its facts come from none of them."""

    def __init__(self, position: Position, level: str | None, orders: Sequence[Position]) -> None:
        super().__init__(position, level, _averaged(expert.appraise_all(orders, level)))
        self.orders = orders

    @cached_property
    def belief(self) -> expert.Belief:
        return mean_belief(self.orders, self.level)

    @cached_property
    def once_taken(self) -> Advice:
        orders = [after_taking(each) for each in self.orders]
        return AveragedAdvice(after_taking(self.position), self.level, orders)


def advice_on(sketch: Sketch, level: str | None) -> AveragedAdvice:
    return AveragedAdvice(position_of(sketch, known_throws(sketch)), level, orders_that_fit(sketch))


def mean_belief(orders: Sequence[Position], level: str | None) -> expert.Belief:
    each = expert.beliefs_about(orders, level)
    belief = expert.Belief._make(field.mean(axis=0) for field in each)
    return belief._replace(holds=_doubted(belief.holds)) if level == "gentle" else belief


def _doubted(holds: Floats) -> Floats:
    """`gentle` takes cards that meld with nothing, and the network reads too much into them."""
    beyond = np.tanh((holds - _TRUSTED).clip(0) / _TRUSTED)
    doubted: Floats = np.minimum(holds, _TRUSTED) + (_MOST_AGAINST_GENTLE - _TRUSTED) * beyond
    return doubted


def choices_in(advice: Advice) -> list[Choice]:
    """In the expert's order. The coach may advise a sounder move, and then both cost nothing."""
    choices, most = [], 100
    for facts in sorted(map(advice.facts, advice.ranked), key=lambda each: each.estimate.cost):
        # The expert only glances at a move that it would never make, and may overrate it.
        most = min(most, facts.wins_game)
        cost = round(float(advice.cost(facts.move)), 1)
        choices.append(Choice(facts.move, facts.deadwood, cost, most, facts.goes_gin))
    return choices


def odds_in(position: Position, belief: expert.Belief) -> dict[Card, Odds]:
    """Every card. Only a card whose place is known gets 0 or 100."""
    public, other, unseen = position.public, position.seat.other, position.unseen
    known = public.seen_in_hand(other)
    size = HAND_SIZE + (public.phase is Phase.DISCARD and public.to_move is other)
    guessed = _adding_up_to(size - len(known), belief.holds[[card.index for card in unseen]])
    holds = dict(zip(unseen, guessed, strict=True)) | dict.fromkeys(known, 100)
    throwable, wants = unseen | position.held, belief.wants.tolist()
    return {
        card: Odds(
            holds.get(card, 0), _wanted(card, wants, unseen | known) if card in throwable else None
        )
        for card in DECK
    }


def _wanted(card: Card, wants: list[float], possible: Cards) -> int:
    is_safe = card not in completions(possible - card)
    return 0 if is_safe else min(99, max(1, round(100 * wants[card.index])))


def _adding_up_to(count: int, chances: Floats) -> list[int]:
    """The network judges each card alone, so its odds are scaled to fill the hand exactly."""
    if not count:
        return [0] * len(chances)
    chances = chances.clip(1e-4, 1 - 1e-4)
    for _ in range(_NEWTON_STEPS):
        step = (count - chances.sum()) / (chances * (1 - chances)).sum()
        odds = chances / (1 - chances) * np.exp(step.clip(-1, 1))
        chances = odds / (1 + odds)
    percents: list[int] = np.rint(100 * chances).clip(1, 99).astype(int).tolist()
    return percents


def _averaged(orders: list[dict[Move, expert.Appraisal]]) -> dict[Move, expert.Appraisal]:
    means = {move: _mean([each[move] for each in orders]) for move in orders[0]}
    best = min(
        dict.fromkeys(next(iter(each)) for each in orders), key=lambda move: means[move].cost
    )
    return {
        move: replace(means[move], cost=max(0, means[move].cost - means[best].cost))
        for move in sorted(means, key=lambda move: (move != best, means[move].cost))
    }


def _mean(each: list[expert.Appraisal]) -> expert.Appraisal:
    return expert.Appraisal(
        win_chance=fmean([one.win_chance for one in each]),
        points=fmean([one.points for one in each]),
        endings={ending: fmean([one.endings[ending] for one in each]) for ending in expert.Ending},
        cost=fmean([one.cost for one in each]),
    )

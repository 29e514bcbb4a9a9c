"""Asks the value network what lies behind the gap between two discards."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from game.engine.cards import Card, Cards
from game.engine.position import Position
from game.opponent.batch.knowledge import knowledge_of
from game.opponent.expert.appraisal import context_of, trained
from game.opponent.expert.belief import Belief
from game.opponent.expert.outlook import WORTH


class WhatIf(NamedTuple):
    """The gaps are in points, in favour of the first discard."""

    gap_if_equally_safe: float
    gap_without_draws: float
    """If they were equally safe, and the given cards could not be had."""


def what_if(
    orders: Sequence[Position], against: str | None, discards: tuple[Card, Card], draws: Cards
) -> WhatIf:
    """For one position, over one or more orders of play that are equally likely."""
    seats, cards = knowledge_of(*orders, against=against), [card.index for card in discards]
    context, twice = context_of(seats), np.zeros(2, np.int64)
    belief = Belief._make(field.mean(axis=0, keepdims=True)[twice] for field in context.belief)
    for danger in (belief.wants, belief.goes_gin, belief.fits):
        danger[:, cards] = danger[0, cards].mean()
    # A card that the other side has melded will be neither drawn nor thrown.
    gone = [card.index for card in draws]
    belief.holds[1, gone], belief.holds_loose[1, gone], belief.throws_next[1, gone] = 1, 0, 0

    context, masks = context.select(twice)._replace(belief=belief), twice + Cards.of(discards).mask
    throws = trained()._replace(counts=False).weigh_throws(seats.select(twice), context, masks)
    first, second = (throws.playing_on[throws.card == card, WORTH] for card in cards)
    gaps = orders[0].public.multiplier * context.stakes.in_points(first - second)
    return WhatIf(*gaps.tolist())

"""What the hands that the other side could hold say about each card."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from game.engine.cards import Cards
from game.engine.position import Position
from game.engine.public import Phase
from game.opponent.batch.knowledge import knowledge_of
from game.opponent.batch.masks import Floats, has, ones
from game.opponent.batch.solver import uses_of_cards
from game.opponent.expert.appraisal import context_of
from game.opponent.expert.hands import possible_hands

_EXAMPLES = 3


class Reading(NamedTuple):
    """The chances are by `Card.index`."""

    holds: Floats
    wants: Floats
    """That the card, if they were thrown it, would meld in their hand and lower its deadwood."""
    examples: list[Cards]
    """A few of their likely hands, at evenly spaced quantiles of deadwood, the lowest first."""
    is_complete: bool
    """Whether these chances come from every possible hand, and not from a sample."""


def read(orders: Sequence[Position], against: str | None) -> Reading:
    """For one position, over one or more orders of play that are equally likely."""
    position, seats = orders[0], knowledge_of(*orders, against=against)
    has_eleven = (
        position.public.phase is Phase.DISCARD and position.public.to_move is not position.seat
    )
    taken = seats.top[0] * has_eleven
    # Their eleventh card is added to the ten that they held before it.
    seats = seats._replace(they_hold=seats.they_hold & ~taken, pile=seats.pile | taken)
    terms = context_of(seats).belief.hand_terms.mean(axis=0, keepdims=True)
    seat = seats.select(slice(1))
    masks, deadwood, chances, is_complete = possible_hands(seat, terms)
    holds, lacks = chances @ has(masks | taken), chances @ ~has(masks)
    if has_eleven and not taken:
        holds += ones(seat.unseen)[0] * lacks / (position.public.stock_count + 1)
    order = deadwood.argsort(kind="stable")
    picked = order[chances[order].cumsum().searchsorted((np.arange(_EXAMPLES) + 0.5) / _EXAMPLES)]
    examples = [Cards(mask) for mask in dict.fromkeys(masks[picked].tolist())]
    wants = chances @ uses_of_cards(masks)[0] / lacks.clip(1e-9)
    return Reading(holds, wants, examples, is_complete)

"""How the cards fell in finished hands, against what a fair shuffle gives. See docs/features.md."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import erfc, sqrt
from typing import NamedTuple

import numpy as np

from game.coach.facts import helpful_cards
from game.engine.cards import ALL_CARDS, Card, Cards
from game.engine.melds import completions, deadwood, deadwood_after_taking
from game.engine.moves import Action, Seat
from game.engine.position import Position

# The mean deadwood of ten fair cards, and the standard deviation of the gap between two such hands.
# tests/benchmarks/luck.py measures both.
USUAL_DEADWOOD = 56.6
DEADWOOD_GAP_DEVIATION = 19.8

# A gap that fair shuffles give less often than this is called more than ordinary luck.
UNUSUAL = 0.05


class Draw(NamedTuple):
    """A card from the stock."""

    card: Card
    helped: bool
    chance: float
    """The share of the cards then in the stock that would have helped."""


class Luck(NamedTuple):
    """What the shuffle gave one seat in one hand."""

    dealt: Cards
    draws: list[Draw]


HandLuck = tuple[Luck, Luck]
"""Both seats' luck, indexed by seat."""


class LuckGap(NamedTuple):
    """How far the cards favoured one seat over the other."""

    lead: float
    """South's lead. Under a fair shuffle its expectation is zero."""
    chance: float
    """How often a fair shuffle gives a gap at least this wide, to either seat."""

    @property
    def favoured(self) -> Seat | None:
        """The seat that had more than ordinary luck, if either did."""
        if self.chance >= UNUSUAL:
            return None
        return Seat.SOUTH if self.lead > 0 else Seat.NORTH


class Strokes(NamedTuple):
    """The ways in which the cards favoured South over North in one hand.

    Under a fair shuffle each has an expectation of zero, however either seat plays. Deadwood is
    taken by its root, since a point of it matters more in a low hand.
    """

    deadwood_dealt: float
    meld_cards_dealt: float
    deadwood_drawn: float
    meld_cards_drawn: float
    knocks_drawn: float
    gins_drawn: float


def luck_in(positions: Sequence[tuple[Position, Position]]) -> HandLuck:
    """`positions` are both seats' at the deal and after each move. They give away the stock."""
    south, north = (Luck(position.held, []) for position in positions[0])
    for position, card, stock in _draws_in(positions):
        helpful = helpful_cards(position.held, stock)
        draw = Draw(card, card in helpful, len(helpful) / len(stock))
        (south, north)[position.seat].draws.append(draw)
    return south, north


def strokes_in(positions: Sequence[tuple[Position, Position]]) -> Strokes:
    """Each draw is set against the mean of the cards that were then in the stock."""
    south, north = positions[0]
    dealt, drawn = np.zeros(2), np.zeros(4)
    if len(south.held) == len(north.held):  # An eleventh card is a rule, and no luck.
        dealt = np.subtract(_of_a_deal(south.held), _of_a_deal(north.held))
    for position, card, stock in _draws_in(positions):
        outcomes = _of_each_draw(position, stock)
        gain = np.subtract(outcomes[card], np.mean(list(outcomes.values()), axis=0))
        drawn += gain if position.seat is Seat.SOUTH else -gain
    return Strokes(*(south.public.multiplier * np.concatenate([dealt, drawn])).tolist())


def gap_in_deals(hands: Sequence[HandLuck]) -> LuckGap:
    """The lead is in deadwood, over all the hands. There must be at least one."""
    lead = sum(deadwood(north.dealt) - deadwood(south.dealt) for south, north in hands)
    return LuckGap(lead, erfc(abs(lead) / (DEADWOOD_GAP_DEVIATION * sqrt(2 * len(hands)))))


def gap_in_draws(hands: Sequence[HandLuck]) -> LuckGap:
    """The lead is South's helpful draws beyond those expected, less North's."""
    # A draw goes South's way if it helps South, or if it fails to help North.
    ways = [(draw.helped, draw.chance) for south, _ in hands for draw in south.draws]
    ways += [(not draw.helped, 1 - draw.chance) for _, north in hands for draw in north.draws]
    expected = sum(chance for _, chance in ways)
    lead = sum(went for went, _ in ways) - expected

    # One hand has too few draws for a normal curve, so this finds the chance of each total.
    by_total = np.ones(1)
    for _, chance in ways:
        by_total = np.convolve(by_total, [1 - chance, chance])
    is_as_wide = np.abs(np.arange(len(by_total)) - expected) >= abs(lead) - 1e-9
    return LuckGap(lead, float(by_total[is_as_wide].sum()))


def _draws_in(
    positions: Sequence[tuple[Position, Position]],
) -> Iterator[tuple[Position, Card, Cards]]:
    """For each draw: the position of the seat that drew, the card, and the stock it came from."""
    for before, after in pairwise(positions):
        step = after[0].public.history[-1]
        if step.action is Action.DRAW:
            # The last two cards are never drawn, but any card may be one of them, so they count.
            stock = ALL_CARDS - Cards.of([before[0].held, before[1].held, *before[0].public.pile])
            [card] = after[step.seat].held - before[step.seat].held
            yield before[step.seat], card, stock


def _of_a_deal(held: Cards) -> tuple[float, float]:
    return sqrt(deadwood(held)), len(helpful_cards(held, ALL_CARDS - held))


def _of_each_draw(position: Position, stock: Cards) -> dict[Card, tuple[float, ...]]:
    held, limit = position.held, position.public.knock_limit
    now, nine = deadwood(held), min(deadwood(held - card) for card in held)
    may_meld, helpful = completions(held), helpful_cards(held, stock)
    found = dict[Card, tuple[float, ...]]()
    for card in stock:
        kept = deadwood_after_taking(held, card) if card in may_meld else nine + card.points
        least = min(now, kept)
        found[card] = sqrt(least), card in helpful, least <= limit, not least
    return found

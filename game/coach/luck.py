"""Measures each player's luck in finished hands, against what a fair shuffle gives on average.

The page "Was it the cards?" tests the gaps in deals and in draws for significance. The page "How
well do I play?" turns `LuckFeatures` into points. docs/features.md describes both.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import erfc, sqrt
from typing import NamedTuple

import numpy as np

from game.coach.facts import helpful_cards
from game.coach.verdicts import BothSeats
from game.engine.cards import ALL_CARDS, Card, Cards
from game.engine.melds import completions, deadwood, deadwood_after_taking
from game.engine.moves import Action, Seat
from game.engine.position import Position

# The mean deadwood of ten random cards, and the standard deviation of the difference between the
# two hands of a deal. tests/benchmarks/luck.py measures both.
MEAN_DEALT_DEADWOOD = 56.6
DEADWOOD_GAP_DEVIATION = 19.8

# A gap between the players is called more than ordinary luck if its p-value is below this.
_SIGNIFICANCE_LEVEL = 0.05


class Draw(NamedTuple):
    """A card that was drawn from the stock, and whether it made or lengthened a meld."""

    card: Card
    helped: bool
    chance: float
    """The probability that this draw would help: the share of the stock's cards that would have."""


class Luck(NamedTuple):
    """The cards that the shuffle gave one player in one hand."""

    dealt: Cards
    draws: list[Draw]


HandLuck = tuple[Luck, Luck]
"""Both players' luck in one hand, indexed by seat."""


class LuckGap(NamedTuple):
    """How far the cards favoured one player over the other."""

    lead: float
    """South's lead over North. Under a fair shuffle its expectation is zero."""
    p_value: float
    """The probability that a fair shuffle gives either player a lead at least this large."""

    @property
    def favoured(self) -> Seat | None:
        """The seat that had significantly better luck than the other, if either did."""
        if self.p_value >= _SIGNIFICANCE_LEVEL:
            return None
        return Seat.SOUTH if self.lead > 0 else Seat.NORTH


class LuckFeatures(NamedTuple):
    """South's luck less North's in one hand, as the inputs to a linear model of its points.

    Under a fair shuffle each has an expectation of zero, however either seat plays. They use the
    square root of deadwood, since a point of it matters more in a low hand. The fields' names are
    keys in marks.json.
    """

    deadwood_dealt: float
    meld_cards_dealt: float
    deadwood_drawn: float
    meld_cards_drawn: float
    knocks_drawn: float
    gins_drawn: float


def luck_in(positions: BothSeats) -> HandLuck:
    south, north = (Luck(position.held, []) for position in positions[0])
    for position, card, stock in _draws_in(positions):
        helpful = helpful_cards(position.held, stock)
        draw = Draw(card, card in helpful, len(helpful) / len(stock))
        (south, north)[position.seat].draws.append(draw)
    return south, north


def luck_features(positions: BothSeats) -> LuckFeatures:
    """Compare the two dealt hands, and each draw with the average over the cards in the stock."""
    south, north = positions[0]
    dealt, drawn = np.zeros(2), np.zeros(4)
    # Under the eleven-card deal, the two hands are not comparable, so the deal counts as no luck.
    if len(south.held) == len(north.held):
        dealt = np.subtract(_deal_features(south.held), _deal_features(north.held))
    for position, card, stock in _draws_in(positions):
        features = _draw_features(position, stock)
        gain = np.subtract(features[card], np.mean(list(features.values()), axis=0))
        drawn += gain if position.seat is Seat.SOUTH else -gain
    return LuckFeatures(*(south.public.multiplier * np.concatenate([dealt, drawn])).tolist())


def gap_in_deals(hands: Sequence[HandLuck]) -> LuckGap:
    """Return how much less deadwood South was dealt than North, summed over one or more hands."""
    lead = sum(deadwood(north.dealt) - deadwood(south.dealt) for south, north in hands)
    return LuckGap(lead, erfc(abs(lead) / (DEADWOOD_GAP_DEVIATION * sqrt(2 * len(hands)))))


def gap_in_draws(hands: Sequence[HandLuck]) -> LuckGap:
    """Return how many more helpful draws than expected South had, less the same for North."""
    # Each draw is a trial, which South wins if it helps South or fails to help North.
    trials = [(draw.helped, draw.chance) for south, _ in hands for draw in south.draws]
    trials += [(not draw.helped, 1 - draw.chance) for _, north in hands for draw in north.draws]
    expected = sum(chance for _, chance in trials)
    lead = sum(is_won for is_won, _ in trials) - expected

    # One hand has too few draws for a normal approximation, so work out the exact distribution.
    distribution = np.ones(1)
    for _, chance in trials:
        distribution = np.convolve(distribution, [1 - chance, chance])
    is_as_extreme = np.abs(np.arange(len(distribution)) - expected) >= abs(lead) - 1e-9
    return LuckGap(lead, float(distribution[is_as_extreme].sum()))


def _draws_in(positions: BothSeats) -> Iterator[tuple[Position, Card, Cards]]:
    """Yield, for each draw, the player's position before it, the card drawn, and the stock."""
    for before, after in pairwise(positions):
        step = after[0].public.history[-1]
        if step.action is Action.DRAW:
            # The stock's last two cards are never drawn, but they count, since the shuffle was as
            # likely to put them on top as any other.
            stock = ALL_CARDS - Cards.of([before[0].held, before[1].held, *before[0].public.pile])
            [card] = after[step.seat].held - before[step.seat].held
            yield before[step.seat], card, stock


def _deal_features(held: Cards) -> tuple[float, float]:
    return sqrt(deadwood(held)), len(helpful_cards(held, ALL_CARDS - held))


def _draw_features(position: Position, stock: Cards) -> dict[Card, tuple[float, ...]]:
    """Map each card in the stock to the four "drawn" features that drawing it would give."""
    held, limit = position.held, position.public.knock_limit
    before = deadwood(held)
    after_discard = min(deadwood(held - card) for card in held)
    may_meld, helpful = completions(held), helpful_cards(held, stock)
    features = dict[Card, tuple[float, ...]]()
    for card in stock:
        # A card that cannot meld simply adds its points, which saves running the solver.
        if_kept = after_discard + card.points
        if card in may_meld:
            if_kept = deadwood_after_taking(held, card)
        least = min(before, if_kept)
        features[card] = sqrt(least), card in helpful, least <= limit, not least
    return features

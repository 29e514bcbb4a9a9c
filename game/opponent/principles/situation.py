"""What `sharp` works out before it scores moves. Sets of cards are integer bitmasks here."""

from functools import lru_cache
from math import exp
from typing import NamedTuple

from game.engine.cards import ALL_CARDS, Card, Cards
from game.engine.melds import completions
from game.engine.position import Position
from game.engine.public import FULL_STOCK
from game.engine.rules import DEAD_STOCK, HAND_SIZE, STANDARD
from game.opponent.principles.masks import (
    FITS,
    PAIRS,
    SAME_RANK,
    UP_TO,
    cards_in,
    highest_points,
    solve,
)

_TYPICAL_KNOCK_POINTS = 15
# A meld is this many times likelier for each further card of it that the opponent was seen to take.
_ODDS_PER_KNOWN_CARD = 8


class Situation:
    """What all moves in a position share: the stage, the score, and clues to the opposing hand."""

    def __init__(self, position: Position, heeds_score: bool = True) -> None:
        self.position = position
        self.public = public = position.public
        self.knock_limit = public.knock_limit
        taken = public.pile[-1] if len(position.held) == HAND_SIZE else public.just_taken
        # The card that has been taken from the pile, or would be, cannot be discarded this turn.
        self.barred = taken.mask if taken else 0
        # This falls from 1 at the deal to 0 when the stock runs out.
        self.earliness = (public.stock_count - DEAD_STOCK) / (FULL_STOCK - DEAD_STOCK)

        # The points that each player needs to win the game, which are 1 in a one-hand game.
        self.to_go = max(1, public.rules.target - public.score[position.seat])
        self.opponent_to_go = max(1, public.rules.target - public.score[position.seat.other])
        # Urgency rises from 0 when the game has far to go, to 1 when any win ends the game.
        knocks_to_go = (self.to_go - 1) / public.multiplier / _TYPICAL_KNOCK_POINTS
        self.urgency = heeds_score * exp(-knocks_to_go)
        gin_only = max(0, 1 - self.knock_limit / STANDARD.knock_limit)
        # How much each of three goals matters: scoring points, winning by any margin, making gin.
        self.goals = (1 - gin_only) * (1 - self.urgency), (1 - gin_only) * self.urgency, gin_only

        clues = public.clues_about(position.seat.other)
        self.unseen = (ALL_CARDS - position.held - Cards.of(public.pile) - clues.holds).mask
        self.opponent_known = clues.holds.mask
        self.opponent_refused = ((clues.declined | clues.threw) - clues.holds).mask
        self.opponent_discards = clues.discards
        # By card mask, the probability that a card is in a meld with one that the opponent took,
        # and the probability that it extends such a meld.
        self.in_opponent_meld: dict[int, float] = {}
        self.extends_opponent_meld: dict[int, float] = {}
        for card in cards_in(self.opponent_known):
            melds = self._likely_melds_with(card)
            _raise_to(self.in_opponent_meld, melds)
            _raise_to(self.extends_opponent_meld, [(FITS[meld], chance) for meld, chance in melds])

    def opponent_pairs(self, card: Card) -> list[int]:
        """Return the pairs that the opponent could hold and that would meld with `card`."""
        possible = self.unseen | self.opponent_known
        return [pair for pair in PAIRS[card.index] if pair & possible == pair]

    def count_opponent_pairs(self, card: Card) -> tuple[int, int, int]:
        """Count the `opponent_pairs` that make a set, that make a run, and that are unlikely.

        A pair is unlikely if the opponent has refused another card that would have melded with it.
        """
        sets = runs = unlikely = 0
        for pair in self.opponent_pairs(card):
            if FITS[pair] & self.opponent_refused & ~card.mask:
                unlikely += 1
            elif pair & SAME_RANK[card.index]:
                sets += 1
            else:
                runs += 1
        return sets, runs, unlikely

    def count_live(self, cards: int) -> float:
        """Return how many of these unseen cards are expected to be outside the opponent's melds."""
        return sum([1 - self.in_opponent_meld.get(card.mask, 0) for card in cards_in(cards)])

    def _likely_melds_with(self, taken: Card) -> list[tuple[int, float]]:
        """Return each three-card meld that could hold a taken card, with its probability."""
        odds = {
            pair | taken.mask: _ODDS_PER_KNOWN_CARD ** (pair & self.opponent_known).bit_count()
            for pair in self.opponent_pairs(taken)
        }
        total = sum(odds.values())
        return [(meld, odds[meld] / total) for meld in odds]


def _raise_to(chances: dict[int, float], groups: list[tuple[int, float]]) -> None:
    """Raise each card's entry in `chances` to the total probability of the groups that contain it.

    An earlier entry is not added to, because two cards that the opponent took may share one meld.
    """
    totals: dict[int, float] = {}
    for cards, chance in groups:
        for card in cards_in(cards):
            totals[card.mask] = totals.get(card.mask, 0) + chance
    for mask, total in totals.items():
        chances[mask] = max(chances.get(mask, 0), min(total, 1))


class Prospects(NamedTuple):
    """A ten-card hand, and what the next card could do for it."""

    deadwood: int
    loose: int  # The cards that are in no meld.
    # An out is an unseen card that would join a meld without raising the deadwood. Each comes with
    # the loose cards that it would meld (none if it only extends a meld) and the deadwood saved.
    outs: list[tuple[Card, int, int]]
    paired: int  # The loose cards that some out would meld.
    knock_cards: int  # The unseen cards that would allow a knock.
    gin_cards: int  # The unseen cards that would give gin.


# Cached, because the choice to take a card and the discard that follows examine the same hands.
@lru_cache(maxsize=64)
def prospects_of(kept: int, unseen: int, knock_limit: int) -> Prospects:
    deadwood, loose = solve(kept)
    room = knock_limit - deadwood + highest_points(loose)
    knock_cards = unseen if deadwood <= knock_limit else unseen & UP_TO[min(max(room, 0), 10)]
    outs = []
    paired = gin_cards = 0
    for card in cards_in(completions(Cards(kept)).mask & unseen):
        left, still_loose = solve(kept | card.mask)
        if left < deadwood:
            outs.append((card, loose & ~still_loose, deadwood - left))
            paired |= loose & ~still_loose
        elif left == deadwood and still_loose.bit_count() <= loose.bit_count():
            outs.append((card, 0, 0))
        if left - highest_points(still_loose) <= knock_limit:
            knock_cards |= card.mask
        if left <= 10 and _has_gin_discard(kept | card.mask):
            gin_cards |= card.mask
    return Prospects(deadwood, loose, outs, paired, knock_cards | gin_cards, gin_cards)


def _has_gin_discard(eleven: int) -> bool:
    deadwood, loose = solve(eleven)
    # If the cheapest arrangement leaves several low cards, another may leave just one, to discard.
    return loose.bit_count() <= 1 or any(
        not solve(eleven ^ card.mask)[0] for card in cards_in(eleven & ~UP_TO[deadwood])
    )

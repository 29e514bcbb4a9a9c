"""Helpers and lookup tables for sets of cards held as integer bitmasks, as in `Cards.mask`.

One turn examines about a hundred hands, and plain integers are faster than `Cards` objects.
"""

from functools import lru_cache
from itertools import combinations

from game.engine import melds
from game.engine.cards import DECK, Card, Cards
from game.engine.melds import completions, extensions

_SUIT = (1 << 13) - 1
_ACES = 1 | 1 << 13 | 1 << 26 | 1 << 39

# Cached, because the moves that are compared in one turn lead to many of the same hands.
solve = lru_cache(maxsize=1 << 13)(melds.solve)


def cards_in(mask: int) -> list[Card]:
    cards = []
    while mask:
        cards.append(DECK[(mask & -mask).bit_length() - 1])
        mask &= mask - 1
    return cards


def highest_points(mask: int) -> int:
    """Return the points of the highest card in the mask, or 0 if it is empty."""
    return min(10, ((mask | mask >> 13 | mask >> 26 | mask >> 39) & _SUIT).bit_length())


# Every three-card meld: the sets, and then the runs.
_TRIPLES = [Cards.of(three).mask for rank in range(13) for three in combinations(DECK[rank::13], 3)]
_TRIPLES += [7 << card.index for card in DECK if card.rank < 11]

# For each card index, every pair of other cards that makes a meld with it.
PAIRS = [[three ^ card.mask for three in _TRIPLES if three & card.mask] for card in DECK]
# For each card index, the other cards of its rank.
SAME_RANK = [_ACES << card.rank ^ card.mask for card in DECK]
# Maps a pair to the cards that make it a meld, and a three-card meld to the cards that extend it.
FITS = {pair: completions(Cards(pair)).mask for pairs in PAIRS for pair in pairs}
FITS |= {three: extensions(Cards(three)).mask for three in _TRIPLES}
# UP_TO[n] is the mask of all cards that count n points or fewer.
UP_TO = [Cards.of(card for card in DECK if card.points <= most).mask for most in range(11)]

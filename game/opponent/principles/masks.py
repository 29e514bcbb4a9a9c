"""Sets of cards as plain integers, as in `Cards.mask`. A turn looks at about a hundred hands."""

from functools import lru_cache
from itertools import combinations

from game.engine import melds
from game.engine.cards import DECK, Card, Cards
from game.engine.melds import completions, extensions

_SUIT = (1 << 13) - 1
_ACES = 1 | 1 << 13 | 1 << 26 | 1 << 39

# The throws of one turn share most of their hands, and so do the take and the discard.
solve = lru_cache(maxsize=1 << 13)(melds.solve)


def cards_in(mask: int) -> list[Card]:
    cards = []
    while mask:
        cards.append(DECK[(mask & -mask).bit_length() - 1])
        mask &= mask - 1
    return cards


def points_in(mask: int) -> int:
    return sum([card.points for card in cards_in(mask)])


def highest_points(mask: int) -> int:
    """What the highest of these cards counts, or 0 if there are none."""
    return min(10, ((mask | mask >> 13 | mask >> 26 | mask >> 39) & _SUIT).bit_length())


def _threes(rank: int) -> list[int]:
    return [Cards.of(three).mask for three in combinations(DECK[rank::13], 3)]


_TRIPLES = [three for rank in range(13) for three in _threes(rank)]
_TRIPLES += [7 << card.index for card in DECK if card.rank < 11]

# By a card's index: each pair of other cards that makes a meld with it.
PAIRS = [[three ^ card.mask for three in _TRIPLES if three & card.mask] for card in DECK]
# By a card's index: the other cards of its rank.
SAME_RANK = [_ACES << card.rank ^ card.mask for card in DECK]
# By a pair, the cards that make it a meld; and by a meld of three, the cards that extend it.
FITS = {pair: completions(Cards(pair)).mask for pairs in PAIRS for pair in pairs}
FITS |= {three: extensions(Cards(three)).mask for three in _TRIPLES}
# By a number of points: the cards that count no more.
UP_TO = [Cards.of(card for card in DECK if card.points <= most).mask for most in range(11)]

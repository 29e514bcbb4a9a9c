"""The exact solver: the least deadwood of some cards, and the arrangements that reach it.

Once the sets are chosen, the best runs follow: every stretch of three or more in a suit is melded
whole. So the solver tries each choice of sets (eleven cards hold at most three) and looks up the
deadwood of the rest, one suit at a time.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from game.engine.cards import DECK, Card, Cards
from game.engine.rules import HAND_SIZE

_SUIT = (1 << 13) - 1
_ACES = 1 | 1 << 13 | 1 << 26 | 1 << 39
_RANKS = [_ACES << rank for rank in range(13)]
_KINGS = _RANKS[-1]
_RUN_STARTS = _ACES * (_SUIT >> 2)
_MOST_CARDS = HAND_SIZE + 1
# A cost is the deadwood, and below it the number of loose cards, which settles ties.
_COUNT_BITS = 4


def _outside_runs(mask: int) -> int:
    starts = mask & mask >> 1 & mask >> 2 & _RUN_STARTS
    return mask & ~(starts | starts << 1 | starts << 2)


def _costs_by_suit() -> list[int]:
    costs = [0]
    for card in DECK[:13]:
        costs += [cost + (card.points << _COUNT_BITS) + 1 for cost in costs]
    return [costs[_outside_runs(suit)] for suit in range(_SUIT + 1)]


def _sets_by_holding() -> dict[int, tuple[int, ...]]:
    sets: dict[int, tuple[int, ...]] = {}
    for four in _RANKS:
        threes = tuple(four ^ card.mask for card in Cards(four))
        sets[four] = (four, *threes)
        sets.update({three: (three,) for three in threes})
    return sets


SUIT_COSTS = _costs_by_suit()
_SETS = _sets_by_holding()


def deadwood(hand: Cards) -> int:
    """The least deadwood over all arrangements of up to eleven cards.

    >>> from game.engine import parse_cards
    >>> deadwood(parse_cards("7H 8H 9H 7C 7D 2S 3S KD QD AC"))
    40
    """
    if hand.mask.bit_count() > _MOST_CARDS:
        raise ValueError(f"A hand has at most {_MOST_CARDS} cards, and this one has {len(hand)}.")
    return _cheapest(hand.mask)[0] >> _COUNT_BITS


def solve(mask: int) -> tuple[int, int]:
    """For a `Cards.mask`: the least deadwood, and the mask of the fewest cards that make it up."""
    cost, rest = _cheapest(mask)
    return cost >> _COUNT_BITS, _outside_runs(rest)


def _cheapest(mask: int) -> tuple[int, int]:
    """The least cost, and the cards that it leaves outside sets.

    Every strategy spends its time here, so it works on plain integers and makes few calls.
    """
    costs = SUIT_COSTS
    clubs, diamonds = mask & _SUIT, mask >> 13 & _SUIT
    hearts, spades = mask >> 26 & _SUIT, mask >> 39
    least, best = costs[clubs] + costs[diamonds] + costs[hearts] + costs[spades], mask
    if set_ranks := clubs & diamonds & (hearts | spades) | hearts & spades & (clubs | diamonds):
        holding = mask & set_ranks * _ACES
        for sets in _SETS.get(holding) or _choices_of_sets(holding):
            rest = mask ^ sets
            cost = costs[rest & _SUIT] + costs[rest >> 13 & _SUIT]
            cost += costs[rest >> 26 & _SUIT] + costs[rest >> 39]
            if cost < least:
                least, best = cost, rest
    return least, best


def _choices_of_sets(holding: int) -> Sequence[int]:
    """Each way to meld one or more sets, out of three or four cards of each of some ranks."""
    if not holding:
        return ()
    # Any three of a rank include its club or its diamond.
    top_rank = ((holding | holding >> 13) & _SUIT).bit_length() - 1
    top = holding & _RANKS[top_rank]
    others = _SETS.get(holding ^ top) or _choices_of_sets(holding ^ top)
    choices = [*others, *_SETS[top]]
    for sets in others:
        for meld in _SETS[top]:
            choices.append(sets | meld)
    return choices


def _cost_of(rest: int) -> int:
    """With no set melded. `_cheapest` has its own copy, since a call would slow every strategy."""
    return sum([SUIT_COSTS[rest >> shift & _SUIT] for shift in (0, 13, 26, 39)])


def deadwood_after_taking(held: Cards, top: Card) -> int:
    """The least deadwood after taking `top` and discarding any card but that one."""
    both = held.mask | top.mask
    return min(_cheapest(both ^ card.mask)[0] for card in held) >> _COUNT_BITS


@dataclass(frozen=True, slots=True)
class Arrangement:
    melds: tuple[Cards, ...]
    loose: Cards

    @property
    def deadwood(self) -> int:
        return self.loose.points


def arrange(held: Cards) -> Arrangement:
    """The cheapest arrangement that is least open to lay-offs, which a knocker lays down."""
    return cheapest_arrangements(held)[0]


def cheapest_arrangements(held: Cards) -> list[Arrangement]:
    """Every arrangement with the least deadwood, starting with the least open to lay-offs."""

    def openness(arrangement: Arrangement) -> tuple[int, int, list[int]]:
        fits = Cards.of(extensions(meld) for meld in arrangement.melds) - held
        return len(fits), fits.points, [meld.mask for meld in arrangement.melds]

    least, mask = deadwood(held), held.mask
    choices = _choices_of_sets(sum([mask & rank for rank in _RANKS if mask & rank in _SETS]))
    cheapest = [
        _arrangement(held, sets)
        for sets in (0, *choices)
        if _cost_of(mask ^ sets) >> _COUNT_BITS == least
    ]
    return sorted(cheapest, key=openness) if len(cheapest) > 1 else cheapest


def is_set(meld: Cards) -> bool:
    return meld.mask in _SETS


def is_meld(cards: Cards) -> bool:
    return is_set(cards) or next(_runs(cards), None) == cards


def extensions(meld: Cards) -> Cards:
    """The cards that fit directly on a meld."""
    if is_set(meld):
        return Cards(_ACES << min(meld).rank) - meld
    return Cards(_above(meld.mask) | _below(meld.mask)) - meld


def completions(cards: Cards) -> Cards:
    """The other cards that would make a three-card meld with two of these."""
    mask = cards.mask
    above, below = _above(mask), _below(mask)
    runs = _above(above & mask) | above & below | _below(below & mask)
    clubs, diamonds, hearts, spades = mask, mask >> 13, mask >> 26, mask >> 39
    paired = clubs & (diamonds | hearts | spades) | diamonds & (hearts | spades) | hearts & spades
    return Cards((runs | (paired & _SUIT) * _ACES) & ~mask)


def _above(mask: int) -> int:
    return (mask & ~_KINGS) << 1


def _below(mask: int) -> int:
    return (mask & ~_ACES) >> 1


def _arrangement(held: Cards, in_sets: int) -> Arrangement:
    sets = [Cards(meld) for rank in _RANKS if (meld := in_sets & rank)]
    melds = [*sets, *_runs(Cards(held.mask ^ in_sets))]
    melds.sort(key=lambda meld: meld.mask & -meld.mask)  # That bit is the lowest card.
    return Arrangement(tuple(melds), held - Cards.of(melds))


def _runs(cards: Cards) -> Iterator[Cards]:
    mask = cards.mask
    for lowest in Cards(mask & _below(mask & _below(mask)) & ~_above(mask)):
        stretch = lowest.mask
        while following := _above(stretch) & mask & ~stretch:
            stretch |= following
        yield Cards(stretch)

"""The exact solver: the least deadwood of some cards, and the arrangements that reach it.

Once the sets are chosen, the best runs follow: every stretch of three or more in a suit is melded
whole. So the solver tries each choice of sets (eleven cards hold at most three) and looks up the
deadwood of the rest, one suit at a time.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from game.engine.cards import DECK, Card, Cards
from game.engine.rules import HAND_SIZE

# A "mask" is a set of cards as in `Cards.mask`: 13 bits for each suit, with its ace the lowest.
_SUIT_MASK = (1 << 13) - 1
_ACES = 1 | 1 << 13 | 1 << 26 | 1 << 39
_RANKS = [_ACES << rank for rank in range(13)]
_KINGS = _RANKS[-1]
_RUN_STARTS = _ACES * (_SUIT_MASK >> 2)  # A run can start at any rank from ace to jack.
_MAX_CARDS = HAND_SIZE + 1
# A "cost" packs two numbers into one integer: the deadwood in the high bits, and the number of
# unmelded cards in these low bits. The lowest cost has the least deadwood, then the fewest cards.
_COUNT_BITS = 4


def _cards_in_no_run(mask: int) -> int:
    starts = mask & mask >> 1 & mask >> 2 & _RUN_STARTS
    return mask & ~(starts | starts << 1 | starts << 2)


def _costs_by_suit() -> list[int]:
    """Return the cost, once its runs are melded, of every 13-bit mask of cards in one suit."""
    costs = [0]
    for card in DECK[:13]:
        costs += [cost + (card.points << _COUNT_BITS) + 1 for cost in costs]
    return [costs[_cards_in_no_run(suit)] for suit in range(_SUIT_MASK + 1)]


def _sets_by_holding() -> dict[int, tuple[int, ...]]:
    """Map the mask of any three or four cards of one rank to the masks of the sets among them."""
    sets: dict[int, tuple[int, ...]] = {}
    for four in _RANKS:
        threes = tuple(four ^ card.mask for card in Cards(four))
        sets[four] = (four, *threes)
        sets.update({three: (three,) for three in threes})
    return sets


SUIT_COSTS = _costs_by_suit()
_SETS = _sets_by_holding()


def deadwood(hand: Cards) -> int:
    """Return the least deadwood over all arrangements of up to eleven cards.

    >>> from game.engine import parse_cards
    >>> deadwood(parse_cards("7H 8H 9H 7C 7D 2S 3S KD QD AC"))
    40
    """
    if hand.mask.bit_count() > _MAX_CARDS:
        raise ValueError(f"A hand has at most {_MAX_CARDS} cards, and this one has {len(hand)}.")
    return _cheapest(hand.mask)[0] >> _COUNT_BITS


def solve(mask: int) -> tuple[int, int]:
    """Return the least deadwood of a bitmask of cards, and a bitmask of the unmelded cards."""
    cost, rest = _cheapest(mask)
    return cost >> _COUNT_BITS, _cards_in_no_run(rest)


def _cheapest(mask: int) -> tuple[int, int]:
    """Return the lowest cost of any arrangement, and a mask of the cards that it puts in no set.

    The computer spends most of its time here, so this uses plain integers and makes few calls.
    """
    costs = SUIT_COSTS
    clubs, diamonds = mask & _SUIT_MASK, mask >> 13 & _SUIT_MASK
    hearts, spades = mask >> 26 & _SUIT_MASK, mask >> 39
    least, best = costs[clubs] + costs[diamonds] + costs[hearts] + costs[spades], mask
    # `set_ranks` has a bit for each rank that is held in at least three suits.
    if set_ranks := clubs & diamonds & (hearts | spades) | hearts & spades & (clubs | diamonds):
        holding = mask & set_ranks * _ACES
        for sets in _SETS.get(holding) or _choices_of_sets(holding):
            rest = mask ^ sets
            cost = costs[rest & _SUIT_MASK] + costs[rest >> 13 & _SUIT_MASK]
            cost += costs[rest >> 26 & _SUIT_MASK] + costs[rest >> 39]
            if cost < least:
                least, best = cost, rest
    return least, best


def _choices_of_sets(holding: int) -> Sequence[int]:
    """Return a mask for each way to meld one or more sets.

    `holding` is a mask that has three or four cards of each rank that it includes.
    """
    if not holding:
        return ()
    # Any three cards of a rank include its club or its diamond, so two suits show every rank held.
    top_rank = ((holding | holding >> 13) & _SUIT_MASK).bit_length() - 1
    top = holding & _RANKS[top_rank]
    others = _SETS.get(holding ^ top) or _choices_of_sets(holding ^ top)
    choices = [*others, *_SETS[top]]
    for sets in others:
        for meld in _SETS[top]:
            choices.append(sets | meld)
    return choices


def _cost_of(rest: int) -> int:
    """Return the cost of a mask if only its runs are melded. `_cheapest` inlines this for speed."""
    return sum([SUIT_COSTS[rest >> shift & _SUIT_MASK] for shift in (0, 13, 26, 39)])


def deadwood_after_taking(held: Cards, top: Card) -> int:
    """Return the least deadwood after taking `top` and discarding any card but that one."""
    both = held.mask | top.mask
    return min(_cheapest(both ^ card.mask)[0] for card in held) >> _COUNT_BITS


@dataclass(frozen=True, slots=True)
class Arrangement:
    melds: tuple[Cards, ...]
    loose: Cards
    """The cards that are in no meld."""

    @property
    def deadwood(self) -> int:
        return self.loose.points


def arrange(held: Cards) -> Arrangement:
    """Return the arrangement with the least deadwood. A tie goes to the hardest to lay off on."""
    return cheapest_arrangements(held)[0]


def cheapest_arrangements(held: Cards) -> list[Arrangement]:
    """Return every arrangement with the least deadwood, the hardest to lay off on first."""

    def layoff_exposure(arrangement: Arrangement) -> tuple[int, int, list[int]]:
        fits = Cards.of(extensions(meld) for meld in arrangement.melds) - held
        return len(fits), fits.points, [meld.mask for meld in arrangement.melds]

    least, mask = deadwood(held), held.mask
    choices = _choices_of_sets(sum([mask & rank for rank in _RANKS if mask & rank in _SETS]))
    cheapest = [
        _arrangement(held, sets)
        for sets in (0, *choices)
        if _cost_of(mask ^ sets) >> _COUNT_BITS == least
    ]
    return sorted(cheapest, key=layoff_exposure) if len(cheapest) > 1 else cheapest


def is_set(meld: Cards) -> bool:
    return meld.mask in _SETS


def is_meld(cards: Cards) -> bool:
    return is_set(cards) or next(_runs(cards), None) == cards


def extensions(meld: Cards) -> Cards:
    """Return the fourth card of a set, or the next card beyond each end of a run."""
    if is_set(meld):
        return Cards(_ACES << min(meld).rank) - meld
    return Cards(_rank_above(meld.mask) | _rank_below(meld.mask)) - meld


def completions(cards: Cards) -> Cards:
    """Return every other card that would make a set or a run with two of the given cards."""
    mask = cards.mask
    above, below = _rank_above(mask), _rank_below(mask)
    runs = _rank_above(above & mask) | above & below | _rank_below(below & mask)
    clubs, diamonds, hearts, spades = mask, mask >> 13, mask >> 26, mask >> 39
    paired = clubs & (diamonds | hearts | spades) | diamonds & (hearts | spades) | hearts & spades
    return Cards((runs | (paired & _SUIT_MASK) * _ACES) & ~mask)


def _rank_above(mask: int) -> int:
    return (mask & ~_KINGS) << 1


def _rank_below(mask: int) -> int:
    return (mask & ~_ACES) >> 1


def _arrangement(held: Cards, in_sets: int) -> Arrangement:
    sets = [Cards(meld) for rank in _RANKS if (meld := in_sets & rank)]
    melds = [*sets, *_runs(Cards(held.mask ^ in_sets))]
    melds.sort(key=lambda meld: meld.mask & -meld.mask)  # Sort by each meld's lowest card.
    return Arrangement(tuple(melds), held - Cards.of(melds))


def _runs(cards: Cards) -> Iterator[Cards]:
    mask = cards.mask
    run_starts = mask & _rank_below(mask & _rank_below(mask)) & ~_rank_above(mask)
    for lowest in Cards(run_starts):
        stretch = lowest.mask
        while following := _rank_above(stretch) & mask & ~stretch:
            stretch |= following
        yield Cards(stretch)

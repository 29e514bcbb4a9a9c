"""Operations on arrays of card bitmasks. Bit `13 * suit + rank` stands for one card."""

from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from game.engine.cards import ALL_CARDS, DECK, Cards
from game.engine.rules import HAND_SIZE

Ints = NDArray[np.int64]
Floats = NDArray[np.float32]
Bools = NDArray[np.bool_]
# A named tuple of arrays whose first axes have the same length.
Batch = TypeVar("Batch", bound=NamedTuple)

EVERY_CARD = ALL_CARDS.mask
SUIT = (1 << 13) - 1
ACES = sum(card.mask for card in DECK[::13])  # `ranks * ACES` is every card of those ranks.
CARD_POINTS: Ints = np.array([card.points for card in DECK])


def select(batch: Batch, rows: Ints | Bools | slice) -> Batch:
    return batch._make([array[rows] for array in batch])


def concatenate(batches: Sequence[Batch]) -> Batch:
    return batches[0]._make(map(np.concatenate, zip(*batches, strict=True)))


def group_starts(groups: Ints) -> Ints:
    """Return the index at which each run of equal values starts."""
    is_first = np.ones(len(groups), np.bool_)
    is_first[1:] = groups[1:] != groups[:-1]
    return is_first.nonzero()[0]


def argmin_by_group(values: Floats, groups: Ints) -> Ints:
    """Return the index of the least value in each group. `groups` must be sorted."""
    return np.lexsort((values, groups))[group_starts(groups)]


def to_bools(masks: Ints) -> Bools:
    """Unpack bitmasks into an array with a new last axis of 52, indexed by card."""
    octets = np.ascontiguousarray(masks, "<i8")[..., None].view(np.uint8)
    return np.unpackbits(octets, axis=-1, count=52, bitorder="little").view(np.bool_)


def to_floats(masks: Ints) -> Floats:
    return to_bools(masks).astype(np.float32)


def overlaps(masks: Ints, others: Ints) -> Bools:
    return (masks & others).astype(np.bool_)


def split_suits(masks: Ints) -> tuple[Ints, Ints, Ints, Ints]:
    return masks & SUIT, masks >> 13 & SUIT, masks >> 26 & SUIT, masks >> 39


def one_rank_up(masks: Ints) -> Ints:
    return (masks & ~(ACES << 12)) << 1


def one_rank_down(masks: Ints) -> Ints:
    return (masks & ~ACES) >> 1


def neighbours(masks: Ints) -> Ints:
    """Return the cards that are next in rank to a card in the mask, in the same suit."""
    return one_rank_up(masks) | one_rank_down(masks)


def in_runs(masks: Ints) -> Ints:
    """Return the cards that are part of a run of three or more within the mask."""
    middles = masks & one_rank_up(masks) & one_rank_down(masks)
    return middles | neighbours(middles)


def ranks_with_sets(masks: Ints) -> Ints:
    """Return 13-bit masks of the ranks that have three or four cards."""
    clubs, diamonds, hearts, spades = split_suits(masks)
    return clubs & diamonds & (hearts | spades) | hearts & spades & (clubs | diamonds)


def completions(masks: Ints) -> Ints:
    """Return the other cards that would make a three-card meld with two cards in the mask."""
    clubs, diamonds, hearts, spades = split_suits(masks)
    pairs = clubs & diamonds | hearts & spades | (clubs | diamonds) & (hearts | spades)
    up, down = one_rank_up(masks), one_rank_down(masks)
    runs = one_rank_up(up & masks) | up & down | one_rank_down(down & masks)
    cards: Ints = (runs | pairs * ACES) & ~masks
    return cards


def partners(masks: Ints) -> Ints:
    """Return the other cards that could share a three-card meld with a card in the mask."""
    clubs, diamonds, hearts, spades = split_suits(masks)
    up, down = one_rank_up(masks), one_rank_down(masks)
    same_rank = (clubs | diamonds | hearts | spades) * ACES
    cards: Ints = (same_rank | up | one_rank_up(up) | down | one_rank_down(down)) & ~masks
    return cards


def extensions(runs: Ints, sets: Ints) -> tuple[Ints, Ints]:
    """Return the cards that extend the runs, and the cards that extend the sets."""
    return neighbours(runs) & ~runs, ranks_with_sets(sets) * ACES & ~sets


def fitting_cards(masks: Ints) -> Ints:
    """Return the cards that extend any run or set within the mask."""
    on_runs, on_sets = extensions(in_runs(masks), masks)
    return on_runs | on_sets


_RUNS = [
    Cards.of(DECK[13 * suit + rank :][:length]).mask
    for suit in range(4)
    for length in range(3, HAND_SIZE + 1)
    for rank in range(14 - length)
]
_SETS = [
    Cards.of(cards).mask
    for rank in range(13)
    for size in (3, 4)
    for cards in combinations(DECK[rank::13], size)
]
MELDS: Ints = np.array([*_RUNS, *_SETS])  # Every meld that fits in a hand.
TRIPLE_MASKS: Ints = MELDS[np.bitwise_count(MELDS) == 3]
TRIPLES = to_floats(TRIPLE_MASKS)  # (96, 52): a row for each three-card meld.

"""Finds hands for the "cheapest arrangement" puzzle, in which the obvious melds are wrong."""

from collections.abc import Callable
from itertools import combinations
from random import Random

from game.engine.cards import DECK, RANKS, Cards
from game.engine.melds import Arrangement, arrange, deadwood, is_meld, is_set
from game.engine.rules import HAND_SIZE

GRADES = ("easy", "medium", "hard")

# Sort keys for arranging a hand greedily: the meld with the highest key is laid down first.
_GREEDY_KEYS: dict[str, Callable[[Cards], tuple[int, int]]] = {
    "longest": lambda meld: (len(meld), meld.points),
    "most points": lambda meld: (meld.points, len(meld)),
    "sets": lambda meld: (is_set(meld), meld.points),
    "runs": lambda meld: (not is_set(meld), meld.points),
}


def new_hand(grade: str, rng: Random) -> Cards:
    size = HAND_SIZE + 1 if grade == "hard" else HAND_SIZE
    # Dealing from a few neighbouring ranks gives many melds that compete for the same cards.
    rank_count = 9 if grade == "easy" else 6
    while True:
        lowest = rng.randrange(len(RANKS) - rank_count + 1)
        pool = [card for card in DECK if lowest <= card.rank < lowest + rank_count]
        held = Cards.of(rng.sample(pool, size))
        if _grade_of(held) == grade:
            return held


def longest_meld_first(held: Cards) -> Arrangement:
    return _arrange_greedily(held, _possible_melds(held), "longest")


def _grade_of(held: Cards) -> str | None:
    """Return how hard it is to find the least deadwood, or None if the obvious melds give it."""
    least, melds = deadwood(held), _possible_melds(held)
    solving = {key for key in _GREEDY_KEYS if _arrange_greedily(held, melds, key).deadwood == least}
    if solving & {"longest", "most points"}:
        return None
    if solving:
        return "easy"
    return "hard" if len(held) > HAND_SIZE and len(arrange(held).melds) > 2 else "medium"


def _arrange_greedily(held: Cards, melds: list[Cards], key: str) -> Arrangement:
    arrangement = Arrangement((), held)
    for meld in sorted(melds, key=_GREEDY_KEYS[key], reverse=True):
        if not meld - arrangement.loose:
            arrangement = Arrangement((*arrangement.melds, meld), arrangement.loose - meld)
    return arrangement


def _possible_melds(held: Cards) -> list[Cards]:
    cards = list(held)  # They are sorted by suit and then rank, so every run is a slice.
    slices = [cards[start:end] for start, end in combinations(range(len(cards) + 1), 2)]
    by_rank = [[card for card in cards if card.rank == rank] for rank in range(len(RANKS))]
    sets = [group for rank in by_rank for size in (3, 4) for group in combinations(rank, size)]
    groups = (Cards.of(group) for group in (*slices, *sets) if len(group) >= 3)
    return list(filter(is_meld, groups))

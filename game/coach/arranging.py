"""Cheapest arrangement: hands in which the obvious grouping is wrong."""

from collections.abc import Callable
from itertools import combinations
from random import Random

from game.engine.cards import DECK, Cards
from game.engine.melds import Arrangement, arrange, deadwood, is_meld, is_set
from game.engine.rules import HAND_SIZE

GRADES = ("easy", "medium", "hard")

_Habit = Callable[[Cards], tuple[int, ...]]
# Ways to choose the next meld without looking ahead. The first two are the obvious ones.
_HABITS: tuple[_Habit, ...] = (
    lambda meld: (len(meld), meld.points),
    lambda meld: (meld.points, len(meld)),
    lambda meld: (is_set(meld), meld.points),
    lambda meld: (not is_set(meld), meld.points),
)


def new_hand(grade: str, rng: Random) -> Cards:
    size = HAND_SIZE + (grade == "hard")
    while True:
        # Neighbouring ranks are thick with melds that compete for cards.
        width = 9 if grade == "easy" else 6
        lowest = rng.randrange(14 - width)
        pool = [card for card in DECK if lowest <= card.rank < lowest + width]
        held = Cards.of(rng.sample(pool, size))
        if grade_of(held) == grade:
            return held


def grade_of(held: Cards) -> str | None:
    """None if taking the longest or the dearest meld first would do."""
    least, melds = deadwood(held), _melds_in(held)
    fails = [_by_habit(held, melds, habit).deadwood > least for habit in _HABITS]
    if not all(fails[:2]):
        return None
    if not all(fails):
        return "easy"
    return "hard" if len(held) > HAND_SIZE and len(arrange(held).melds) > 2 else "medium"


def obvious_way(held: Cards) -> Arrangement:
    return _by_habit(held, _melds_in(held), _HABITS[0])


def _by_habit(held: Cards, melds: list[Cards], habit: _Habit) -> Arrangement:
    way = Arrangement((), held)
    for meld in sorted(melds, key=habit, reverse=True):
        if not meld - way.loose:
            way = Arrangement((*way.melds, meld), way.loose - meld)
    return way


def _melds_in(held: Cards) -> list[Cards]:
    cards = list(held)
    stretches = [cards[start:end] for start, end in combinations(range(len(cards) + 1), 2)]
    ranks = [[card for card in cards if card.rank == rank] for rank in range(13)]
    sets = [group for rank in ranks for size in (3, 4) for group in combinations(rank, size)]
    groups = (Cards.of(group) for group in (*stretches, *sets) if len(group) >= 3)
    return list(filter(is_meld, groups))

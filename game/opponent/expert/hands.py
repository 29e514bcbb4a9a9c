"""The hands that the other side could hold, each with its chance. They are listed if few."""

from functools import lru_cache
from itertools import combinations
from math import comb
from typing import NamedTuple

import numpy as np

from game.engine.position import Position
from game.engine.rules import HAND_SIZE
from game.opponent.batch.knowledge import LEVELS_THAT_ALWAYS_KNOCK, OPPONENTS, Knowledge
from game.opponent.batch.masks import Bools, Floats, Ints, has
from game.opponent.batch.solver import solve
from game.opponent.expert import sampler

MOST_LISTED, DRAWS = 2000, 1024
# This much weight goes to a player who might hold anything, so that no possible hand has none.
ANY_HAND = 0.01
_DRAWS_FOR_ANY_HAND = 32
# Nobody keeps gin, and a level that always knocks keeps no hand that allows it. The network learns
# that only in part, so this is added to the score of such a hand, and leaves it next to no chance.
_IF_IT_WOULD_HAVE_KNOCKED = -8


class Hands(NamedTuple):
    masks: Ints
    deadwood: Ints
    chances: Floats
    is_complete: bool
    """Whether no other hand is possible."""

    def among(self, which: Bools) -> "Hands":
        chances = self.chances[which] / self.chances[which].sum()
        return Hands(self.masks[which], self.deadwood[which], chances, self.is_complete)


def possible_hands(seat: Knowledge, terms: Floats) -> Hands:
    """For one seat, by the belief network's terms. A position always gives the same hands."""
    if seat.their_trail[0]:
        always_knocks = OPPONENTS[seat.against[0]] in LEVELS_THAT_ALWAYS_KNOCK
        would_knock = sampler.within(int(seat.knock_limit[0]) if always_knocks else 0)
        terms = terms + _IF_IT_WOULD_HAVE_KNOCKED * would_knock
    unseen, missing = np.flatnonzero(has(seat.unseen)), missing_cards(seat)
    if _are_few(len(unseen), missing):
        masks = seat.they_hold | (1 << unseen)[_choices(len(unseen), missing)].sum(axis=1)
        solved = solve(masks)
        [chances] = sampler.softmax(sampler.scores(terms, sampler.term_counts(masks[None], solved)))
        return Hands(masks, solved.deadwood, chances + ANY_HAND * (1 / len(masks) - chances), True)

    rng = np.random.default_rng(0)
    drawn = sampler.draw(seat, terms, DRAWS, rng)
    counts, [valid] = sampler.term_counts(drawn.hands, drawn.solved), drawn.is_as_planned
    [weights] = sampler.scores(terms, counts) - sampler.log_chance_of_drawing(seat, terms, counts)
    likely = sampler.softmax(weights[valid]) if valid.any() else weights[valid]
    begun = np.tile(seat.they_hold, (1, _DRAWS_FOR_ANY_HAND))
    [any_hands] = sampler.fill(begun, seat.unseen, np.zeros((1, 52), np.float32), rng)
    shares = [(1 - ANY_HAND) * likely, np.full(len(any_hands), ANY_HAND / len(any_hands))]
    chances = np.concatenate(shares, dtype=np.float32)
    return Hands(
        np.concatenate([drawn.hands[0, valid], any_hands]),
        np.concatenate([drawn.solved.deadwood[valid], solve(any_hands).deadwood]),
        chances / chances.sum(),
        is_complete=False,
    )


def are_hands_listed(position: Position) -> bool:
    known = position.public.seen_in_hand(position.seat.other)
    return _are_few(len(position.unseen), HAND_SIZE - len(known))


def _are_few(unseen: int, missing: int) -> bool:
    return comb(unseen, missing) <= MOST_LISTED


def missing_cards(seat: Knowledge) -> int:
    """How many of the other side's cards have not been seen."""
    return HAND_SIZE - int(seat.they_hold[0]).bit_count()


@lru_cache(maxsize=64)
def _choices(size: int, count: int) -> np.ndarray:
    return np.array(list(combinations(range(size), count)), np.int8)

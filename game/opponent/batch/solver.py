"""The engine's solver for many hands at once, with what the next card could bring.

A cost is 16 times the deadwood plus the number of loose cards, so one minimum finds both.
"""

from typing import NamedTuple

import numpy as np

from game.engine.melds import SUIT_COSTS
from game.opponent.batch.masks import (
    ACES,
    EVERY_CARD,
    POINTS,
    SUIT,
    Bools,
    Ints,
    completions,
    has,
    in_runs,
    ranks_held_thrice,
    starts_of,
    suits,
)

_CARD_COST = POINTS * 16 + 1
_NEVER = 4096
# What a rank can give to a set: nothing, all its cards, or (of four) all but one suit.
_SET_CHOICES: Ints = np.array([0, EVERY_CARD, *(~(SUIT << 13 * suit) for suit in range(4))])


def _suit_tables() -> tuple[Ints, Ints]:
    """For each holding in a suit: its cost, and the change in it from the best card to throw."""
    holdings = np.arange(SUIT + 1)
    cost = np.array(SUIT_COSTS)
    without = [np.where(holdings >> r & 1, cost[holdings ^ 1 << r], _NEVER) for r in range(13)]
    return cost, np.min(without, axis=0) - cost


SUIT_COST, SUIT_THROW = _suit_tables()


class Solved(NamedTuple):
    cost: Ints
    cost_after_throw: Ints
    outside_sets: Ints

    @property
    def deadwood(self) -> Ints:
        return self.cost >> 4

    @property
    def runs(self) -> Ints:
        return in_runs(self.outside_sets)

    @property
    def loose(self) -> Ints:
        return self.outside_sets & ~self.runs


def _outside_sets(hands: Ints) -> tuple[Ints, Ints]:
    """What each choice of sets leaves, in one flat list, and where each hand's choices start."""
    rest, undecided, starts = hands, ranks_held_thrice(hands), np.arange(len(hands))
    while undecided.any():
        rank = undecided & -undecided
        held = rest & rank * ACES
        branches = np.where(rank == 0, 1, np.where(held == rank * ACES, 6, 2))
        first = branches.cumsum() - branches
        parent = np.arange(len(rest)).repeat(branches)
        choice = np.arange(len(parent)) - first[parent]
        rest = rest[parent] ^ held[parent] & _SET_CHOICES[choice]
        undecided, starts = (undecided ^ rank)[parent], first[starts]
    return rest, starts


def solve(hands: Ints) -> Solved:
    if not len(hands):
        return Solved(hands, hands, hands)
    rest, starts = _outside_sets(hands)
    clubs, diamonds, hearts, spades = suits(rest)
    cost = SUIT_COST[clubs] + SUIT_COST[diamonds] + SUIT_COST[hearts] + SUIT_COST[spades]
    throw = np.minimum(
        np.minimum(SUIT_THROW[clubs], SUIT_THROW[diamonds]),
        np.minimum(SUIT_THROW[hearts], SUIT_THROW[spades]),
    )
    best = np.minimum.reduceat(cost << 52 | rest, starts)
    return Solved(best >> 52, np.minimum.reduceat(cost + throw, starts), best & EVERY_CARD)


def has_a_tie(hands: Ints) -> Bools:
    """Whether more than one arrangement leaves the least deadwood."""
    if not len(hands):
        return hands > 0
    rest, starts = _outside_sets(hands)
    deadwood = np.sum([SUIT_COST[suit] for suit in suits(rest)], axis=0) >> 4
    least = np.minimum.reduceat(deadwood, starts).repeat(np.diff(starts, append=len(rest)))
    return np.add.reduceat(deadwood == least, starts) > 1


def costs_after_draw(hands: Ints, solved: Solved, wanted: Ints) -> Ints:
    """For each hand and card: the cost after drawing it and throwing the best card.

    It is exact for the `wanted` cards. Only those that can meld need solving.
    """
    costs: Ints = np.minimum(solved.cost[:, None], solved.cost_after_throw[:, None] + _CARD_COST)
    owner, card = has(completions(hands) & wanted).nonzero()
    costs[owner, card] = solve(hands[owner] | 1 << card).cost_after_throw
    return costs


def uses_of_cards(hands: Ints) -> tuple[Bools, Bools]:
    """For each hand and card: whether it would meld and lower the deadwood, and give gin."""
    owner, card = has(completions(hands)).nonzero()
    with_card = solve(hands[owner] | 1 << card)
    wants, goes_gin = np.zeros((2, len(hands), 52), np.bool_)
    is_lower = with_card.cost_after_throw < solve(hands).cost[owner]
    wants[owner, card] = is_lower & (with_card.loose >> card & 1 == 0)
    goes_gin[owner, card] = with_card.cost_after_throw == 0
    return wants, goes_gin


class Throws(NamedTuple):
    """Cards that might be thrown, in one flat list. `owner` says from which hand."""

    owner: Ints
    card: Ints
    kept: Ints
    deadwood: Ints


def throws(hands: Ints, banned: Ints, within: int | Ints, may_undo: bool = True) -> Throws:
    """The throws that leave at most `within` more deadwood than the best one.

    Without `may_undo`, those that leave a whole meld's worth of extra loose cards are left out.
    """
    owner, card = has(hands & ~banned).nonzero()
    kept = hands[owner] ^ 1 << card
    cost = solve(kept).cost
    best, deadwood = np.minimum.reduceat(cost, starts_of(owner))[owner], cost >> 4
    most = (best >> 4) + np.broadcast_to(within, hands.shape)[owner]
    close = (deadwood <= most) & (may_undo | ((cost & 15) < (best & 15) + 3))
    return Throws(owner[close], card[close], kept[close], deadwood[close])

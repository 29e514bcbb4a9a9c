"""Finds the least deadwood of many hands at once. Tests check it against the engine's solver.

A "cost" packs two numbers as `deadwood << 4 | loose cards`, so that one minimum finds both.
"""

from typing import NamedTuple

import numpy as np

from game.engine.melds import SUIT_COSTS
from game.opponent.batch import masks
from game.opponent.batch.masks import ACES, CARD_POINTS, EVERY_CARD, SUIT, Bools, Ints, to_bools

_LOOSE_CARD_COST = CARD_POINTS * 16 + 1
_IMPOSSIBLE_COST = 4096
# The cards of one rank that may go into a set: none, all, or (of four) all but one suit.
_SET_CHOICES: Ints = np.array([0, EVERY_CARD, *(~(SUIT << 13 * suit) for suit in range(4))])


def _suit_tables() -> tuple[Ints, Ints]:
    """For each 13-bit holding in a suit, return its cost and the change from its best discard."""
    holdings = np.arange(SUIT + 1)
    cost = np.array(SUIT_COSTS)
    without = [
        np.where(holdings >> rank & 1, cost[holdings ^ 1 << rank], _IMPOSSIBLE_COST)
        for rank in range(13)
    ]
    return cost, np.min(without, axis=0) - cost


_COST, _DISCARD_CHANGE = _suit_tables()


class Solved(NamedTuple):
    """The cheapest arrangement of each hand."""

    cost: Ints
    cost_after_discard: Ints  # The least cost once any one card is removed.
    outside_sets: Ints  # The cards that are loose or in runs.

    @property
    def deadwood(self) -> Ints:
        return self.cost >> 4

    @property
    def loose_count(self) -> Ints:
        return self.cost & 15

    @property
    def runs(self) -> Ints:
        return masks.in_runs(self.outside_sets)

    @property
    def loose(self) -> Ints:
        return self.outside_sets & ~self.runs


def _remove_sets(hands: Ints) -> tuple[Ints, Ints]:
    """Return the cards left by every choice of sets, and the index of each hand's first choice."""
    rest = hands
    undecided = masks.ranks_with_sets(hands)
    starts = np.arange(len(hands))
    while undecided.any():  # Each pass branches on the lowest undecided rank of every hand.
        rank = undecided & -undecided
        held = rest & rank * ACES
        branches = np.where(rank == 0, 1, np.where(held == rank * ACES, 6, 2))
        first = branches.cumsum() - branches
        parent = np.arange(len(rest)).repeat(branches)
        choice = np.arange(len(parent)) - first[parent]
        rest = rest[parent] ^ held[parent] & _SET_CHOICES[choice]
        undecided = (undecided ^ rank)[parent]
        starts = first[starts]
    return rest, starts


def solve(hands: Ints) -> Solved:
    if not len(hands):
        return Solved(hands, hands, hands)
    rest, starts = _remove_sets(hands)
    clubs, diamonds, hearts, spades = masks.split_suits(rest)
    cost = _COST[clubs] + _COST[diamonds] + _COST[hearts] + _COST[spades]
    change = np.minimum(
        np.minimum(_DISCARD_CHANGE[clubs], _DISCARD_CHANGE[diamonds]),
        np.minimum(_DISCARD_CHANGE[hearts], _DISCARD_CHANGE[spades]),
    )
    best = np.minimum.reduceat(cost << 52 | rest, starts)
    return Solved(best >> 52, np.minimum.reduceat(cost + change, starts), best & EVERY_CARD)


def has_tied_arrangements(hands: Ints) -> Bools:
    if not len(hands):
        return hands > 0
    rest, starts = _remove_sets(hands)
    deadwood = np.sum([_COST[suit] for suit in masks.split_suits(rest)], axis=0) >> 4
    least = np.minimum.reduceat(deadwood, starts).repeat(np.diff(starts, append=len(rest)))
    return np.add.reduceat(deadwood == least, starts) > 1


def costs_after_draw(hands: Ints, solved: Solved, drawable: Ints) -> Ints:
    """Return (batch, 52) costs after drawing each card and then making the best discard.

    Cards outside the `drawable` masks are treated as if they could not meld, which saves time.
    """
    kept_loose = solved.cost_after_discard[:, None] + _LOOSE_CARD_COST
    costs: Ints = np.minimum(solved.cost[:, None], kept_loose)
    row, card = to_bools(masks.completions(hands) & drawable).nonzero()
    costs[row, card] = solve(hands[row] | 1 << card).cost_after_discard
    return costs


def useful_cards(hands: Ints) -> tuple[Bools, Bools]:
    """Return two (batch, 52) arrays: cards that would meld and lower the cost, and gin cards."""
    row, card = to_bools(masks.completions(hands)).nonzero()
    with_card = solve(hands[row] | 1 << card)
    wants, goes_gin = np.zeros((2, len(hands), 52), np.bool_)
    is_lower = with_card.cost_after_discard < solve(hands).cost[row]
    wants[row, card] = is_lower & (with_card.loose >> card & 1 == 0)
    goes_gin[row, card] = with_card.cost_after_discard == 0
    return wants, goes_gin


class Discards(NamedTuple):
    """Possible discards from a batch of hands, as one flat list."""

    batch_index: Ints  # The hand that the discard comes from.
    card: Ints  # The card's index.
    kept: Ints
    deadwood: Ints


def best_discards(
    hands: Ints, banned: Ints, tolerance: int | Ints, may_break_melds: bool = True
) -> Discards:
    """Return the discards that leave at most `tolerance` more deadwood than each hand's best."""
    row, card = to_bools(hands & ~banned).nonzero()
    kept = hands[row] ^ 1 << card
    cost = solve(kept).cost
    best = np.minimum.reduceat(cost, masks.group_starts(row))[row]
    deadwood = cost >> 4
    is_close = deadwood <= (best >> 4) + np.broadcast_to(tolerance, hands.shape)[row]
    if not may_break_melds:  # A broken meld shows as three more loose cards.
        is_close &= (cost & 15) < (best & 15) + 3
    return masks.select(Discards(row, card, kept, deadwood), is_close)

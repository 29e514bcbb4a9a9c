"""Scores many knocks at once. Tests check it against the engine's scoring."""

from enum import IntEnum
from typing import NamedTuple

import numpy as np

from game.engine.cards import Cards
from game.engine.melds import arrange, is_set
from game.opponent.batch.masks import Bools, Ints, extensions, to_bools
from game.opponent.batch.solver import has_tied_arrangements, solve


class Ending(IntEnum):
    """How a hand ends for one player. The opponent's ending has the value 6 minus this one's."""

    WIN_BY_GIN = 0
    WIN_BY_KNOCK = 1
    WIN_BY_UNDERCUT = 2
    DEAD = 3
    LOSS_BY_UNDERCUT = 4
    LOSS_BY_KNOCK = 5
    LOSS_BY_GIN = 6


class Results(NamedTuple):
    """How some hands ended for one player. The points are negative for a loss."""

    points: Ints
    endings: Ints

    def for_opponent(self, where: Bools | bool = True) -> "Results":
        """Return the results from the other player's side, in the rows that `where` picks."""
        endings = np.where(where, Ending.LOSS_BY_GIN - self.endings, self.endings)
        return Results(np.where(where, -self.points, self.points), endings)


def settle(knockers: Ints, defenders: Ints, gin_bonus: Ints, undercut_bonus: Ints) -> Results:
    """Return the knockers' results, given the cards of both sides."""
    runs, sets = open_melds(knockers)
    left = deadwood_after_lay_offs(runs, sets, defenders, solve(defenders).deadwood)
    return score_deadwood(solve(knockers).deadwood, left, gin_bonus, undercut_bonus)


def score_deadwood(knocker: Ints, defender: Ints, gin_bonus: Ints, undercut_bonus: Ints) -> Results:
    """Return the knockers' results, given each side's deadwood after lay-offs."""
    lead = defender - knocker
    bonus = np.where(knocker == 0, gin_bonus, -undercut_bonus * (lead <= 0))
    unless_gin = np.where(lead > 0, Ending.WIN_BY_KNOCK, Ending.LOSS_BY_UNDERCUT)
    return Results(lead + bonus, np.where(knocker == 0, Ending.WIN_BY_GIN, unless_gin))


def open_melds(knockers: Ints) -> tuple[Ints, Ints]:
    """Return the runs and the sets on which the defender may lay off. A gin hand has none."""
    solved = solve(knockers)
    runs, sets = solved.runs, knockers & ~solved.outside_sets
    # Where arrangements tie, ask the engine, which lays down the one least open to lay-offs.
    for row in np.flatnonzero(has_tied_arrangements(knockers)):
        melds = arrange(Cards(int(knockers[row]))).melds
        runs[row] = sum(meld.mask for meld in melds if not is_set(meld))
        sets[row] = sum(meld.mask for meld in melds if is_set(meld))
    is_open = solved.deadwood > 0
    return runs * is_open, sets * is_open


def deadwood_after_lay_offs(runs: Ints, sets: Ints, defenders: Ints, deadwood: Ints) -> Ints:
    """Return each defender's least deadwood. `deadwood` is the figure with nothing laid off."""
    least = deadwood.copy()
    rows = np.arange(len(defenders))
    kept = untried = defenders
    branches = [(rows[:0], kept[:0])]
    while len(rows):  # Each pass lays off one more card, branching on every card that fits.
        on_runs, on_sets = extensions(runs, sets)
        fitting = (on_runs | on_sets) & untried
        [able] = fitting.nonzero()
        among_able, card_index = to_bools(fitting[able]).nonzero()
        parent, card = able[among_able], 1 << card_index
        rows, sets, kept = rows[parent], sets[parent], kept[parent] ^ card
        runs = runs[parent] | on_runs[parent] & card
        # Cards that fit are laid off lowest first, so that no branch is visited twice. That order
        # can miss a chain of three or more lay-offs on a run, but such cards meld by themselves.
        untried = untried[parent] & ~(card | fitting[parent] & card - 1)
        branches.append((rows, kept))
    rows, kept = map(np.concatenate, zip(*branches, strict=True))
    np.minimum.at(least, rows, solve(kept).deadwood)
    return least

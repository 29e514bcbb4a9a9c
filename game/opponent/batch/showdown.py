"""The engine's scoring of a knock, for many showdowns at once."""

from enum import IntEnum
from typing import NamedTuple

import numpy as np

from game.engine.cards import Cards
from game.engine.melds import arrange, is_set
from game.opponent.batch.masks import Bools, Ints, extensions, has
from game.opponent.batch.solver import has_a_tie, solve


class Ending(IntEnum):
    """How a hand ends, for one seat. The other seat's ending is the one opposite in this list."""

    WIN_BY_GIN = 0
    WIN_BY_KNOCK = 1
    WIN_BY_UNDERCUT = 2
    DEAD = 3
    LOSS_BY_UNDERCUT = 4
    LOSS_BY_KNOCK = 5
    LOSS_BY_GIN = 6


class Results(NamedTuple):
    """How hands ended for one side. Its points are negative where it lost."""

    points: Ints
    endings: Ints

    def for_other_side(self, where: Bools | bool = True) -> "Results":
        endings = np.where(where, Ending.LOSS_BY_GIN - self.endings, self.endings)
        return Results(np.where(where, -self.points, self.points), endings)


def settle(knockers: Ints, defenders: Ints, gin_bonus: Ints, undercut_bonus: Ints) -> Results:
    """The results are the knockers'."""
    runs, sets = open_melds(knockers)
    left = after_lay_offs(runs, sets, defenders, solve(defenders).deadwood)
    return results_of(solve(knockers).deadwood, left, gin_bonus, undercut_bonus)


def results_of(knockers: Ints, defenders: Ints, gin_bonus: Ints, undercut_bonus: Ints) -> Results:
    """From the deadwood that each side is left with."""
    lead, is_gin = defenders - knockers, knockers == 0
    bonus = np.where(is_gin, gin_bonus, -undercut_bonus * (lead <= 0))
    knocked = np.where(lead > 0, Ending.WIN_BY_KNOCK, Ending.LOSS_BY_UNDERCUT)
    return Results(lead + bonus, np.where(is_gin, Ending.WIN_BY_GIN, knocked))


def open_melds(knockers: Ints) -> tuple[Ints, Ints]:
    """The cards in the runs, and in the sets, that can be laid off on. Gin has none."""
    solved = solve(knockers)
    runs, sets = solved.runs, knockers & ~solved.outside_sets
    # Of equally cheap arrangements, the engine lays down the one that is least open.
    for at in np.flatnonzero(has_a_tie(knockers)):
        melds = arrange(Cards(int(knockers[at]))).melds
        runs[at] = sum(meld.mask for meld in melds if not is_set(meld))
        sets[at] = sum(meld.mask for meld in melds if is_set(meld))
    is_open = solved.deadwood > 0
    return runs * is_open, sets * is_open


def after_lay_offs(runs: Ints, sets: Ints, defenders: Ints, deadwood: Ints) -> Ints:
    """The least deadwood of each defender, given what it is with nothing laid off."""
    least, owner, kept = deadwood.copy(), np.arange(len(defenders)), defenders
    ways, untried = [(owner[:0], kept[:0])], defenders
    while len(owner):  # Each round lays off one more card, in every way that it can.
        on_runs, on_sets = extensions(runs, sets)
        [able] = (fitting := (on_runs | on_sets) & untried).nonzero()
        row, card = has(fitting[able]).nonzero()
        way, card = able[row], 1 << card
        owner, sets, kept = owner[way], sets[way], kept[way] ^ card
        runs = runs[way] | on_runs[way] & card
        # A lower card that fits too is laid off first or never, so no set of cards comes twice.
        # If it goes on a set and so breaks a chain, that chain is a run in the defender's own hand.
        untried = untried[way] & ~(card | fitting[way] & card - 1)
        ways.append((owner, kept))
    owner, kept = map(np.concatenate, zip(*ways, strict=True))
    np.minimum.at(least, owner, solve(kept).deadwood)
    return least

"""Plays a hand on from a throw many times over, with the expert in both seats."""

from copy import copy

import numpy as np

from game.lab.training.seating import AllAtOnce
from game.lab.training.simulator import Results
from game.opponent.batch.masks import has
from game.opponent.expert import outlook


def play_outs(expert, tables, rows, cards, knocks, other_hands, seed):
    """What each throw is worth, in the points that costs are counted in.

    `other_hands` has a row of hands for each throw, and each is played out once. The seed shuffles
    the stock, so that two throws can meet the same cards.
    """
    copies = other_hands.shape[1]
    fork, rows = copy(tables), rows.repeat(copies)
    fork.sides = [side.select(rows) for side in tables.sides]
    fork.live, fork.takes, fork.draws, fork.log = np.arange(len(rows)), tables.takes[rows], [], []
    fork.results = Results(*(column[rows] for column in tables.results))
    mine, theirs = fork.mover_and_other
    theirs.held[:] = other_hands.ravel()
    # The simulator deals the stock from the end of each deck.
    keys = np.random.default_rng(seed).random((len(rows), 52))
    fork.decks = (keys + has(mine.unseen & ~theirs.held)).argsort(axis=1)

    fork.throw(fork.live, cards.repeat(copies), knocks.repeat(copies))
    fork.turn += 1
    results = fork.play([AllAtOnce(expert)] * 2).for_other_side(tables.turn % 2 == 1)
    stakes = expert.stakes(mine)
    worth = stakes.in_points(outlook.certain(*results, stakes)[:, outlook.WORTH])
    return worth.reshape(-1, copies).mean(axis=1)


def gain_over(expert, tables, rows, throw, other_throw, copies):
    """How much more one throw is worth than another, against the hand that is really held."""
    hands = tables.mover_and_other[1].held[rows, None].repeat(copies, axis=1)
    first, second = (
        play_outs(expert, tables, rows, *each, hands, tables.turn) for each in (throw, other_throw)
    )
    return (first - second).tolist()

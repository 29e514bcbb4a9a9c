"""What the value network says of a move, as one row of numbers: an outlook.

Its columns are the worth (see stakes.py), the points, and the chance of each ending.
"""

from enum import IntEnum

import numpy as np

from game.opponent.batch.masks import Bools, Floats, Ints
from game.opponent.expert.stakes import Stakes


class Ending(IntEnum):
    """How a hand ends, for one seat. The other seat's ending is the one opposite in this list."""

    WIN_BY_GIN = 0
    WIN_BY_KNOCK = 1
    WIN_BY_UNDERCUT = 2
    DEAD = 3
    LOSS_BY_UNDERCUT = 4
    LOSS_BY_KNOCK = 5
    LOSS_BY_GIN = 6


WORTH, POINTS, ENDINGS = 0, 1, slice(2, 2 + len(Ending))
WIDTH = ENDINGS.stop
# Points are counted in this unit, so that they are about as large as the other columns.
POINTS_UNIT = 40
_SIGNS = np.sign(Ending.DEAD - np.arange(len(Ending))).astype(np.float32)


def for_other_seat(endings: Ints) -> Ints:
    return Ending.LOSS_BY_GIN - endings


def certain(points: Ints, endings: Ints, stakes: Stakes) -> Floats:
    """The outlooks of hands that are over."""
    # With no bonus a hand can be won by 0 points, and that still decides a game of one hand.
    decisive = np.where(points == 0, np.sign(Ending.DEAD - endings), points)
    worth = stakes.worth(decisive)
    chances = np.eye(len(Ending))[endings]
    return np.column_stack([worth, points / POINTS_UNIT, chances]).astype(np.float32)


def trust_endings(rows: Floats, decides_game: Bools) -> None:
    """Where any win takes the game, the endings give a second estimate of the worth.

    It is the finer one near certainty, where the first can overshoot, so there it counts for more.
    """
    by_endings = rows[:, ENDINGS] @ _SIGNS
    rows[:, WORTH] += decides_game * by_endings**2 * (by_endings - rows[:, WORTH])

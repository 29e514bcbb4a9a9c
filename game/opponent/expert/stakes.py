"""What a hand's points are worth at the present score. This is how the expert plays to win."""

import numpy as np

from game.opponent.batch.masks import Floats, Ints

_POINTS_A_WIN = 25
_STEEPNESS = 1.36
_TYPICAL_SWING = 40
_SAMPLES = np.array([1, 8, 16, 26, 34, 45, 65])


def worth(points: Ints, need: Ints, they_need: Ints) -> Floats:
    """The change in the chance of winning the game, with a typical swing scaled to about 1.

    In a game of one hand that is 1 for any win and -1 for any loss.
    """

    def chance_after(points: Ints | int) -> Floats:
        return _chance(need - np.maximum(points, 0), they_need + np.minimum(points, 0))

    scale = (chance_after(_TYPICAL_SWING) - chance_after(-_TYPICAL_SWING)) / 2
    scaled: Floats = np.clip((chance_after(points) - chance_after(0)) / scale, -4, 4)
    return scaled.astype(np.float32)


def curve(need: Ints, they_need: Ints) -> Floats:
    """The worth of some wins and losses: all that the network is told about the score."""
    return worth(np.concatenate([_SAMPLES, -_SAMPLES]), need[:, None], they_need[:, None])


def _chance(need: Ints, they_need: Ints) -> Floats:
    """A race between equals, in the number of hands that each must still win."""
    mine, theirs = (1 + np.maximum(left, 0) / _POINTS_A_WIN for left in (need, they_need))
    race = 1 / (1 + np.exp(_STEEPNESS * (mine - theirs) / np.sqrt(mine + theirs)))
    return np.where(need <= 0, 1, np.where(they_need <= 0, 0, race))

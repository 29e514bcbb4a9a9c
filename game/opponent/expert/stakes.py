"""What a hand's points are worth at the present score. This is how the expert plays to win.

A game is a race. For each opponent, training learns how hard each stretch of the points to go is
for each side, and those figures give the chance of winning from any score.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from game.engine.rules import MAX_TARGET
from game.opponent.batch.masks import Bools, Floats, Ints

# A hand won or lost by this much is the rate of exchange between win chances and points.
TYPICAL_HAND = 20

_POINTS_A_WIN = 25
_TYPICAL_SWING = 40
_SAMPLES = np.array([1, 8, 16, 26, 34, 45, 65])
_ASKED = np.array([0, _TYPICAL_SWING, -_TYPICAL_SWING, *_SAMPLES, *-_SAMPLES])[:, None]
# Where a game is all but decided, a freak result has a huge worth, which would swamp the others.
MOST_WORTH_IN_TRAINING = 4
_ENDS = np.array([1, 12, 25, 40, 65, 100, 200, MAX_TARGET])
_TO_GO = np.arange(MAX_TARGET + 1)[:, None]
# By the points to go: a 1 for the last hand, then how much of each stretch is left, in wins.
STRETCHES = np.hstack([_TO_GO**0, (_TO_GO - _ENDS[:-1]).clip(0, np.diff(_ENDS)) / _POINTS_A_WIN])


class Stakes(NamedTuple):
    """One entry a seat. The last axis of any `points` or `worths` is that of the seats."""

    efforts: Floats
    """By opponent, side and points to go. All the seats share it, and the next field too."""
    most_worth: float
    is_one_hand: Ints
    against: Ints
    need: Ints
    they_need: Ints
    chance: Floats
    """Of winning the game, before this hand."""
    swing: Floats
    """The change in that chance that has a worth of 1."""
    curve: Floats
    """The worth of some wins and losses: all that the network is told about the score."""

    @classmethod
    def of(cls, race: Floats, against: Ints, need: Ints, they_need: Ints) -> Stakes:
        efforts = race @ STRETCHES.T
        chances = _chance_after(_ASKED, efforts, against, need, they_need)
        now, swing = chances[0], (chances[1] - chances[2]) / 2
        curve = _worth(chances[3:], now, swing, MOST_WORTH_IN_TRAINING).T
        return cls(efforts, np.inf, 0 * need, against, need, they_need, now, swing, curve)

    def select(self, which: Ints | Bools | slice) -> Stakes:
        return Stakes._make([self.efforts, self.most_worth, *(field[which] for field in self[2:])])

    def worth(self, points: Ints) -> Floats:
        """The change in the chance of winning the game, with a typical swing scaled to about 1.

        In a game of one hand, any win is worth 2 more than any loss.
        """
        after = _chance_after(points, self.efforts, self.against, self.need, self.they_need)
        return _worth(after, self.chance, self.swing, self.most_worth)

    def deciding(self, points: Ints, signs: Ints) -> Ints:
        """With no bonus a hand can be won by 0 points, which still decides a game of one hand."""
        return np.where(points == 0, signs * self.is_one_hand, points)

    def win_chance(self, worths: Floats) -> Floats:
        return (self.chance + worths * self.swing).clip(0, 1)

    def in_points(self, worths: Floats) -> Floats:
        """A difference in worth as points: turning a typical loss into a win is twice its size.

        In a game of one hand, a point is therefore two and a half wins in a hundred.
        """
        won, lost = self.worth(np.array([[TYPICAL_HAND], [-TYPICAL_HAND]]))
        points: Floats = worths * 2 * TYPICAL_HAND / (won - lost)
        return points


def luck_to_come(need: Ints, they_need: Ints) -> Floats:
    """How far chance can still move the race. It grows as the root of the hands that are left."""
    spread: Floats = np.sqrt(2 + (need + they_need) / _POINTS_A_WIN)
    return spread


def _worth(after: Floats, before: Floats, swing: Floats, most: float) -> Floats:
    scaled = np.maximum((after - before) / swing, -most)
    worth: Floats = np.minimum(scaled, most, dtype=np.float32)
    return worth


def _chance_after(
    points: Ints, efforts: Floats, against: Ints, need: Ints, they_need: Ints
) -> Floats:
    need = np.maximum(need - np.maximum(points, 0), 0)
    they_need = np.maximum(they_need + np.minimum(points, 0), 0)
    behind = efforts[against, 0, need] - efforts[against, 1, they_need]
    race = 1 / (1 + np.exp(behind / luck_to_come(need, they_need)))
    return np.where(need == 0, 1, np.where(they_need == 0, 0, race))

"""Turns the results of a hand into utility, which is what the expert maximises.

Utility is the change in the probability of winning the whole game, scaled so that a 40-point win is
worth about 1. It comes from `WinModel`, which gives that probability at any score.

Each move is summed up by a "value vector": its expected utility, its expected points and some
probabilities. All are means over one distribution of results, so they cannot contradict each other.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from game.engine.rules import MAX_TARGET
from game.opponent.batch.masks import Floats, Ints
from game.opponent.batch.observations import Observations
from game.opponent.batch.showdown import Ending, Results

# The columns of a value vector. It holds the probabilities that this hand does NOT win or lose the
# game, because those are exactly 0 when the opposite is certain, whereas a sum to 1 gets rounded.
UTILITY, POINTS, GAME_NOT_WON, GAME_NOT_LOST = range(4)
ENDINGS = slice(4, 4 + len(Ending))  # The probability of each `Ending`.
_ONE_HOT_ENDINGS = np.eye(len(Ending), dtype=np.float32)

# The value network predicts a distribution over "outcomes". Each is an ending, with a margin
# between the players' deadwoods. A real margin is split between the two nearest listed ones.
_WIDE_MARGINS = [3, 6, 9, 13, 17, 22, 28, 36, 48, 75]
_WIN_MARGINS = [[0, *_WIDE_MARGINS], [1, *_WIDE_MARGINS], [0, 3, 10]]
_MARGINS = [*_WIN_MARGINS, [0], *reversed(_WIN_MARGINS)]
OUTCOME_MARGINS: Ints = np.concatenate(_MARGINS)
OUTCOME_ENDINGS: Ints = np.repeat(list(Ending), list(map(len, _MARGINS)))
OUTCOME_COUNT = len(OUTCOME_MARGINS)

# Winning or losing a hand by this many points sets the exchange rate from utility to points.
TYPICAL_HAND_POINTS = 20
# When a game is nearly decided, a freak result has a huge utility that would swamp the others.
MAX_UTILITY_IN_TRAINING = 4
_POINTS_PER_WIN = 25
# `WinModel.at` tries these net points: 0 for its `chance`, ±40 for `unit`, the rest for `curve`.
_CURVE_POINTS = np.array([1, 8, 16, 26, 34, 45, 65])
_PROBE_POINTS = np.array([0, 40, -40, *_CURVE_POINTS, *-_CURVE_POINTS])[:, None]
_KNOTS = np.array([1, 12, 25, 40, 65, 100, 200, MAX_TARGET])
_TO_GO = np.arange(MAX_TARGET + 1)[:, None]
# A piecewise-linear basis, with a row for each number of points to go: a constant, and then how
# much of the range between each two knots is still to be scored, measured in hands won.
TO_GO_BASIS = np.hstack(
    [np.ones_like(_TO_GO), (_TO_GO - _KNOTS[:-1]).clip(0, np.diff(_KNOTS)) / _POINTS_PER_WIN]
)


class WinModel(NamedTuple):
    """A logistic model of winning the game, set up at the current scores of a batch of players.

    Training learns how hard it is for each side to score its points to go, against each kind of
    opponent. The logit of winning is the difference, divided by `logit_scale`. In the methods, the
    last axis of `points` and `utility` is the batch.
    """

    difficulty: Floats  # (opponent kind, side, points to go). The whole batch shares this.
    max_utility: float
    is_one_hand: Ints
    opponent_kind: Ints
    to_go: Ints
    opponent_to_go: Ints
    chance: Floats  # The probability of winning the game, before this hand.
    unit: Floats  # The change in that probability that has a utility of 1.
    curve: Floats  # Utilities of some wins and losses, which tell the value network the score.

    @classmethod
    def at(cls, parameters: Floats, kind: Ints, to_go: Ints, opponent_to_go: Ints) -> WinModel:
        difficulty = parameters @ TO_GO_BASIS.T
        chances = _chance_after(_PROBE_POINTS, difficulty, kind, to_go, opponent_to_go)
        now = chances[0]
        unit = (chances[1] - chances[2]) / 2
        curve = _scaled_change(chances[3:], now, unit, MAX_UTILITY_IN_TRAINING).T
        return cls(difficulty, np.inf, 0 * to_go, kind, to_go, opponent_to_go, now, unit, curve)

    def select(self, rows: Ints | slice) -> WinModel:
        return WinModel._make([*self[:2], *(array[rows] for array in self[2:])])

    def utility(self, points: Ints) -> Floats:
        """Return the utility of net points. In a one-hand game, a win's is 2 more than a loss's."""
        scores = self.to_go, self.opponent_to_go
        after = _chance_after(points, self.difficulty, self.opponent_kind, *scores)
        return _scaled_change(after, self.chance, self.unit, self.max_utility)

    def win_chance(self, utility: Floats) -> Floats:
        return (self.chance + utility * self.unit).clip(0, 1)

    def in_points(self, utility: Floats) -> Floats:
        """Convert a gap in utility to points. In a one-hand game, a win is 40 above a loss."""
        won, lost = self.utility(np.array([[TYPICAL_HAND_POINTS], [-TYPICAL_HAND_POINTS]]))
        points: Floats = utility * 2 * TYPICAL_HAND_POINTS / (won - lost)
        return points

    def values(self, results: Results) -> Floats:
        """Return the value vectors of known results, as a new last axis."""
        points, endings = results
        # Without bonuses a hand can be won by 0 points, which still decides a one-hand game.
        deciding = np.where(points == 0, np.sign(Ending.DEAD - endings) * self.is_one_hand, points)
        values = np.empty((*points.shape, ENDINGS.stop), np.float32)
        values[..., UTILITY] = self.utility(deciding)
        values[..., POINTS] = points
        values[..., GAME_NOT_WON] = deciding < self.to_go
        values[..., GAME_NOT_LOST] = -deciding < self.opponent_to_go
        values[..., ENDINGS] = _ONE_HOT_ENDINGS[endings]
        return values

    def outcome_values(self, obs: Observations) -> Floats:
        """Return (batch, OUTCOME_COUNT, columns): the value vector of each possible outcome."""
        endings = OUTCOME_ENDINGS[:, None]
        points = np.sign(Ending.DEAD - endings) * (OUTCOME_MARGINS[:, None] + bonuses(endings, obs))
        return np.ascontiguousarray(self.values(Results(points, endings)).swapaxes(0, 1))


def logit_scale(to_go: Ints, opponent_to_go: Ints) -> Floats:
    """Return the win logit's divisor. Like luck, it grows as the square root of the hands left."""
    scale: Floats = np.sqrt(2 + (to_go + opponent_to_go) / _POINTS_PER_WIN)
    return scale


def bonuses(endings: Ints, obs: Observations) -> Ints:
    """Return the gin or undercut bonus that the winner gets for each ending."""
    as_win = np.minimum(endings, Ending.LOSS_BY_GIN - endings)
    is_gin, is_undercut = as_win == Ending.WIN_BY_GIN, as_win == Ending.WIN_BY_UNDERCUT
    bonus: Ints = is_gin * obs.gin_bonus + is_undercut * obs.undercut_bonus
    return bonus


def expected_values(chances: Floats, values: Floats) -> Floats:
    """Average (batch, results, columns) value vectors under (batch, results) probabilities."""
    expected: Floats = (chances[:, None] @ values)[:, 0]
    return expected


def _scaled_change(after: Floats, before: Floats, unit: Floats, limit: float) -> Floats:
    scaled = np.maximum((after - before) / unit, -limit)
    clipped: Floats = np.minimum(scaled, limit, dtype=np.float32)
    return clipped


def _chance_after(
    points: Ints, difficulty: Floats, kind: Ints, to_go: Ints, opponent_to_go: Ints
) -> Floats:
    """Return the probability of winning the game after a hand with these net points."""
    to_go = np.maximum(to_go - np.maximum(points, 0), 0)
    opponent_to_go = np.maximum(opponent_to_go + np.minimum(points, 0), 0)
    behind = difficulty[kind, 0, to_go] - difficulty[kind, 1, opponent_to_go]
    chance = 1 / (1 + np.exp(behind / logit_scale(to_go, opponent_to_go)))
    return np.where(to_go == 0, 1, np.where(opponent_to_go == 0, 0, chance))

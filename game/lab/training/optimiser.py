"""Gradient descent. The networks are small enough to need no framework."""

import numpy as np

from game.opponent.batch.masks import Floats
from game.opponent.expert.network import Network

_STEPS_A_SPREAD, _STEPS_A_BASIS = 4, 64
# The average that plays reaches back over about this share of the steps so far.
_AVERAGED_SHARE = 0.12
# Plain Adam stays under this. Just after the axes turn, a step could be hundreds of times larger.
_LARGEST_STEP = 3
# The first steps are small, since the axes are not yet known.
_STEPS_TO_WARM_UP = 200


def gradients(network: Network, layers: list[Floats], error: Floats) -> Network:
    """Back-propagation. `error` is the gradient of the loss at the outputs."""
    found: Network = []
    for depth in reversed(range(len(layers) - 1)):
        found = [layers[depth].T @ error, error.sum(axis=0), *found]
        if depth:
            error = error @ network[2 * depth].T
            error *= layers[depth] > 0
    return found


class Optimiser:
    """Changes `network` step by step, and keeps its running `average`, which is less noisy."""

    def __init__(self, network: Network) -> None:
        self.network, self.average = network, [array.copy() for array in network]
        self.steps = 0
        self._layers = [_RotatedAdam(len(each) + 1, each.shape[1]) for each in network[::2]]

    def step(self, layers: list[Floats], error: Floats, rate: float) -> None:
        found = gradients(self.network, layers, error)
        rate *= min(1, (self.steps + 1) / _STEPS_TO_WARM_UP)
        for depth, adam in enumerate(self._layers):
            change = rate * adam.direction(np.vstack(found[2 * depth : 2 * depth + 2]), self.steps)
            self.network[2 * depth] -= change[:-1]
            self.network[2 * depth + 1] -= change[-1]
        self.steps += 1
        for average, array in zip(self.average, self.network, strict=True):
            average += (array - average) / (1 + _AVERAGED_SHARE * self.steps)


class _RotatedAdam:
    """Adam along the principal axes of one layer's gradients, a method known as SOAP.

    The features overlap heavily, and plain Adam is slow to learn the small differences among them.
    """

    def __init__(self, rows: int, columns: int) -> None:
        self.mean, self.square = np.zeros((2, rows, columns), np.float32)
        self.spreads = [np.zeros((size, size), np.float32) for size in (rows, columns)]
        self.left, self.right = (np.eye(size, dtype=np.float32) for size in (rows, columns))

    def direction(self, slope: Floats, steps: int) -> Floats:
        # The tiny offset keeps unused weights out of denormal numbers, which are very slow.
        slope += 1e-10
        if steps % _STEPS_A_SPREAD == 0:
            for spread, side in zip(self.spreads, (slope, slope.T), strict=True):
                spread += 0.02 * (side @ side.T - spread)
        if steps % _STEPS_A_BASIS == 0 or steps in (4, 8, 16, 32):
            mean = self.left @ self.mean @ self.right.T
            self.left, self.right = (np.linalg.eigh(spread)[1] for spread in self.spreads)
            self.mean = self.left.T @ mean @ self.right
        slope = self.left.T @ slope @ self.right
        self.mean += 0.1 * (slope - self.mean)
        self.square += max(0.01, 1 / (steps + 1)) * (slope * slope - self.square)
        step = (self.mean / (np.sqrt(self.square) + 1e-7)).clip(-_LARGEST_STEP, _LARGEST_STEP)
        return np.asarray(self.left @ step @ self.right.T, np.float32)

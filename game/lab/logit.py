"""A conditional logit model, with L2 regularisation and a lower bound on the weights."""

from array import array
from collections.abc import Hashable, Mapping, Sequence
from typing import Generic, TypeVar

import numpy as np

Name = TypeVar("Name", bound=Hashable)

_L2_PENALTY = 0.3
_MAX_NEWTON_STEPS = 40


class ConditionalLogit(Generic[Name]):
    """Collects choices, each among options that are described by the same named features."""

    def __init__(self) -> None:
        self.names: list[Name] = []
        self._values, self._offsets, self._scales = array("f"), array("f"), array("f")
        self._starts: list[int] = []  # The row of each choice's first option.

    def add(
        self,
        options: Sequence[Mapping[Name, float]],
        scales: Sequence[float] = (1,),
        offsets: Sequence[float] = (),
    ) -> None:
        """Record one choice, with the chosen option first. A missing feature is 0.

        Each feature is multiplied by each of `scales`, and gets a weight for each. `offsets` are
        fixed amounts that are added to the options' logits.
        """
        self.names = self.names or list(max(options, key=len))
        self._starts.append(len(self._offsets))
        self._offsets.extend(offsets or [0] * len(options))
        for option in options:
            self._values.extend([option.get(name, 0) for name in self.names])
            self._scales.extend(scales)

    def fit(self, min_weight: float = 0, label: str = "fit") -> dict[Name, list[float]]:
        """Return weights of at least `min_weight` by Newton's method, and print their accuracy."""
        count = len(self._offsets)
        starts = np.array(self._starts)
        values = np.array(self._values).reshape(count, -1, 1)
        rows = (values * np.array(self._scales).reshape(count, 1, -1)).reshape(count, -1)
        choice = np.repeat(np.arange(len(starts)), np.diff(starts, append=count))
        # Only differences within a choice matter, so every option is measured from the chosen one.
        rows -= rows[starts][choice]
        offsets = np.array(self._offsets) - np.array(self._offsets)[starts][choice]

        def loss_and_chances(weights: np.ndarray) -> tuple[float, np.ndarray]:
            odds = np.exp(np.minimum(rows @ weights.astype(np.float32) + offsets, 80, dtype=float))
            totals = np.add.reduceat(odds, starts)
            loss = np.log(totals).sum() + _L2_PENALTY * weights @ weights / 2
            return loss, (odds / totals[choice]).astype(np.float32)

        weights = np.zeros(rows.shape[1])
        loss, chances = loss_and_chances(weights)
        for _ in range(_MAX_NEWTON_STEPS):
            weighted = rows * chances[:, None]
            means = np.add.reduceat(weighted, starts)
            gradient = means.sum(axis=0, dtype=float) + _L2_PENALTY * weights
            hessian = weighted.T @ rows - means.T @ means + _L2_PENALTY * np.eye(len(weights))
            step = _bounded_step(hessian, gradient, min_weight - weights)
            while (trial := loss_and_chances(weights + step))[0] > loss and step.any():
                step = np.round(step / 2, 6) * (np.abs(step) > 1e-5)
            weights += step
            previous_loss = loss
            loss, chances = trial
            if previous_loss - loss < 0.1:
                break
        accuracy = np.mean(chances[starts] >= np.maximum.reduceat(chances, starts))
        print(f"{label}: {accuracy:.1%} predicted, log loss {loss / len(starts):.3f}")
        # Adding 0.0 turns -0.0 into 0.0.
        rounded = (weights.round(3) + 0.0).reshape(len(self.names), -1).tolist()
        return dict(zip(self.names, rounded, strict=True))


def _bounded_step(hessian: np.ndarray, gradient: np.ndarray, lowest: np.ndarray) -> np.ndarray:
    """Return the Newton step, kept at or above `lowest`, by projected coordinate descent."""
    step = np.zeros(len(gradient))
    for _ in range(200):
        for i, row in enumerate(hessian):
            step[i] = max(lowest[i], step[i] - (gradient[i] + row @ step) / row[i])
    return step

"""A conditional logit: the weights under which some observed choices are likeliest."""

from array import array
from collections.abc import Hashable, Mapping, Sequence
from typing import Generic, TypeVar

import numpy as np

Name = TypeVar("Name", bound=Hashable)

_RIDGE = 0.3
_STEPS = 40


class ConditionalLogit(Generic[Name]):
    """Each choice is among options, and each option has the same named measures."""

    def __init__(self) -> None:
        self.names: list[Name] = []
        self._values, self._offsets, self._scales = array("f"), array("f"), array("f")
        self._starts: list[int] = []
        self.agreement = self.loss = 0.0
        """After a fit: the share of the choices that it predicts, and its mean log loss."""

    def add(
        self,
        options: Sequence[Mapping[Name, float]],
        scales: Sequence[float] = (1,),
        offsets: Sequence[float] = (),
    ) -> None:
        """The option chosen comes first. A measure has a weight for each of `scales`."""
        self.names = self.names or list(max(options, key=len))
        self._starts.append(len(self._offsets))
        self._offsets.extend(offsets or [0] * len(options))
        for option in options:
            self._values.extend([option.get(name, 0) for name in self.names])
            self._scales.extend(scales)

    def fit(self, least: float = 0) -> dict[Name, list[float]]:
        """By Newton's method, holding each weight at `least` or more."""
        count, starts = len(self._offsets), np.array(self._starts)
        values = np.array(self._values).reshape(count, -1, 1)
        rows = (values * np.array(self._scales).reshape(count, 1, -1)).reshape(count, -1)
        owner = np.repeat(np.arange(len(starts)), np.diff(starts, append=count))
        rows -= rows[starts][owner]
        offsets = np.array(self._offsets) - np.array(self._offsets)[starts][owner]

        def loss_and_chances(weights: np.ndarray) -> tuple[float, np.ndarray]:
            odds = np.exp(np.minimum(rows @ weights.astype(np.float32) + offsets, 80, dtype=float))
            totals = np.add.reduceat(odds, starts)
            loss = np.log(totals).sum() + _RIDGE * weights @ weights / 2
            return loss, (odds / totals[owner]).astype(np.float32)

        weights = np.zeros(rows.shape[1])
        loss, chances = loss_and_chances(weights)
        for _ in range(_STEPS):
            weighted = rows * chances[:, None]
            means = np.add.reduceat(weighted, starts)
            slope = means.sum(axis=0, dtype=float) + _RIDGE * weights
            curve = weighted.T @ rows - means.T @ means + _RIDGE * np.eye(len(weights))
            step = _bounded_step(curve, slope, least - weights)
            while (trial := loss_and_chances(weights + step))[0] > loss and step.any():
                step = np.round(step / 2, 6) * (np.abs(step) > 1e-5)
            weights, gain, (loss, chances) = weights + step, loss - trial[0], trial
            if gain < 0.1:
                break
        self.agreement = float(np.mean(chances[starts] >= np.maximum.reduceat(chances, starts)))
        self.loss = loss / len(starts)
        rounded = (weights.round(3) + 0.0).reshape(len(self.names), -1).tolist()
        return dict(zip(self.names, rounded, strict=True))


def _bounded_step(curve: np.ndarray, slope: np.ndarray, lowest: np.ndarray) -> np.ndarray:
    """The least of a quadratic, with no part of the step under `lowest`, one part at a time."""
    step = np.zeros(len(slope))
    for _ in range(200):
        for part, row in enumerate(curve):
            step[part] = max(lowest[part], step[part] - (slope[part] + row @ step) / row[part])
    return step

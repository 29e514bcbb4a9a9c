"""The networks in training, and how they learn from a round of hands."""

from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from itertools import pairwise
from pathlib import Path
from statistics import fmean
from typing import Any, TypeVar

import numpy as np
import torch
from pytorch_optimizer import SOAP

from game.lab.training import losses, luck
from game.lab.training.examples import LUCK, BeliefExamples, ValueExamples
from game.lab.training.league import Round, usable_networks
from game.lab.training.race import even_race, fit_race
from game.lab.training.settings import Settings
from game.opponent.expert import belief, features
from game.opponent.expert.network import Network, Networks

Examples = TypeVar("Examples", ValueExamples, BeliefExamples)

_BELIEF_LAYERS = 192, 128
_VALUE_BATCH, _BELIEF_BATCH = 1024, 384
_VALUE_PASSES, _BELIEF_RATE_FACTOR = 2, 2
# Nothing depends on the length of the run, so a shorter run is the start of a longer one.
_ROUNDS_TO_SLOW_DOWN = 20
_STEPS_TO_WARM_UP = 100
# The weights that play are a mean that reaches back over about this share of the steps so far.
_AVERAGED_SHARE = 0.2
_FIRST_RACE_RATE = 0.8
# SOAP is Adam along the principal axes of each layer's gradients. The features overlap heavily, and
# plain Adam is slow to learn the small differences among them.
_OPTIMISERS = {
    "soap": partial(SOAP, betas=(0.9, 0.99), precondition_frequency=32),
    "adamw": partial(torch.optim.AdamW, betas=(0.9, 0.99)),
}


class Model:
    """Some networks that are fitted together, with the running mean of their weights."""

    def __init__(self, networks: list[Network], optimiser: str) -> None:
        self.networks = [
            [torch.tensor(array, device=losses.DEVICE, requires_grad=True) for array in network]
            for network in networks
        ]
        self.weights = [tensor for network in self.networks for tensor in network]
        self.means, self.steps = [tensor.detach().clone() for tensor in self.weights], 0
        self.kind, self.optimiser = optimiser, _OPTIMISERS[optimiser](self.weights)

    # An optimiser does not survive pickling whole, so a checkpoint holds its state instead.
    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"optimiser": self.optimiser.state_dict()}

    def __setstate__(self, saved: dict[str, Any]) -> None:
        vars(self).update(saved)
        self.optimiser = _OPTIMISERS[self.kind](self.weights)
        self.optimiser.load_state_dict(saved["optimiser"])

    def step(self, loss: torch.Tensor, rate: float) -> None:
        self.steps += 1
        self.optimiser.param_groups[0]["lr"] = rate * min(1, self.steps / _STEPS_TO_WARM_UP)
        self.optimiser.zero_grad()
        loss.backward()
        self.optimiser.step()
        for mean, tensor in zip(self.means, self.weights, strict=True):
            mean.lerp_(tensor.detach(), 1 / (1 + _AVERAGED_SHARE * self.steps))

    def exported(self) -> list[Network]:
        arrays = (mean.cpu().numpy().copy() for mean in self.means)
        return [[next(arrays) for _ in network] for network in self.networks]


class Trainer:
    def __init__(self, settings: Settings) -> None:
        self.settings, self.rng, self.rounds = settings, np.random.default_rng(settings.seed), 0
        path, shape = settings.start_from, (settings.width, settings.suit_units)
        if path and shape != (Settings.width, Settings.suit_units):
            raise ValueError("Weights that are started from keep their own width and suit units.")
        start = usable_networks(Path(path)) if path else random_networks(settings, self.rng)
        self.belief = Model([start.belief], settings.optimiser)
        self.value = Model([start.value, start.suits], settings.optimiser)
        self.race, self.mean_race = start.race[0].copy(), start.race[0].copy()

    @property
    def networks(self) -> Networks:
        [beliefs], [values, suits] = self.belief.exported(), self.value.exported()
        return Networks(beliefs, values, suits, [self.race.copy()])

    @property
    def shipped(self) -> Networks:
        """Play needs the latest race, in order to correct it. Its mean is the better estimate."""
        return self.networks._replace(race=[self.mean_race])

    def learn(self, played: Round) -> dict[str, float]:
        """Returns the mean of each loss."""
        slowing = 1 + self.rounds / _ROUNDS_TO_SLOW_DOWN
        rate = self.settings.rate / slowing**0.7
        fit_race(self.race, played.races, _FIRST_RACE_RATE / slowing)
        self.rounds += 1
        self.mean_race += (self.race - self.mean_race) / (1 + _AVERAGED_SHARE * self.rounds)
        found = defaultdict(list)

        def descend(model: Model, each: losses.Losses, weights: dict[str, float]) -> None:
            factor = 1 if model is self.value else _BELIEF_RATE_FACTOR
            model.step(sum(weights[name] * loss for name, loss in each.items()), factor * rate)
            for name, loss in each.items():
                found[name].append(loss.item())

        (value, suits), [beliefs] = self.value.networks, self.belief.networks
        for _ in range(_VALUE_PASSES):
            for batch in self._batches(played.values, _VALUE_BATCH):
                descend(self.value, losses.value_losses(value, suits, batch), losses.VALUE_WEIGHTS)
        for sample in self._batches(played.beliefs, _BELIEF_BATCH):
            descend(self.belief, losses.belief_losses(beliefs, sample), losses.BELIEF_WEIGHTS)
        return {name: round(fmean(each), 5) for name, each in found.items()}

    def _batches(self, examples: Examples, size: int) -> Iterator[Examples]:
        rows = self.rng.permutation(len(examples[0]))
        for batch in np.array_split(rows, 1 + len(rows) // size):
            yield type(examples)._make(column[batch] for column in examples)


def random_networks(settings: Settings, rng: np.random.Generator) -> Networks:
    def network(*sizes: int, last_scale: float) -> Network:
        layers = [(rng.normal(0, (2 / m) ** 0.5, (m, n)), np.zeros(n)) for m, n in pairwise(sizes)]
        arrays = [array.astype(np.float32) for layer in layers for array in layer]
        arrays[-2] *= last_scale
        return arrays

    width, units = settings.width, settings.suit_units
    value_layers = features.COUNT + units, width, width // 2, width // 3, LUCK.start + luck.MEASURES
    return Networks(
        network(belief.INPUTS, *_BELIEF_LAYERS, belief.OUTPUTS, last_scale=0.01),
        network(*value_layers, last_scale=0.01),
        network(features.SUIT_COUNT, units, last_scale=0.3) if units else [],
        [even_race()],
    )

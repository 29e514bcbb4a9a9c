"""Holds the networks during training, and updates them from each round of hands."""

from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from itertools import pairwise
from pathlib import Path
from statistics import fmean
from typing import Any

import numpy as np
import torch
from pytorch_optimizer import SOAP

from game.lab.training import losses
from game.lab.training.examples import LUCK_WEIGHTS
from game.lab.training.league import Round, load_and_check
from game.lab.training.settings import Settings
from game.lab.training.win_model import even_parameters, update_parameters
from game.opponent.batch.masks import Batch, select
from game.opponent.expert import belief, features
from game.opponent.expert.network import Network, Networks

_BELIEF_LAYERS = 192, 128
_VALUE_BATCH_SIZE, _BELIEF_BATCH_SIZE = 1024, 384
_VALUE_EPOCHS = 2
_BELIEF_RATE_FACTOR = 2
# The learning rate's decay ignores the run's length, so a short run is the start of a longer one.
_DECAY_ROUNDS = 20
_WARM_UP_STEPS = 100
# The weights used in play are a moving average over about this share of the steps so far.
_AVERAGED_SHARE = 0.2
_WIN_MODEL_RATE = 0.8
# SOAP is Adam along the principal axes of each layer's gradients. The features overlap heavily, and
# plain Adam is slow to learn the small differences among them.
_OPTIMISERS = {
    "soap": partial(SOAP, betas=(0.9, 0.99), precondition_frequency=32),
    "adamw": partial(torch.optim.AdamW, betas=(0.9, 0.99)),
}


class Model:
    """Networks that share an optimiser, with a moving average of their weights."""

    def __init__(self, networks: list[Network], optimiser: str) -> None:
        self.networks = [
            [torch.tensor(array, device=losses.DEVICE, requires_grad=True) for array in network]
            for network in networks
        ]
        self.weights = [tensor for network in self.networks for tensor in network]
        self.means = [tensor.detach().clone() for tensor in self.weights]
        self.steps = 0
        self.kind = optimiser
        self.optimiser = _OPTIMISERS[optimiser](self.weights)

    # An optimiser does not survive pickling whole, so a checkpoint holds its state instead.
    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"optimiser": self.optimiser.state_dict()}

    def __setstate__(self, saved: dict[str, Any]) -> None:
        vars(self).update(saved)
        self.optimiser = _OPTIMISERS[self.kind](self.weights)
        self.optimiser.load_state_dict(saved["optimiser"])

    def step(self, loss: torch.Tensor, rate: float) -> None:
        self.steps += 1
        self.optimiser.param_groups[0]["lr"] = rate * min(1, self.steps / _WARM_UP_STEPS)
        self.optimiser.zero_grad()
        loss.backward()
        self.optimiser.step()
        for mean, tensor in zip(self.means, self.weights, strict=True):
            mean.lerp_(tensor.detach(), 1 / (1 + _AVERAGED_SHARE * self.steps))

    def averaged_networks(self) -> list[Network]:
        arrays = (mean.cpu().numpy().copy() for mean in self.means)
        return [[next(arrays) for _ in network] for network in self.networks]


class Trainer:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.rng = np.random.default_rng(settings.seed)
        self.rounds = 0
        path = settings.start_from
        if path and (settings.width, settings.suit_units) != (Settings.width, Settings.suit_units):
            raise ValueError("Weights that are started from keep their own width and suit units.")
        start = load_and_check(Path(path)) if path else random_networks(settings, self.rng)
        self.belief = Model([start.belief], settings.optimiser)
        self.value = Model([start.value, start.suits], settings.optimiser)
        # The win model's latest parameters, and their moving average.
        self.race, self.mean_race = start.race[0].copy(), start.race[0].copy()

    @property
    def networks(self) -> Networks:
        [beliefs] = self.belief.averaged_networks()
        values, suits = self.value.averaged_networks()
        return Networks(beliefs, values, suits, [self.race.copy()])

    @property
    def shipped(self) -> Networks:
        """The networks to save. Their win model is the moving average, unlike that in self-play."""
        return self.networks._replace(race=[self.mean_race])

    def learn(self, played: Round) -> dict[str, float]:
        """Update all three models from one round, and return the mean of each loss."""
        decay = 1 + self.rounds / _DECAY_ROUNDS
        rate = self.settings.rate / decay**0.7
        update_parameters(self.race, played.wins, _WIN_MODEL_RATE / decay)
        self.rounds += 1
        self.mean_race += (self.race - self.mean_race) / (1 + _AVERAGED_SHARE * self.rounds)
        history = defaultdict(list)

        def descend(model: Model, named: losses.Losses, weights: dict[str, float]) -> None:
            factor = 1 if model is self.value else _BELIEF_RATE_FACTOR
            model.step(sum(weights[name] * loss for name, loss in named.items()), factor * rate)
            for name, loss in named.items():
                history[name].append(loss.item())

        value, suits = self.value.networks
        [beliefs] = self.belief.networks
        for _ in range(_VALUE_EPOCHS):
            for batch in self._batches(played.values, _VALUE_BATCH_SIZE):
                descend(self.value, losses.value_losses(value, suits, batch), losses.VALUE_WEIGHTS)
        for sample in self._batches(played.beliefs, _BELIEF_BATCH_SIZE):
            descend(self.belief, losses.belief_losses(beliefs, sample), losses.BELIEF_WEIGHTS)
        return {name: round(fmean(values), 5) for name, values in history.items()}

    def _batches(self, examples: Batch, size: int) -> Iterator[Batch]:
        rows = self.rng.permutation(len(examples[0]))
        for batch in np.array_split(rows, 1 + len(rows) // size):
            yield select(examples, batch)


def random_networks(settings: Settings, rng: np.random.Generator) -> Networks:
    def network(*sizes: int, last_scale: float) -> Network:
        layers = [(rng.normal(0, (2 / m) ** 0.5, (m, n)), np.zeros(n)) for m, n in pairwise(sizes)]
        arrays = [array.astype(np.float32) for layer in layers for array in layer]
        arrays[-2] *= last_scale
        return arrays

    width, units = settings.width, settings.suit_units
    value_layers = features.HAND_INPUTS + units, width, width // 2, width // 3, LUCK_WEIGHTS.stop
    return Networks(
        network(belief.INPUT_SIZE, *_BELIEF_LAYERS, belief.OUTPUT_SIZE, last_scale=0.01),
        network(*value_layers, last_scale=0.01),
        network(features.SUIT_INPUTS, units, last_scale=0.3) if units else [],
        [even_parameters()],
    )

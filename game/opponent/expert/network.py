"""Runs a feed-forward network with NumPy, and loads and saves the expert's weights."""

from pathlib import Path
from typing import NamedTuple

import numpy as np

from game.opponent.batch.masks import Floats

WEIGHTS = Path(__file__).with_name("weights.npz")

Network = list[Floats]  # The weights and then the biases of each layer in turn.


class Networks(NamedTuple):
    """All of the expert's trained parameters. The field names are the keys of the weights file."""

    belief: Network
    value: Network
    suits: Network  # Encodes the cards of one suit for the value network. It may have no layers.
    race: list[Floats]  # The parameters of `WinModel`: who wins the race to the target score.


def forward(network: Network, inputs: Floats) -> Floats:
    """Return the network's outputs. Every layer but the last is followed by a ReLU."""
    for weights, biases in zip(network[::2], network[1::2], strict=True):
        inputs = inputs @ weights
        inputs += biases
        if biases is not network[-1]:
            np.maximum(inputs, 0, out=inputs)
    return inputs


def sigmoid(logits: Floats) -> Floats:
    chances: Floats = (1 + np.tanh(logits / 2)) / 2
    return chances


def softmax(logits: Floats) -> Floats:
    odds = np.exp(logits - logits.max(axis=-1, keepdims=True))
    chances: Floats = odds / odds.sum(axis=-1, keepdims=True)
    return chances


def load(path: Path = WEIGHTS) -> Networks:
    with path.open("rb") as opened, np.load(opened) as file:
        return Networks(
            *([file[key] for key in file if key.startswith(name)] for name in Networks._fields)
        )


def save(networks: Networks, path: Path) -> None:
    arrays = {
        f"{name}_{index}": array
        for name, network in networks._asdict().items()
        for index, array in enumerate(network)
    }
    np.savez(path, allow_pickle=False, **arrays)

"""A plain feed-forward network, and the file that holds the expert's weights."""

from pathlib import Path
from typing import NamedTuple

import numpy as np

from game.opponent.batch.masks import Floats

WEIGHTS = Path(__file__).with_name("weights.npz")

# Weights and biases in turn, first layer first.
Network = list[Floats]


class Networks(NamedTuple):
    belief: Network
    value: Network
    suits: Network
    """It reads a hand's cards a suit at a time, for the value network. It may have no layer."""
    race: list[Floats]
    """One array, which stakes.py explains."""


def outputs(network: Network, inputs: Floats) -> Floats:
    """Every layer but the last is followed by a ReLU."""
    for weights, biases in zip(network[::2], network[1::2], strict=True):
        inputs = inputs @ weights
        inputs += biases
        if biases is not network[-1]:
            np.maximum(inputs, 0, out=inputs)
    return inputs


def sigmoid(logits: Floats) -> Floats:
    chance: Floats = (1 + np.tanh(logits / 2)) / 2
    return chance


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

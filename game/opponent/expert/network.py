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
    race: list[Floats]
    """One array, which stakes.py explains."""


def activations(network: Network, inputs: Floats) -> list[Floats]:
    """The inputs, each hidden layer after its ReLU, and last the outputs."""
    layers = [inputs]
    for weights, biases in zip(network[::2], network[1::2], strict=True):
        layer = layers[-1] @ weights
        layer += biases
        layers.append(layer if biases is network[-1] else np.maximum(layer, 0, out=layer))
    return layers


def outputs(network: Network, inputs: Floats) -> Floats:
    # A large batch goes through in pieces that fit the processor's cache.
    pieces = range(0, len(inputs), 512)
    return np.concatenate([activations(network, inputs[at : at + 512])[-1] for at in pieces])


def sigmoid(logits: Floats) -> Floats:
    chance: Floats = (1 + np.tanh(logits / 2)) / 2
    return chance


def load(path: Path = WEIGHTS) -> Networks:
    with np.load(path) as file:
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

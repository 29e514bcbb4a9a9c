"""How lucky each draw was, so that training can take the luck out of its targets.

Each measure is that of the card drawn, less its mean over the real stock. So it averages 0
whatever the position, and taking any multiple of it from a target adds no bias. The value network
learns which multiples take out the most noise.
"""

import numpy as np

from game.lab.simulation.simulator import Draws
from game.opponent.batch.masks import Floats, ones
from game.opponent.batch.solver import costs_after_draw, solve

MEASURES = 6


def luck_of(draws: Draws) -> Floats:
    after = costs_after_draw(draws.held, solve(draws.held), draws.stock).astype(np.int16)
    deadwood, loose = after >> 4, after & 15
    measures = [
        deadwood == 0,
        deadwood <= draws.knock_limit[:, None],
        loose <= 1,
        loose / np.float32(3),
        deadwood / np.float32(12),
        np.sqrt(deadwood) / 2,
    ]
    stock = ones(draws.stock)
    weights = -stock / stock.sum(axis=1, keepdims=True)
    weights[np.arange(len(stock)), draws.card] += 1
    luck: Floats = np.einsum("mij,ij->im", np.array(measures, np.float32), weights)
    return luck

"""Refits `WinModel`, the chance of winning the race to the target score, against the other levels.

The model from training relies on the value network, and is a few percent too optimistic. This fit
uses only the points that hands really scored. Play against an unknown opponent does not change.
"""

from functools import partial

import numpy as np

from game.engine.rules import STANDARD
from game.lab.simulator import Tables, policy_named, rule_rows, shuffled_decks
from game.lab.training.league import random_points_to_go
from game.lab.training.win_model import WinExamples, make_equals_even, update_parameters
from game.lab.workers import parallel_map
from game.opponent.batch.masks import Floats
from game.opponent.batch.observations import OPPONENTS
from game.opponent.expert import network
from game.opponent.expert.policy import Expert
from game.opponent.expert.utility import MAX_UTILITY_IN_TRAINING, WinModel

_HANDS_PER_SIDE = 12_000
_FITTING_STEPS = 80
_LEVELS = "sharp", "steady", "gentle"


def fit_against(expert: Expert, count: int, level: str) -> Floats:
    """Play up to `count` hands in each seat, and return the win model's row for this level."""
    rng = np.random.default_rng(1)
    kind = OPPONENTS.index(level)
    columns = []
    for side in (0, 1):
        to_go = random_points_to_go(count, rng)
        to_go = to_go[:, to_go.max(axis=0) > 1]  # Leave out one-hand games.
        decks = shuffled_decks(to_go.shape[1], rng)
        tables = Tables(decks, to_go, rule_rows(STANDARD, decks), np.full((2, 1), kind))
        policies = [policy_named(level, rng, tables)]
        policies.insert(side, expert)
        results = tables.play(policies).for_opponent(side == 1)
        columns.append([to_go[side], to_go[1 - side], results.points])
    to_go, opponent_to_go, points = np.hstack(columns)
    scores = np.full_like(to_go, kind), to_go, opponent_to_go
    parameters = expert.networks.race[0].copy()
    for _ in range(_FITTING_STEPS):
        model = WinModel.at(parameters, *scores)._replace(max_utility=MAX_UTILITY_IN_TRAINING)
        update_parameters(parameters, WinExamples(*scores, model.utility(points)), rate=0.5)
    row: Floats = parameters[kind]
    return row


def rewrite() -> None:
    networks = network.load()
    fit = partial(fit_against, Expert(networks, exact_knocks=False), _HANDS_PER_SIDE)
    [parameters] = networks.race
    parameters[[OPPONENTS.index(level) for level in _LEVELS]] = list(parallel_map(fit, _LEVELS))
    make_equals_even(parameters)
    network.save(networks, network.WEIGHTS)

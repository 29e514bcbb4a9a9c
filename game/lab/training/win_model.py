"""Fits the parameters of `WinModel`: the probability of winning a game from each score."""

from typing import NamedTuple

import numpy as np

from game.opponent.batch.masks import Floats, Ints
from game.opponent.batch.observations import OPPONENTS, PERSON, UNKNOWN_OPPONENT
from game.opponent.expert.utility import TO_GO_BASIS, WinModel, logit_scale

# Few hands are played with hundreds of points to go, and this keeps those parameters' steps small.
_L2_PENALTY = 0.5
_MIN_PARAMETER = 0.2  # Every point scored must count for something.
# These opponents are assumed to be the expert's equals in later hands. The scripted people are
# weak, and a model fitted to them would advise against risks that are right against a real person.
_ASSUMED_EQUALS = [UNKNOWN_OPPONENT, OPPONENTS.index(PERSON)]
_EXPERT = OPPONENTS.index("expert")


class WinExamples(NamedTuple):
    """The score before each of some hands, and the utility of the hand's result."""

    opponent_kind: Ints
    to_go: Ints
    opponent_to_go: Ints
    utility: Floats


def even_parameters() -> Floats:
    """Return the parameters for a game between equals, with every point equally hard to score."""
    return np.full((len(OPPONENTS), 2, TO_GO_BASIS.shape[1]), 1.36, np.float32)


def update_parameters(parameters: Floats, batch: WinExamples, rate: float) -> None:
    """Take a least-squares step, in place, moving each win chance towards that after the hand."""
    kind, to_go, opponent_to_go, utility = batch
    model = WinModel.at(parameters, kind, to_go, opponent_to_go)
    errors = utility * model.unit / (model.chance * (1 - model.chance))
    gradients = np.hstack([-TO_GO_BASIS[to_go], TO_GO_BASIS[opponent_to_go]])
    gradients /= logit_scale(to_go, opponent_to_go)[:, None]
    for opponent in set(range(len(OPPONENTS))) - set(_ASSUMED_EQUALS):
        # Skip hands with one point to go for both. Nearly all of those are one-hand games, which
        # `gentle` plays differently.
        rows = (kind == opponent) & (to_go + opponent_to_go > 2)
        gram = gradients[rows].T @ gradients[rows] + _L2_PENALTY * np.eye(gradients.shape[1])
        step = np.linalg.solve(gram, gradients[rows].T @ errors[rows])
        parameters[opponent] += rate * step.reshape(2, -1)
    parameters.clip(_MIN_PARAMETER, out=parameters)
    make_equals_even(parameters)


def make_equals_even(parameters: Floats) -> None:
    """Give the expert a 50% chance at a tied score, against itself and its assumed equals."""
    parameters[[_EXPERT, *_ASSUMED_EQUALS]] = parameters[_EXPERT].mean(axis=0)

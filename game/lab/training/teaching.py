"""Starts a run from the networks of release 803ca94, in place of random weights.

They are copied into the new ones, whose last layer is different. For the first rounds, the old
value network's worths then stand in for those that play would give.
"""

from pathlib import Path

import numpy as np

from game.lab.training.examples import ValueExamples
from game.opponent.batch.knowledge import OPPONENTS, PERSON
from game.opponent.batch.masks import Floats
from game.opponent.expert import features, network
from game.opponent.expert.network import Network, Networks

ROUNDS, PASSES, RATE_FACTOR = 16, 3, 3
# Where the old value network gives the worth of playing on, and of a knock.
_WORTH, _KNOCK_WORTH = 0, 9


def teacher_in(path: Path) -> Networks:
    """It never met a person, so that input counts for nothing, and the race is `steady`'s."""
    belief, value, suits, [race] = network.load(path)
    belief[0] = np.pad(belief[0], [(0, 1), (0, 0)])
    value[0] = np.insert(value[0], OPPONENTS.index(PERSON) - 1, 0, axis=0)
    return Networks(belief, value, suits, [np.vstack([race, race[[OPPONENTS.index("steady")]]])])


def copied_into(new: Networks, teacher: Networks) -> Networks:
    _copy(teacher.belief, new.belief)
    _copy(teacher.value[:-2], new.value)
    return new._replace(race=teacher.race)


def relabelled(examples: ValueExamples, teacher: Networks) -> ValueExamples:
    said = network.outputs(teacher.value, examples.features[:, : features.COUNT].astype(np.float32))

    def with_worth(targets: Floats, worth: Floats) -> Floats:
        return np.column_stack([np.where(np.isnan(targets[:, 0]), np.nan, worth), targets[:, 1:]])

    return examples._replace(
        played_on=with_worth(examples.played_on, said[:, _WORTH]),
        knocked=with_worth(examples.knocked, said[:, _KNOCK_WORTH]),
        luck=0 * examples.luck,
    )


def _copy(old: Network, new: Network) -> None:
    """Units that the old network lacks start with no say in those that it has."""
    for source, target in zip(old, new, strict=False):
        target[..., : source.shape[-1]] = 0
        target[tuple(map(slice, source.shape))] = source

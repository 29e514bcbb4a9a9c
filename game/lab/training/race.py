"""Learns the chance of winning a game from each score, against each opponent. See stakes.py."""

import numpy as np

from game.lab.training.examples import RaceExamples
from game.opponent.batch.knowledge import MIXED_FIELD, OPPONENTS
from game.opponent.batch.masks import Floats
from game.opponent.expert.stakes import STRETCHES, Stakes, luck_to_come

# Few hands are played in the longest stretches, and this keeps their steps small.
_RIDGE = 0.5
# Every point scored must count for something.
_LEAST_EFFORT = 0.2


def even_race() -> Floats:
    """A race between equals, in which every stretch is as hard as any other."""
    return np.full((len(OPPONENTS), 2, STRETCHES.shape[1]), 1.36, np.float32)


def fit_race(race: Floats, batch: RaceExamples, rate: float) -> None:
    """Move each score's log of the odds toward what a hand played from that score led to."""
    against, need, they_need, worth = batch
    stakes = Stakes.of(race, against, need, they_need)
    errors = worth * stakes.swing / (stakes.chance * (1 - stakes.chance))
    rows = np.hstack([-STRETCHES[need], STRETCHES[they_need]])
    rows /= luck_to_come(need, they_need)[:, None]
    for opponent in range(MIXED_FIELD + 1, len(OPPONENTS)):
        at = (against == opponent) & (need + they_need > 2)
        curve = rows[at].T @ rows[at] + _RIDGE * np.eye(rows.shape[1])
        race[opponent] += rate * np.linalg.solve(curve, rows[at].T @ errors[at]).reshape(2, -1)
    race.clip(_LEAST_EFFORT, out=race)
    # The expert takes an opponent whom it does not know for its equal in the later hands.
    race[MIXED_FIELD] = race[OPPONENTS.index("expert")].mean(axis=0)

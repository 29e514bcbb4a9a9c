"""Learns the chance of winning a game from each score, against each opponent. See stakes.py."""

import numpy as np

from game.lab.training.examples import RaceExamples
from game.opponent.batch.knowledge import MIXED_FIELD, OPPONENTS, PERSON
from game.opponent.batch.masks import Floats
from game.opponent.expert.stakes import STRETCHES, Stakes, luck_to_come

# Few hands are played in the longest stretches, and this keeps their steps small.
_RIDGE = 0.5
# Every point scored must count for something.
_LEAST_EFFORT = 0.2
# These are taken for the expert's equals in the later hands. The scripted people are weak, and a
# race against them would have the board avoid risks that are right against a real person.
_OF_UNKNOWN_STRENGTH = [MIXED_FIELD, OPPONENTS.index(PERSON)]
_EXPERT = OPPONENTS.index("expert")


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
    for opponent in set(range(len(OPPONENTS))) - set(_OF_UNKNOWN_STRENGTH):
        # Nearly all hands with one point to go for both are games of one hand, which `gentle` plays
        # differently.
        at = (against == opponent) & (need + they_need > 2)
        curve = rows[at].T @ rows[at] + _RIDGE * np.eye(rows.shape[1])
        race[opponent] += rate * np.linalg.solve(curve, rows[at].T @ errors[at]).reshape(2, -1)
    race.clip(_LEAST_EFFORT, out=race)
    make_equals_even(race)


def make_equals_even(race: Floats) -> None:
    """Against itself and its equals, the expert's chance at a level score is a half."""
    race[[_EXPERT, *_OF_UNKNOWN_STRENGTH]] = race[_EXPERT].mean(axis=0)

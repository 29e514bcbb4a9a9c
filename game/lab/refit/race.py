"""Learns again the expert's chance of winning a game from each score, against each other level.

Training's own estimate leans on the value network, and is a few points too hopeful. This one uses
only the points that hands really scored. The expert's play against the mixed field is unchanged.
"""

import numpy as np

from game.engine.rules import STANDARD
from game.lab.simulation.match import player_named
from game.lab.simulation.seating import AllAtOnce
from game.lab.simulation.simulator import Seated, Tables, rule_rows, shuffled
from game.lab.training.examples import RaceExamples
from game.lab.training.league import random_needs
from game.lab.training.race import fit_race, make_equals_even
from game.lab.workers import parallel_map
from game.opponent.batch.knowledge import OPPONENTS
from game.opponent.batch.masks import Floats
from game.opponent.expert import network
from game.opponent.expert.stakes import MOST_WORTH_IN_TRAINING, Stakes
from game.opponent.expert.valuation import Expert

_HANDS_A_SEAT, _STEPS = 12_000, 80
_OPPONENTS = "sharp", "steady", "gentle"


def race_against(level: str, expert: Expert, count: int, rng: np.random.Generator) -> Floats:
    """The level's part of the race, fitted to the points of hands from both seats."""
    told, found = OPPONENTS.index(level), []
    for seat in (0, 1):
        needs = random_needs(count, rng)
        needs = needs[:, needs.max(axis=0) > 1]
        decks = shuffled(needs.shape[1], rng)
        tables = Tables(decks, needs, rule_rows(STANDARD, decks), np.full((2, 1), told))
        sides: list[Seated] = [player_named(level, rng)(tables)]
        sides.insert(seat, AllAtOnce(expert))
        found.append(
            [*needs[[seat, 1 - seat]], tables.play(sides).for_other_side(seat == 1).points]
        )
    need, they_need, points = np.hstack(found)
    race, against = expert.networks.race[0].copy(), np.full_like(need, told)
    for _ in range(_STEPS):
        stakes = Stakes.of(race, against, need, they_need)
        worth = stakes._replace(most_worth=MOST_WORTH_IN_TRAINING).worth(points)
        fit_race(race, RaceExamples(against, need, they_need, worth), rate=0.5)
    row: Floats = race[told]
    return row


def rewrite() -> None:
    networks = network.load()
    for name, row in zip(_OPPONENTS, parallel_map(_shipped_race_against, _OPPONENTS), strict=True):
        networks.race[0][OPPONENTS.index(name)] = row
    make_equals_even(networks.race[0])
    network.save(networks, network.WEIGHTS)


def _shipped_race_against(name: str) -> Floats:
    expert = Expert(network.load(), counts=False)
    return race_against(name, expert, _HANDS_A_SEAT, np.random.default_rng(1))

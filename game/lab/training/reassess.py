"""After `sharp` is fitted anew, learn again the expert's chance of winning a game against it.

Nothing else in the weights changes, so the expert plays as before against anyone else.
"""

import numpy as np

from game.engine.rules import STANDARD
from game.lab.training import compiled
from game.lab.training.examples import RaceExamples
from game.lab.training.league import random_needs
from game.lab.training.race import fit_race
from game.lab.training.seating import AllAtOnce, OneByOne
from game.lab.training.simulator import Seated, Tables, rule_rows, shuffled
from game.opponent.batch.knowledge import OPPONENTS
from game.opponent.batch.masks import Floats
from game.opponent.expert import network
from game.opponent.expert.stakes import Stakes
from game.opponent.expert.valuation import Expert
from game.opponent.levels import LEVELS

_HANDS_A_SEAT, _STEPS = 8000, 80


def race_against(level: str, expert: Expert, count: int, rng: np.random.Generator) -> Floats:
    """The level's part of the race, fitted to the points of hands from both seats."""
    told, found = OPPONENTS.index(level), []
    for seat in (0, 1):
        needs = random_needs(count, rng)
        needs = needs[:, needs.max(axis=0) > 1]
        decks = shuffled(needs.shape[1], rng)
        tables = Tables(decks, needs, rule_rows(STANDARD, decks), np.full((2, 1), told))
        sides: list[Seated] = [OneByOne(LEVELS[level], tables)]
        sides.insert(seat, AllAtOnce(expert))
        found.append(
            [*needs[[seat, 1 - seat]], tables.play(sides).for_other_side(seat == 1).points]
        )
    need, they_need, points = np.hstack(found)
    race, against = expert.networks.race[0].copy(), np.full_like(need, told)
    for _ in range(_STEPS):
        worth = Stakes.of(race, against, need, they_need).worth(points)
        fit_race(race, RaceExamples(against, need, they_need, worth), rate=0.5)
    row: Floats = race[told]
    return row


if __name__ == "__main__":
    networks, rng = network.load(), np.random.default_rng(1)
    row = race_against("sharp", Expert(networks, compiled.describe_hands), _HANDS_A_SEAT, rng)
    networks.race[0][OPPONENTS.index("sharp")] = row
    network.save(networks, network.WEIGHTS)

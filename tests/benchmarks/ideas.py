"""What each idea in the expert's training is worth: a short run without it plays one with it.

Every run starts from the same seed but the last, which shows how far two seeds differ by chance.
"""

import sys
from contextlib import nullcontext
from typing import NamedTuple
from unittest.mock import patch

import numpy as np

from game.engine.rules import STANDARD
from game.lab.training import compiled, fitting, league, luck
from game.lab.training.games import Games
from game.lab.training.learner import MixedSide
from game.lab.training.schedule import TABLES, Trainer
from game.lab.training.simulator import Tables
from game.opponent.expert import belief, outlook
from game.opponent.expert.valuation import UNDERCUT, Expert
from tests.benchmarks.margins import mean_with_margin

ROUNDS, GAMES = 40, 4000


def no_endings():
    importance = fitting._IMPORTANCE.copy()
    importance[outlook.ENDINGS] = importance[UNDERCUT] = 0
    return patch.object(fitting, "_IMPORTANCE", importance)


def no_order():
    return patch.object(belief, "_recency", lambda seats: np.zeros((len(seats.held), 4, 52)))


def no_people():
    shares = league.STYLES | {"novice": 0, "club": 0}
    total = sum(shares.values())
    return patch.dict(league.STYLES, {name: share / total for name, share in shares.items()})


def no_luck():
    return patch.object(luck, "luck_of", lambda draws: 0)


CHANGES = {
    "without the endings as targets": (no_endings, 1),
    "without the order of the discards": (no_order, 1),
    "without rivals that have people's habits": (no_people, 1),
    "with the luck left in the targets": (no_luck, 1),
    "from another seed": (nullcontext, 2),
}


class Contender(NamedTuple):
    expert: Expert
    change: object

    def takes(self, seats):
        with self.change():
            return self.expert.takes(seats)

    def throws(self, seats):
        with self.change():
            return self.expert.throws(seats)


def trained(change, seed, rounds):
    with change():
        trainer = Trainer(seed, TABLES)
        for _ in range(rounds):
            trainer.learn()
    return Contender(Expert(trainer.networks, compiled.describe_hands), change)


def share_won(contenders):
    """The first contender's share of games to 100. Each run of deals is played from both seats."""
    rng, won = np.random.default_rng(0), np.zeros(GAMES, np.int64)
    games = Games(np.full(GAMES, 100), np.arange(GAMES) % 2 == 0)
    rules = [[STANDARD.knock_limit], [STANDARD.gin_bonus], [STANDARD.undercut_bonus]]
    while len(live := np.flatnonzero(won == 0)):
        decks = rng.permuted(np.tile(np.arange(52), (GAMES // 2, 1)), axis=1).repeat(2, axis=0)
        # The contenders sit as rivals 1 and 2, and no table has a learner.
        seated = games.by_side(np.tile([[1], [2]], len(live)))
        tables = Tables(decks[live], games.needs, np.array(rules))
        won[live] = games.enter(tables.play([MixedSide(None, contenders, each) for each in seated]))
        goes_on = won[live] == 0
        scores, games = games.scores, Games(games.targets[goes_on], games.first_deals[goes_on])
        games.scores = scores[:, goes_on]
    return mean_with_margin((100 * (won > 0)).reshape(-1, 2).mean(axis=1).tolist())


def main(rounds=ROUNDS):
    whole = trained(nullcontext, 1, rounds)
    for name, (change, seed) in CHANGES.items():
        share, margin = share_won((trained(change, seed, rounds), whole))
        print(f"{name}: {share:.1f}% ± {margin:.1f} of {GAMES:,} games to 100", flush=True)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))

"""Trains the expert further by play, on one core. A seed gives the same weights on one machine.

Nothing depends on the length of the run, so a shorter run is the start of a longer one.
"""

import pickle
from pathlib import Path

import numpy as np

from game.lab.training import compiled
from game.lab.training.examples import BeliefExamples, ValueExamples
from game.lab.training.fitting import fit_belief, fit_value
from game.lab.training.league import play_round
from game.lab.training.optimiser import Optimiser
from game.lab.training.race import even_race, fit_race
from game.opponent.batch.knowledge import OPPONENTS
from game.opponent.batch.masks import Ints
from game.opponent.expert import belief, features, network
from game.opponent.expert.network import Networks
from game.opponent.expert.stakes import Stakes
from game.opponent.expert.valuation import Expert

TABLES = 4096
_VALUE_BATCH, _BELIEF_BATCH = 1024, 384
_BELIEF_SHARE = 0.4
_FIRST_RATE, _ROUNDS_TO_SLOW_DOWN = 2.5e-4, 20
_FIRST_RACE_RATE = 0.8
# After these rounds the race only wanders, so its mean from then on is what is kept.
_ROUNDS_TO_SETTLE = 55
_ROUNDS_A_REPORT = 5


def starting_from(path: Path) -> Networks:
    """The weights in this file. Inputs that it lacks count for nothing, and so play as it did."""
    beliefs, values, race = network.load(path)
    beliefs[0] = np.pad(beliefs[0], [(0, belief.INPUTS - len(beliefs[0])), (0, 0)])
    values[0] = np.pad(values[0], [(features.COUNT - len(values[0]), 0), (0, 0)])
    return Networks(beliefs, values, race or [even_race()])


class Trainer:
    def __init__(self, start: Networks, seed: int, tables: int = TABLES) -> None:
        self.rng, self.tables, self.rounds = np.random.default_rng(seed), tables, 0
        self.belief, self.value = Optimiser(start.belief), Optimiser(start.value)
        [self.race] = start.race
        self.mean_race = self.race.copy()
        self.recent: list[ValueExamples] = []

    @property
    def networks(self) -> Networks:
        return Networks(self.belief.average, self.value.average, [self.race])

    def learn(self) -> None:
        """Play a round. Then learn from it and, for the values, from the round before as well."""
        slowing = 1 + self.rounds / _ROUNDS_TO_SLOW_DOWN
        rate = _FIRST_RATE / slowing**0.7
        learner = Expert(self.networks, compiled.describe_hands, is_learning=True)
        values, beliefs, races = play_round(learner, self.tables, self.rng)
        self.rounds, self.recent = self.rounds + 1, [*self.recent[-1:], values]
        columns = [np.concatenate(column) for column in zip(*self.recent, strict=True)]
        for rows in self._batches(len(columns[0]), 1, _VALUE_BATCH):
            fit_value(self.value, ValueExamples(*(column[rows] for column in columns)), rate)
        seats, hands, next_throws, is_eager = beliefs
        for rows in self._batches(len(seats.held), _BELIEF_SHARE, _BELIEF_BATCH):
            batch = BeliefExamples(
                seats.select(rows), hands[rows], next_throws[rows], is_eager[rows]
            )
            fit_belief(self.belief, batch, 2 * rate)
        fit_race(self.race, races, _FIRST_RACE_RATE / slowing)
        self.mean_race += (self.race - self.mean_race) / max(1, self.rounds - _ROUNDS_TO_SETTLE)

    def progress(self) -> str:
        """The chance that it now gives itself against each level, in a game to 100."""
        levels = np.arange(1, len(OPPONENTS))
        need = np.full_like(levels, 100)
        chances = Stakes.of(self.mean_race, levels, need, need).chance
        return "  ".join(f"{OPPONENTS[at]} {chances[at - 1]:.1%}" for at in levels)

    def _batches(self, count: int, share: float, size: int) -> list[Ints]:
        rows = self.rng.permutation(count)[: int(share * count)]
        return np.array_split(rows, 1 + len(rows) // size)


def train(trainer: Trainer, hands: int, out: Path, checkpoint: Path | None = None) -> None:
    """If `checkpoint` holds an earlier run, that run goes on in place of `trainer`."""
    if checkpoint and checkpoint.exists():
        trainer = pickle.loads(checkpoint.read_bytes())
    rounds = max(1, hands // trainer.tables)
    while trainer.rounds < rounds:
        trainer.learn()
        if trainer.rounds % _ROUNDS_A_REPORT == 0 or trainer.rounds == rounds:
            network.save(trainer.networks._replace(race=[trainer.mean_race]), out)
            if checkpoint:
                # A run that is stopped while it writes keeps the checkpoint before.
                part = checkpoint.with_suffix(".part")
                part.write_bytes(pickle.dumps(trainer))
                part.replace(checkpoint)
            print(f"{trainer.rounds * trainer.tables:>9,} hands:", trainer.progress(), flush=True)

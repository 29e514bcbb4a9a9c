"""Trains both networks by play, on one core. A seed gives the same weights on one machine.

Nothing depends on the length of the run, so a shorter run is the start of a longer one.
"""

from pathlib import Path

import numpy as np

from game.lab.training import compiled, luck
from game.lab.training.examples import BeliefExamples, ValueExamples
from game.lab.training.fitting import fit_belief, fit_value
from game.lab.training.league import STYLES, League
from game.lab.training.optimiser import Optimiser, new_network
from game.opponent.batch.masks import Ints
from game.opponent.expert import belief, features, network
from game.opponent.expert.network import Networks
from game.opponent.expert.valuation import OUTPUTS, Expert

TABLES = 2048
_VALUE_BATCH, _BELIEF_BATCH = 1024, 384
_BELIEF_SHARE = 0.4
_FIRST_RATE, _ROUNDS_TO_SLOW_DOWN = 1.5e-3, 40
_ROUNDS_A_REPORT = 25


class Trainer:
    def __init__(self, seed: int, tables: int) -> None:
        self.rng = rng = np.random.default_rng(seed)
        self.league, self.rounds = League(tables, rng), 0
        outputs = belief.CARD_OUTPUTS + belief.HAND_OUTPUTS
        self.belief = Optimiser(new_network([belief.INPUTS, 160, 112, outputs], rng))
        sizes = [features.COUNT, 192, 96, 64, OUTPUTS + luck.MEASURES]
        self.value = Optimiser(new_network(sizes, rng))
        self.recent: list[ValueExamples] = []

    @property
    def networks(self) -> Networks:
        return Networks(self.belief.average, self.value.average)

    def learn(self) -> None:
        """Play a round. Then learn from it and, for the values, from the round before as well."""
        rate = _FIRST_RATE / (1 + self.rounds / _ROUNDS_TO_SLOW_DOWN) ** 0.6
        learner = Expert(self.networks, compiled.describe_hands, is_learning=True)
        values, beliefs = self.league.play_round(learner)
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

    def progress(self) -> str:
        """Games won since the last report, to 100 and of one hand, mistakes and all."""
        games = self.league.finished.copy()
        self.league.finished.clear()

        def share(style: str, target: int) -> str:
            won, lost = games[style, target, True], games[style, target, False]
            return f"{won / max(1, won + lost):.1%}"

        return "  ".join(f"{each} {share(each, 100)} {share(each, 0)}" for each in list(STYLES)[1:])

    def _batches(self, count: int, share: float, size: int) -> list[Ints]:
        rows = self.rng.permutation(count)[: int(share * count)]
        return np.array_split(rows, 1 + len(rows) // size)


def train(hands: int, seed: int, path: Path, tables: int = TABLES) -> None:
    trainer, rounds = Trainer(seed, tables), max(1, hands // tables)
    while trainer.rounds < rounds:
        trainer.learn()
        if trainer.rounds % _ROUNDS_A_REPORT == 0 or trainer.rounds == rounds:
            network.save(trainer.networks, path)
            print(f"{trainer.rounds * tables:>11,} hands:", trainer.progress(), flush=True)

"""Games between a first and a second player, at many tables, one hand at a time."""

import numpy as np

from game.lab.training.simulator import Results
from game.opponent.batch.masks import Bools, Ints
from game.opponent.expert.outlook import Ending


class Games:
    def __init__(self, targets: Ints, first_deals: Bools) -> None:
        """A target of 0 is a game of one hand."""
        self.targets, self.first_deals = targets, first_deals
        self.scores = np.zeros((2, len(targets)), np.int64)

    def by_side(self, by_player: Ints) -> Ints:
        """Turns a row for each player into a row for the non-dealers and one for the dealers."""
        return np.where(self.first_deals, by_player[::-1], by_player)

    @property
    def needs(self) -> Ints:
        return self.by_side(np.maximum(1, self.targets - self.scores))

    def enter(self, results: Results) -> Ints:
        """Score the non-dealers' results. Where a game ends, a new one begins.

        Returns 1 where the first player has won a game, -1 where it has lost one, and otherwise 0.
        """
        points, endings = results.for_other_side(self.first_deals)
        self.scores += np.maximum([points, -points], 0)
        self.first_deals = self.first_deals ^ (endings != Ending.DEAD)
        won: Ints = np.sign(Ending.DEAD - endings) * (self.scores.max(axis=0) >= self.targets)
        self.scores[:, won != 0] = 0
        return won

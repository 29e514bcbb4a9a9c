"""Scripted players with human habits, which stand for the opponent called "person"."""

import numpy as np

from game.engine.rules import STANDARD
from game.lab.rivals import knock_or_discard
from game.opponent.batch.masks import Bools, Ints, completions, overlaps, partners
from game.opponent.batch.observations import Observations
from game.opponent.batch.solver import best_discards, solve


class People:
    """A batch policy that seats a different random person at each of `count` tables."""

    def __init__(self, count: int, rng: np.random.Generator) -> None:
        def trait(highest: float, share_without: float) -> np.ndarray:
            return rng.uniform(0, highest, count) * (rng.random(count) > share_without)

        self.rng = rng
        # How often each person takes a card that only makes a pair, or that is merely low.
        self.pair_take_rate = trait(0.7, 0.2)
        self.low_take_rate = trait(0.7, 0.3)
        # These three are the extra deadwood that each person accepts for some purpose.
        self.out_value = trait(4.5, 0)  # To keep each unseen card that would make a meld.
        self.caution = trait(6, 0.4)  # To avoid discarding near a card that the opponent took.
        self.bait_value = trait(2, 0.6)  # To discard near a wanted card, so that it looks safe.
        # The most deadwood with which each person knocks after the first four turns.
        self.late_knock_limit = STANDARD.knock_limit - trait(8, 0.75).round()
        self.noise = trait(7, 0)  # The size of random errors, in points of deadwood.
        self.wait_rate = trait(0.9, 0.7)  # How often a knock that is not gin is passed up.
        self.always_knock = (self.wait_rate == 0) & (self.late_knock_limit == STANDARD.knock_limit)

    def choose_takes(self, obs: Observations) -> Bools:
        now, after = solve(obs.held), solve(obs.held | obs.top)
        saved = now.deadwood - (after.cost_after_discard >> 4)
        helps = ~overlaps(after.loose, obs.top) | (now.deadwood - saved <= obs.knock_limit)
        makes_pair = overlaps(partners(now.loose), obs.top) & (saved >= -2)
        roll = self.rng.random(len(saved))
        takes: Bools = (
            (helps & (saved > 0))
            | (makes_pair & (roll < self.pair_take_rate[obs.table]))
            | ((saved >= 5) & (roll < self.low_take_rate[obs.table]))
        )
        return takes

    def choose_discards(self, obs: Observations) -> tuple[Ints, Bools]:
        options = best_discards(obs.held, obs.top, tolerance=10, may_break_melds=False)
        row, card, kept, deadwood = options
        outs = completions(solve(kept).loose) & obs.unseen[row]
        person = obs.table[row]
        cost = (
            deadwood
            - self.out_value[person] * np.bitwise_count(outs) * obs.stock_count[row] / 25
            + self.caution[person] * overlaps(partners(obs.opponent_known)[row], 1 << card)
            - self.bait_value[person] * overlaps(partners(1 << card), outs)
            + self.noise[person] * self.rng.random(len(card))
        )
        own_limit = np.where(obs.turns < 4, STANDARD.knock_limit, self.late_knock_limit[obs.table])
        waits = self.rng.random(len(obs.table)) < self.wait_rate[obs.table]
        knock_limit = np.where(waits, 0, np.minimum(obs.knock_limit, own_limit))
        return knock_or_discard(options, cost, knock_limit)

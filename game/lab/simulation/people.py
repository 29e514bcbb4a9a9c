"""Players with people's habits: they take cards on a chance, cling to pairs, and bait."""

from typing import NamedTuple

import numpy as np

from game.engine.rules import STANDARD
from game.opponent.batch.knowledge import Knowledge
from game.opponent.batch.masks import Bools, Ints, completions, least_by_owner, meets, partners
from game.opponent.batch.solver import solve, throws


class People(NamedTuple):
    """A different person at each table. Every field but the first has an entry for each."""

    rng: np.random.Generator
    takes_for_a_pair: np.ndarray
    """How often they take a card that only makes a combination."""
    takes_low_cards: np.ndarray
    """How often they take a card that is only much lower than one that they hold."""
    fondness: np.ndarray
    """The deadwood that they will carry for each live card that would make a meld."""
    caution: np.ndarray
    """The deadwood that they will carry rather than throw near a card that they saw taken."""
    baits: np.ndarray
    """The deadwood that they will carry to throw near a card that they hope to be thrown."""
    slips: np.ndarray
    """The size of their random errors, in deadwood."""
    patience: np.ndarray
    """How often they pass up a knock that is not gin."""
    knocks_at: np.ndarray
    """The most deadwood with which they knock after their first few turns."""

    @classmethod
    def varied(cls, count: int, rng: np.random.Generator) -> "People":
        def up_to(most: float, share_with_none: float) -> np.ndarray:
            return rng.uniform(0, most, count) * (rng.random(count) > share_with_none)

        habits = up_to(0.7, 0.2), up_to(0.7, 0.3), up_to(4.5, 0), up_to(6, 0.4), up_to(2, 0.6)
        knocks_at = STANDARD.knock_limit - up_to(8, 0.75).round()
        return cls(rng, *habits, up_to(7, 0), up_to(0.9, 0.7), knocks_at)

    @property
    def always_knock(self) -> Bools:
        found: Bools = (self.patience == 0) & (self.knocks_at == STANDARD.knock_limit)
        return found

    def takes(self, tables: Ints, seats: Knowledge) -> Bools:
        now, after = solve(seats.held), solve(seats.held | seats.top)
        saved = now.deadwood - (after.cost_after_throw >> 4)
        helps = ~meets(after.loose, seats.top) | (now.deadwood - saved <= seats.knock_limit)
        pairs = meets(partners(now.loose), seats.top) & (saved >= -2)
        whim = self.rng.random(len(saved))
        takes: Bools = (
            (helps & (saved > 0))
            | (pairs & (whim < self.takes_for_a_pair[tables]))
            | ((saved >= 5) & (whim < self.takes_low_cards[tables]))
        )
        return takes

    def throws(self, tables: Ints, seats: Knowledge) -> tuple[Ints, Bools]:
        owner, card, kept, deadwood = throws(seats.held, seats.top, within=10, may_undo=False)
        outs, thrown = completions(solve(kept).loose) & seats.unseen[owner], 1 << card
        who = tables[owner]
        cost = (
            deadwood
            - self.fondness[who] * np.bitwise_count(outs) * seats.stock[owner] / 25
            + self.caution[who] * meets(partners(seats.they_hold)[owner], thrown)
            - self.baits[who] * meets(partners(thrown), outs)
            + self.slips[who] * self.rng.random(len(card))
        )
        own_limit = np.where(seats.turns < 4, STANDARD.knock_limit, self.knocks_at[tables])
        waits = self.rng.random(len(tables)) < self.patience[tables]
        knocks = deadwood <= np.where(waits, 0, np.minimum(seats.knock_limit, own_limit))[owner]
        # A knock goes before any discard, and the lowest knock first.
        chosen = least_by_owner(np.where(knocks, deadwood - 1000, cost), owner)
        return card[chosen], knocks[chosen]

"""Sparring partners with people's habits: they take cards on spec, cling to pairs, and bait."""

from dataclasses import dataclass

import numpy as np

from game.opponent.batch.knowledge import Knowledge
from game.opponent.batch.masks import Bools, Ints, completions, least_by_owner, meets, partners
from game.opponent.batch.solver import solve, throws


@dataclass
class Person:
    rng: np.random.Generator
    speculates: float
    """How often it takes a card that only makes a pair, or is only lower."""
    fondness: float
    """The deadwood that it will carry for each live card that would make a meld."""
    caution: float
    """The deadwood that it will carry rather than throw near a card that it saw taken."""
    baits: float
    """The deadwood that it will carry to throw near a card that it hopes to be thrown."""
    slips: float
    """The size of its random errors, in deadwood."""
    patience: float
    """How often it passes up a knock that is not gin."""

    def takes(self, seats: Knowledge) -> Bools:
        now, after = solve(seats.held), solve(seats.held | seats.top)
        saved = now.deadwood - (after.cost_after_throw >> 4)
        helps = ~meets(after.loose, seats.top) | (now.deadwood - saved <= seats.knock_limit)
        tempts = (saved >= 6) | (meets(partners(now.loose), seats.top) & (saved >= 0))
        speculates = self.rng.random(len(saved)) < self.speculates
        return (helps & (saved > 0)) | (tempts & speculates)

    def throws(self, seats: Knowledge) -> tuple[Ints, Bools]:
        owner, card, kept, deadwood = throws(seats.held, seats.top, within=10, may_undo=False)
        outs, thrown = completions(solve(kept).loose) & seats.unseen[owner], 1 << card
        cost = (
            deadwood
            - self.fondness * np.bitwise_count(outs) * seats.stock[owner] / 25
            + self.caution * meets(partners(seats.they_hold)[owner], thrown)
            - self.baits * meets(partners(thrown), outs)
            + self.slips * self.rng.random(len(card))
        )
        waits = self.rng.random(len(seats.held)) < self.patience
        knocks = deadwood <= np.where(waits, 0, seats.knock_limit)[owner]
        # A knock goes before any discard, and the lowest knock first.
        chosen = least_by_owner(np.where(knocks, deadwood - 1000, cost), owner)
        return card[chosen], knocks[chosen]


def novice(rng: np.random.Generator) -> Person:
    return Person(rng, speculates=0.5, fondness=3, caution=0, baits=0, slips=6, patience=0)


def club_player(rng: np.random.Generator) -> Person:
    return Person(rng, speculates=0.08, fondness=2, caution=4, baits=1, slips=1, patience=0.25)

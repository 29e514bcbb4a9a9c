"""The players that strength is measured by. docs/computer.md describes them."""

from dataclasses import dataclass

import numpy as np

from game.engine.rules import STANDARD
from game.opponent.batch.knowledge import Knowledge
from game.opponent.batch.masks import (
    TRIPLES,
    Bools,
    Ints,
    completions,
    has,
    least_by_owner,
    meets,
    ones,
)
from game.opponent.batch.solver import costs_after_draw, solve, throws


@dataclass
class Simple:
    rng: np.random.Generator
    knocks_at: int = STANDARD.knock_limit

    def takes(self, seats: Knowledge) -> Bools:
        return meets(completions(seats.held), seats.top)

    def throws(self, seats: Knowledge) -> tuple[Ints, Bools]:
        best = throws(seats.held, seats.top, within=0)
        chosen = least_by_owner(self.rng.random(len(best.card), np.float32), best.owner)
        return best.card[chosen], best.deadwood[chosen] <= seats.knock_limit.clip(0, self.knocks_at)


@dataclass
class Patient:
    knocking_turns: int = 3

    def takes(self, seats: Knowledge) -> Bools:
        after = solve(seats.held | seats.top)
        is_lower = after.cost_after_throw >> 4 < solve(seats.held).deadwood
        return is_lower & ~meets(after.loose, seats.top)

    def throws(self, seats: Knowledge) -> tuple[Ints, Bools]:
        options = throws(seats.held, seats.top, within=5)
        unseen = seats.unseen[options.owner]
        next_turn = costs_after_draw(options.kept, solve(options.kept), unseen) >> 4
        # Near the end there may be fewer than seven unseen cards; the gaps count as no change.
        next_turn = np.where(has(unseen), next_turn, options.deadwood[:, None])
        hope = np.partition(next_turn, 6)[:, :7].mean(axis=1)
        risk = danger(seats)[options.owner, options.card]
        cost = options.deadwood + 18 * 0.9 ** seats.turns[options.owner] * hope + risk

        may_knock = seats.turns[options.owner] < self.knocking_turns
        knocks = options.deadwood <= np.where(may_knock, seats.knock_limit[options.owner], 0)
        # A knock goes before any discard, and the lowest knock first.
        chosen = least_by_owner(np.where(knocks, options.deadwood - 1000, cost), options.owner)
        return options.card[chosen], knocks[chosen]


EAGER = Patient(knocking_turns=99)


def danger(seats: Knowledge) -> Ints:
    """For each own card: 3 a meld that it could complete over there, and 8 a seen card in it."""
    is_possible = ones(seats.unseen | seats.they_hold) @ TRIPLES.T == 2
    weight = 3 + 8 * (ones(seats.they_hold) @ TRIPLES.T)
    total: Ints = (is_possible * weight @ TRIPLES).astype(np.int64)
    return total

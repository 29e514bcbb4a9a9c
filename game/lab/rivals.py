"""Baseline players that the levels are measured against. docs/computer.md describes them."""

from dataclasses import dataclass
from functools import partial

import numpy as np

from game.engine.cards import Card
from game.engine.melds import arrange
from game.engine.moves import Move
from game.engine.position import Position
from game.engine.rules import STANDARD
from game.opponent.batch import masks
from game.opponent.batch.masks import TRIPLES, Bools, Floats, Ints, to_floats
from game.opponent.batch.observations import Observations, observe, policy_move
from game.opponent.batch.solver import Discards, best_discards, costs_after_draw, solve
from game.opponent.habits import pseudorandom, take_turn, top_melds_or_knocks
from game.opponent.levels import LEVELS, Strategy


@dataclass
class Simple:
    """Takes any card that melds, and discards for the least deadwood, breaking ties at random."""

    rng: np.random.Generator
    max_knock_deadwood: int = STANDARD.knock_limit

    def choose_takes(self, obs: Observations) -> Bools:
        return masks.overlaps(masks.completions(obs.held), obs.top)

    def choose_discards(self, obs: Observations) -> tuple[Ints, Bools]:
        best = best_discards(obs.held, obs.top, tolerance=0)
        tie_breaks = self.rng.random(len(best.card), np.float32)
        chosen = masks.argmin_by_group(tie_breaks, best.batch_index)
        knocks = best.deadwood[chosen] <= obs.knock_limit.clip(0, self.max_knock_deadwood)
        return best.card[chosen], knocks


@dataclass
class Patient:
    """Knocks if it can in its first `knocking_turns` turns, and after that waits for gin.

    Of the discards within 5 of the least deadwood, it picks the lowest sum of: the deadwood left,
    `discard_risks`, and 18 * 0.9 ** turns * the mean deadwood after its seven best next draws.
    """

    knocking_turns: int = 3

    def choose_takes(self, obs: Observations) -> Bools:
        after = solve(obs.held | obs.top)
        is_lower = after.cost_after_discard >> 4 < solve(obs.held).deadwood
        return is_lower & ~masks.overlaps(after.loose, obs.top)

    def choose_discards(self, obs: Observations) -> tuple[Ints, Bools]:
        row, card, kept, deadwood = options = best_discards(obs.held, obs.top, tolerance=5)
        unseen = obs.unseen[row]
        next_deadwood = costs_after_draw(kept, solve(kept), unseen) >> 4
        # Near the end there may be fewer than seven unseen cards, so the rest count as no change.
        next_deadwood = np.where(masks.to_bools(unseen), next_deadwood, deadwood[:, None])
        best_seven = np.partition(next_deadwood, 6)[:, :7].mean(axis=1)
        cost = deadwood + 18 * 0.9 ** obs.turns[row] * best_seven + discard_risks(obs)[row, card]
        knock_limit = np.where(obs.turns < self.knocking_turns, obs.knock_limit, 0)
        return knock_or_discard(options, cost, knock_limit)


EAGER = Patient(knocking_turns=99)


def knock_or_discard(options: Discards, cost: Floats, knock_limit: Ints) -> tuple[Ints, Bools]:
    """In each hand, choose the lowest knock within the limit, or else the discard of least cost."""
    knocks = options.deadwood <= knock_limit[options.batch_index]
    cost = np.where(knocks, options.deadwood - 1000, cost)
    chosen = masks.argmin_by_group(cost, options.batch_index)
    return options.card[chosen], knocks[chosen]


def discard_risks(obs: Observations) -> Ints:
    """Return (batch, 52) scores for how likely each held card is to help the opponent.

    Each three-card meld that it could complete scores 3, plus 8 for each card of it seen taken.
    """
    is_possible = to_floats(obs.unseen | obs.opponent_known) @ TRIPLES.T == 2
    weight = 3 + 8 * (to_floats(obs.opponent_known) @ TRIPLES.T)
    risks: Ints = (is_possible * weight @ TRIPLES).astype(np.int64)
    return risks


def _simple_move(max_knock_deadwood: int, position: Position) -> Move:
    rng = np.random.default_rng(int(pseudorandom(position) * 2**32))
    return policy_move(Simple(rng, max_knock_deadwood), position)


def _safest_discard(position: Position, candidates: list[Card]) -> Card:
    [risks] = discard_risks(observe(position))
    loose = arrange(position.held).loose
    return min(candidates, key=lambda card: (card not in loose, risks[card.index], -card.points))


RIVALS: dict[str, Strategy] = {
    "simple": partial(_simple_move, STANDARD.knock_limit),
    "patient": partial(policy_move, Patient()),
    "eager": partial(policy_move, EAGER),
    "cautious": lambda position: take_turn(position, top_melds_or_knocks, _safest_discard),
    "five": partial(_simple_move, 5),
}
BUILT_IN = LEVELS | RIVALS

"""The distribution of the opponent's hand: every possible hand if there are few, else a sample."""

from functools import lru_cache
from itertools import combinations
from math import comb
from typing import NamedTuple

import numpy as np

from game.engine.position import Position
from game.engine.rules import HAND_SIZE
from game.opponent.batch.masks import Bools, Floats, Ints, to_bools
from game.opponent.batch.observations import LEVELS_THAT_ALWAYS_KNOCK, OPPONENTS, Observations
from game.opponent.batch.solver import solve
from game.opponent.expert import sampler
from game.opponent.expert.network import softmax

MAX_ENUMERATED_HANDS = 2000
SAMPLE_SIZE = 1024
# This much probability is spread evenly over all hands, so that no possible hand is ruled out.
_UNIFORM_SHARE = 0.01
_UNIFORM_SAMPLE_SIZE = 32
# Nobody plays on with gin, and a level that always knocks never keeps a hand that could knock. The
# network learns that only in part, so this is subtracted from the logit of such a hand.
_MISSED_KNOCK_PENALTY = 8


class Hands(NamedTuple):
    """Hands that the opponent could hold, with probabilities that sum to 1."""

    masks: Ints
    deadwood: Ints
    chances: Floats
    is_complete: bool  # Whether these are all the possible hands.

    def given(self, condition: Bools) -> "Hands":
        chances = self.chances[condition] / self.chances[condition].sum()
        return Hands(self.masks[condition], self.deadwood[condition], chances, self.is_complete)


def possible_hands(obs: Observations, weights: Floats) -> Hands:
    """Return the distribution for a batch of one. The same position always gets the same sample."""
    if obs.opponent_history[0]:
        always_knocks = OPPONENTS[obs.opponent_kind[0]] in LEVELS_THAT_ALWAYS_KNOCK
        would_knock = sampler.low_deadwood_features(int(obs.knock_limit[0]) if always_knocks else 0)
        weights = weights - _MISSED_KNOCK_PENALTY * would_knock
    unseen = np.flatnonzero(to_bools(obs.unseen))
    unknown = HAND_SIZE - int(obs.opponent_known[0]).bit_count()
    if comb(len(unseen), unknown) > MAX_ENUMERATED_HANDS:
        return _sample_hands(obs, weights)
    masks = obs.opponent_known | (1 << unseen)[_combinations(len(unseen), unknown)].sum(axis=1)
    solved = solve(masks)
    [chances] = softmax(sampler.hand_logits(weights, sampler.hand_features(masks[None], solved)))
    chances += _UNIFORM_SHARE * (1 / len(masks) - chances)
    return Hands(masks, solved.deadwood, chances, is_complete=True)


def _sample_hands(obs: Observations, weights: Floats) -> Hands:
    rng = np.random.default_rng(0)
    sampled, [is_valid], solved = sampler.sample(obs, weights, SAMPLE_SIZE, rng)
    features = sampler.hand_features(sampled, solved)
    proposal = sampler.proposal_logits(obs, weights, features)
    log_ratios = (sampler.hand_logits(weights, features) - proposal)[0, is_valid]
    importance = softmax(log_ratios) if is_valid.any() else log_ratios
    known = np.tile(obs.opponent_known, (1, _UNIFORM_SAMPLE_SIZE))
    [uniform] = sampler.fill_hands(known, obs.unseen, np.zeros((1, 52), np.float32), rng)
    shares = (1 - _UNIFORM_SHARE) * importance, np.full(len(uniform), _UNIFORM_SHARE / len(uniform))
    chances = np.concatenate(shares, dtype=np.float32)
    masks = np.concatenate([sampled[0, is_valid], uniform])
    deadwood = np.concatenate([solved.deadwood[is_valid], solve(uniform).deadwood])
    return Hands(masks, deadwood, chances / chances.sum(), is_complete=False)


def can_enumerate_hands(position: Position) -> bool:
    known = position.public.seen_in_hand(position.seat.other)
    return comb(len(position.unseen), HAND_SIZE - len(known)) <= MAX_ENUMERATED_HANDS


@lru_cache(maxsize=64)
def _combinations(size: int, count: int) -> np.ndarray:
    return np.array(list(combinations(range(size), count)), np.int8)

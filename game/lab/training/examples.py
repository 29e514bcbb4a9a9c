"""Turns the learner's decisions in a round of hands into training examples.

A value target is one row: the utility, followed by the probability of each outcome.
"""

from typing import NamedTuple

import numpy as np

from game.lab.simulator import Draws
from game.opponent.batch.masks import Bools, Floats, Ints, select, to_floats
from game.opponent.batch.observations import Observations
from game.opponent.batch.showdown import Results
from game.opponent.batch.solver import costs_after_draw, solve
from game.opponent.expert import sampler, utility
from game.opponent.expert.belief import infer
from game.opponent.expert.network import Network
from game.opponent.expert.policy import KNOCK_LOGITS
from game.opponent.expert.utility import OUTCOME_COUNT, OUTCOME_ENDINGS, OUTCOME_MARGINS, UTILITY

LUCK_FEATURES = 6
# The value network's last outputs are the coefficients of the features from `luck_of`.
LUCK_WEIGHTS = slice(KNOCK_LOGITS.stop, KNOCK_LOGITS.stop + LUCK_FEATURES)
# The λ of TD(λ): how much of a target comes from later play rather than from the next estimate.
_LAMBDA = 0.6
# The turns of one hand are much alike, so the belief network learns from only this share of them.
_BELIEF_SHARE = 0.4
_NEGATIVE_SAMPLES = 31
_SAMPLER_BATCH_SIZE = 128


class Transition(NamedTuple):
    """One decision by the learner at each of some tables."""

    next_draw: int  # The turn whose draw, if it has one, comes straight after this decision.
    tables: Ints
    inputs: Floats  # The value network's inputs.
    luck_weights: Floats
    best: Floats  # The estimates for the best move and the move made, laid out as value targets.
    chosen: Floats
    plays_on: Bools  # Whether play went on from the position that `inputs` describe.
    knock_target: Floats  # How a knock would really have ended; NaN if none was allowed.


class ValueExamples(NamedTuple):
    inputs: np.ndarray
    outcome_utilities: Floats
    play_on_target: Floats  # Each of the two targets is NaN where there is none.
    knock_target: Floats
    luck: Floats


class BeliefExamples(NamedTuple):
    obs: Ints  # (examples, the fields of `Observations`)
    hands: Ints  # The opponent's real hand, followed by the sampled negatives.
    proposal_logits: Floats  # Each hand's log probability of being sampled, up to a constant.
    next_discard: Ints  # The mask of the opponent's next discard, or 0 if the hand ended first.
    always_knocks: Bools


def luck_of(draws: Draws) -> Floats:
    """Return (draws, LUCK_FEATURES) control variates, which measure how lucky each draw was.

    Each is a feature of the card drawn, less its mean over the real stock. It averages 0 in any
    position, so subtracting a multiple of it from a target adds no bias. The value network learns
    which multiples remove the most variance.
    """
    after = costs_after_draw(draws.held, solve(draws.held), draws.stock).astype(np.int16)
    deadwood, loose = after >> 4, after & 15
    features = [
        deadwood == 0,
        deadwood <= draws.knock_limit[:, None],
        loose <= 1,
        loose / np.float32(3),
        deadwood / np.float32(12),
        np.sqrt(deadwood) / 2,
    ]
    stock = to_floats(draws.stock)
    weights = -stock / stock.sum(axis=1, keepdims=True)
    weights[np.arange(len(stock)), draws.card] += 1
    luck: Floats = np.einsum("mij,ij->im", np.array(features, np.float32), weights)
    return luck


def final_targets(results: Results, obs: Observations, win_model: utility.WinModel) -> Floats:
    margins = abs(results.points) - utility.bonuses(results.endings, obs)
    targets = np.zeros((len(margins), 1 + OUTCOME_COUNT), np.float32)
    targets[:, 0] = win_model.values(results)[:, UTILITY]
    for ending in np.unique(results.endings):
        rows, columns = results.endings == ending, np.flatnonzero(ending == OUTCOME_ENDINGS)
        for column in columns:
            share = np.interp(margins[rows], OUTCOME_MARGINS[columns], columns == column)
            targets[rows, 1 + column] = share
    return targets


def adjusted_utility(transitions: list[Transition], final: Floats, luck: Floats) -> Floats:
    """Return each hand's utility, with the luck of its draws and the cost of exploring removed."""
    adjusted = final[:, 0].copy()
    for step in transitions:
        from_luck = (step.luck_weights * luck[step.next_draw, step.tables]).sum(axis=1)
        adjusted[step.tables] += (step.best - step.chosen)[:, 0] - from_luck
    return adjusted


def value_examples(
    transitions: list[Transition], outcome_utilities: Floats, final: Floats, luck: Floats
) -> list[ValueExamples]:
    """Compute TD(λ) targets, backwards from each table's `final`. `luck` is by turn and table."""
    returns = final.copy()
    examples = []
    for step in reversed(transitions):
        later = returns[step.tables]
        step_luck = luck[step.next_draw, step.tables]
        play_on_target = np.where(step.plays_on[:, None], later, np.float32("nan"))
        inputs = step.inputs.astype(np.float16), outcome_utilities[step.tables]
        batch = ValueExamples(*inputs, play_on_target, step.knock_target, step_luck)
        examples.append(select(batch, step.plays_on | ~np.isnan(step.knock_target[:, 0])))
        later[:, 0] -= (step.luck_weights * step_luck).sum(axis=1)
        # Start from the best move's estimate, so that a mistake is not blamed on earlier moves.
        returns[step.tables] = step.best + _LAMBDA * (later - step.chosen)
    return examples


def belief_examples(
    samples: list[tuple[Observations, Ints]],
    always_knocks: Bools,
    network: Network,
    rng: np.random.Generator,
) -> list[BeliefExamples]:
    """Make examples from each turn's observations and the hands that the opponents really held.

    `always_knocks` marks the tables at which the opponent knocks whenever it can.
    """
    next_discards = np.zeros(len(always_knocks), np.int64)
    turns = []
    for obs, held in reversed(samples):
        turns.append(np.stack([held, next_discards[obs.table], *obs]))
        next_discards[obs.table] = obs.top
    shuffled = rng.permutation(np.hstack(turns).T)
    kept = shuffled[: 1 + int(_BELIEF_SHARE * len(shuffled))]
    examples = []
    for start in range(0, len(kept), _SAMPLER_BATCH_SIZE):
        held, next_discard, *fields = kept[start : start + _SAMPLER_BATCH_SIZE].T.copy()
        obs = Observations(*fields)
        weights = infer(network, obs).hand_weights
        negatives, is_valid, _ = sampler.sample(obs, weights, _NEGATIVE_SAMPLES, rng)
        hands = np.column_stack([held, negatives])
        features = sampler.hand_features(hands, solve(hands.ravel()))
        proposal = sampler.proposal_logits(obs, weights, features)
        proposal[:, 1:][~is_valid] = np.inf  # This gives an invalid hand no weight in the loss.
        knocks = always_knocks[obs.table]
        examples.append(BeliefExamples(np.array(obs).T, hands, proposal, next_discard, knocks))
    return examples

"""Turns the learner's decisions in a round of hands into examples for the networks.

A value target is one row: the worth, and then the chance of each outcome.
"""

from typing import NamedTuple

import numpy as np

from game.opponent.batch.knowledge import Knowledge
from game.opponent.batch.masks import Bools, Floats, Ints
from game.opponent.batch.showdown import Results
from game.opponent.batch.solver import solve
from game.opponent.expert import outlook, sampler
from game.opponent.expert.belief import infer
from game.opponent.expert.network import Network
from game.opponent.expert.outlook import OUTCOME_ENDINGS, OUTCOME_GAPS, OUTCOMES, WORTH
from game.opponent.expert.stakes import Stakes
from game.opponent.expert.valuation import KNOCKING

# The value network's last outputs say how much each measure of luck is worth.
LUCK = slice(KNOCKING.stop, None)
# The λ of TD(λ): how much of a target comes from later play rather than from the next estimate.
_LAMBDA = 0.6
# The turns of one hand are much alike, so the belief network learns from only this share of them.
_BELIEF_SHARE = 0.4
_RIVAL_HANDS = 31
_SEATS_AT_ONCE = 128


class Transition(NamedTuple):
    """One decision at each of some tables."""

    next_draw: int
    """The turn whose draw, if it has one, comes straight after this decision."""
    tables: Ints
    features: Floats
    luck_weights: Floats
    best: Floats
    chosen: Floats
    plays_on: Bools
    """Whether `features` describe the position that play went on from."""
    knocked: Floats
    """How a knock would really have ended, made or not; NaN where none was allowed."""


class BeliefSample(NamedTuple):
    tables: Ints
    seats: Knowledge
    other_hands: Ints


class ValueExamples(NamedTuple):
    features: np.ndarray
    outcome_worths: Floats
    played_on: Floats
    """This and `knocked` are targets, and NaN where there is none."""
    knocked: Floats
    luck: Floats


class BeliefExamples(NamedTuple):
    seats: Ints
    """A row of `Knowledge` for each."""
    hands: Ints
    """The hand that the other side really held, and then some that the sampler drew."""
    log_chances: Floats
    """Of the sampler's drawing each of those."""
    next_throws: Ints
    """The mask of the other side's next discard, or 0 if the hand ended first."""
    always_knocks: Bools


class RaceExamples(NamedTuple):
    against: Ints
    need: Ints
    they_need: Ints
    worth: Floats


def targets_of(results: Results, seats: Knowledge, stakes: Stakes) -> Floats:
    """The value targets of hands that are over."""
    gaps = abs(results.points) - outlook.bonuses(results.endings, seats)
    rows = np.zeros((len(gaps), 1 + OUTCOMES), np.float32)
    rows[:, 0] = outlook.certain(results, stakes)[:, WORTH]
    for ending in np.unique(results.endings):
        own, columns = results.endings == ending, np.flatnonzero(ending == OUTCOME_ENDINGS)
        for column in columns:
            rows[own, 1 + column] = np.interp(gaps[own], OUTCOME_GAPS[columns], columns == column)
    return rows


def deserved_worth(transitions: list[Transition], final: Floats, luck: Floats) -> Floats:
    """What each hand was worth, less the luck of its draws and the cost of exploring."""
    worth = final[:, 0].copy()
    for step in transitions:
        lucky = (step.luck_weights * luck[step.next_draw, step.tables]).sum(axis=1)
        worth[step.tables] += (step.best - step.chosen)[:, 0] - lucky
    return worth


def value_examples(
    transitions: list[Transition], outcome_worths: Floats, final: Floats, luck: Floats
) -> list[ValueExamples]:
    """`final` has each table's target at the end, and `luck` its luck in each turn."""
    returns, found = final.copy(), []
    for step in reversed(transitions):
        later, lucky = returns[step.tables], luck[step.next_draw, step.tables]
        played_on = np.where(step.plays_on[:, None], later, np.float32("nan"))
        is_useful = step.plays_on | ~np.isnan(step.knocked[:, 0])
        inputs = step.features.astype(np.float16), outcome_worths[step.tables]
        columns = *inputs, played_on, step.knocked, lucky
        found.append(ValueExamples._make(column[is_useful] for column in columns))
        later[:, 0] -= (step.luck_weights * lucky).sum(axis=1)
        # This is measured from the best move, so that a mistake is not blamed on earlier ones.
        returns[step.tables] = step.best + _LAMBDA * (later - step.chosen)
    return found


def belief_examples(
    samples: list[BeliefSample], always_knocks: Bools, network: Network, rng: np.random.Generator
) -> list[BeliefExamples]:
    """`always_knocks` says at which tables the other side knocks whenever it can."""
    next_throws, rows = np.zeros(len(always_knocks), np.int64), []
    for tables, seats, other_hands in reversed(samples):
        rows.append(np.stack([other_hands, next_throws[tables], always_knocks[tables], *seats]))
        next_throws[tables] = seats.top
    kept = rng.permutation(every := np.hstack(rows).T)[: 1 + int(_BELIEF_SHARE * len(every))]
    found = []
    for start in range(0, len(kept), _SEATS_AT_ONCE):
        held, thrown, knocks, *fields = kept[start : start + _SEATS_AT_ONCE].T.copy()
        seats = Knowledge(*fields)
        hands, log_chances = _with_rival_hands(held, seats, network, rng)
        found.append(BeliefExamples(np.array(seats).T, hands, log_chances, thrown, knocks == 1))
    return found


def _with_rival_hands(
    held: Ints, seats: Knowledge, network: Network, rng: np.random.Generator
) -> tuple[Ints, Floats]:
    terms = infer(network, seats).hand_terms
    drawn = sampler.draw(seats, terms, _RIVAL_HANDS, rng)
    hands = np.column_stack([held, drawn.hands])
    counts = sampler.term_counts(hands, solve(hands.ravel()))
    log_chances = sampler.log_chance_of_drawing(seats, terms, counts)
    log_chances[:, 1:][~drawn.is_as_planned] = np.inf  # This gives them no weight.
    return hands, log_chances

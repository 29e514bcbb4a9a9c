"""Turns the learner's notes on a round of hands into examples for the two networks."""

from typing import NamedTuple

import numpy as np

from game.opponent.batch.knowledge import Knowledge
from game.opponent.batch.masks import Bools, Floats, Ints
from game.opponent.expert.outlook import WORTH
from game.opponent.expert.valuation import OUTPUTS

# How much of a decision's target comes from later play rather than from the next estimate.
_LAMBDA = 0.7


class Weighing(NamedTuple):
    next_draw: int
    """The turn whose draw, if it has one, comes straight after this decision."""
    tables: Ints
    features: Floats
    raw: Floats
    best: Floats
    chosen: Floats
    plays_on: Bools
    """Whether `features` describe the position that play went on from."""
    knocked: Floats
    """How a knock would really have ended, made or not; NaN where none was allowed."""


class Glimpse(NamedTuple):
    tables: Ints
    seats: Knowledge
    other_hands: Ints


class ValueExamples(NamedTuple):
    """The two targets are outlooks, and NaN where there is none."""

    features: Floats
    played_on: Floats
    knocked: Floats
    luck: Floats


class BeliefExamples(NamedTuple):
    seats: Knowledge
    other_hands: Ints
    next_throws: Ints
    """The mask of the other side's next discard, or 0 if the hand ended first."""
    is_eager: Bools


class RaceExamples(NamedTuple):
    against: Ints
    need: Ints
    they_need: Ints
    worth: Floats


def deserved_worth(weighings: list[Weighing], final: Floats, luck: Floats) -> Floats:
    """What each hand was worth, less the luck of its draws and the cost of exploring."""
    worth = final[:, WORTH].copy()
    for step in weighings:
        lucky = (step.raw[:, OUTPUTS:] * luck[step.next_draw, step.tables]).sum(axis=1)
        worth[step.tables] += (step.best - step.chosen)[:, WORTH] - lucky
    return worth


def value_examples(weighings: list[Weighing], final: Floats, luck: Floats) -> list[ValueExamples]:
    """`final` has each table's outlook at the end, and `luck` its luck in each turn."""
    returns, found = final.copy(), []
    for step in reversed(weighings):
        later, lucky = returns[step.tables], luck[step.next_draw, step.tables]
        played_on = np.where(step.plays_on[:, None], later, np.float32("nan"))
        is_useful = step.plays_on | ~np.isnan(step.knocked[:, WORTH])
        columns = step.features, played_on, step.knocked, lucky
        found.append(ValueExamples(*(column[is_useful] for column in columns)))
        later[:, WORTH] -= (step.raw[:, OUTPUTS:] * lucky).sum(axis=1)
        # This is measured from the best move, so that a mistake is not blamed on earlier ones.
        returns[step.tables] = step.best + _LAMBDA * (later - step.chosen)
    return found


def belief_examples(glimpses: list[Glimpse], is_eager: Bools) -> list[BeliefExamples]:
    """`is_eager` says at which tables the other side knocks whenever it can."""
    next_throws, found = np.zeros(len(is_eager), np.int64), []
    for tables, seats, other_hands in reversed(glimpses):
        found.append(BeliefExamples(seats, other_hands, next_throws[tables], is_eager[tables]))
        next_throws[tables] = seats.top
    return found

"""What the value network is told about the ten cards that a move would leave.

Training computes `describe_hands` with training/features.c, so a change here is made there too.
"""

from typing import NamedTuple

import numpy as np

from game.engine.rules import STANDARD
from game.opponent.batch.knowledge import Knowledge
from game.opponent.batch.masks import (
    ACES,
    POINTS,
    TRIPLES,
    Floats,
    Ints,
    above,
    below,
    extensions,
    has,
    ones,
    partners,
)
from game.opponent.batch.solver import costs_after_draw, solve
from game.opponent.expert.belief import STOCK_STEPS, Belief
from game.opponent.expert.stakes import Stakes

SITUATION_COUNT, HAND_COUNT = 66, 174
COUNT = SITUATION_COUNT + HAND_COUNT
NO_CARD = -1

_DEADWOOD_STEPS = np.array([0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 13, 16, 20, 25, 30, 40, 50])
_NEXT_DEADWOOD_STEPS = np.array([0, 1, 2, 3, 5, 7, 10, 14, 20, 30])
_GAIN_STEPS = np.array([-26, -20, -15, -11, -8, -5, -3, -1])
_LOOSE_STEPS = np.arange(7)
_BY_POINTS = np.eye(10, dtype=np.float32)[POINTS - 1]
_POINTS = POINTS.astype(np.float32) / 10
_TRIPLE_CARDS = TRIPLES.nonzero()[1].reshape(-1, 3)
_TRIPLE_MASKS = (1 << _TRIPLE_CARDS).sum(axis=1)
_IS_RUN = np.diff(_TRIPLE_CARDS)[:, 0] == 1
# For each three-card meld, the cards that would fit on it.
_TRIPLE_ENDS = ones(np.bitwise_or(*extensions(_TRIPLE_MASKS * _IS_RUN, _TRIPLE_MASKS * ~_IS_RUN)))


class Setting(NamedTuple):
    """What all of a seat's moves have in common, one row a seat."""

    situation: Floats
    by_card: Floats
    """Seven rows of chances: see `setting_of`."""
    their_deadwood: Floats
    """The chance that it is at most 0, 1 ... 10."""
    shown: Ints
    hidden: Ints
    """The cards in the stock or in the other hand."""
    knock_limit: Ints


def setting_of(seats: Knowledge, belief: Belief, stakes: Stakes) -> Setting:
    unseen, they_hold = ones(seats.unseen), ones(seats.they_hold)
    in_stock, hidden = unseen * (1 - belief.holds), unseen + they_hold
    by_card = [
        in_stock / (in_stock.sum(axis=1, keepdims=True) + 1e-6),
        hidden * belief.throws_next,
        hidden * belief.holds_loose,
        # How obtainable a card is. One that is loose in the other hand may yet be thrown.
        in_stock + hidden * (0.4 * belief.holds_loose + 2 * belief.throws_next),
        belief.wants,
        belief.goes_gin,
        belief.fits,
    ]
    counts = [
        seats.turns / 8,
        seats.stock % 2,
        seats.is_offer,
        seats.is_offer * np.bitwise_count(seats.they_declined),
        np.bitwise_count(seats.they_hold) / 2,
        seats.knock_limit / STANDARD.knock_limit - 1,
        seats.knock_limit == 0,
        seats.knock_limit <= 4,
        seats.knock_limit < STANDARD.knock_limit,
    ]
    gin, undercut = seats.gin_bonus, seats.undercut_bonus
    bonuses = np.column_stack([gin / STANDARD.gin_bonus, undercut / STANDARD.undercut_bonus])
    situation = [
        2 * seats.faces_level,
        np.column_stack(counts),
        bonuses - 1,
        2 * np.sqrt(bonuses) - 2,
        seats.stock[:, None] <= STOCK_STEPS,
        stakes.curve(),
        2 * belief.overall,
    ]
    return Setting(
        np.hstack(situation, dtype=np.float32),
        np.stack(by_card, axis=1),
        belief.overall[:, :11],
        seats.shown,
        seats.unseen | seats.they_hold,
        seats.knock_limit,
    )


def describe_hands(setting: Setting, owner: Ints, kept: Ints, thrown: Ints) -> Floats:
    """One row for each of `kept`. Where `thrown` is NO_CARD, the seat is about to draw or pass."""
    by_card, shown, limit = setting.by_card[owner], setting.shown[owner], setting.knock_limit[owner]
    drawn, offered, spare, obtainable, wants, goes_gin, fits = by_card.swapaxes(0, 1)
    # The next card may be drawn, be thrown by the other side now, or be thrown by them later.
    sources, rows = by_card[:, :3], np.arange(len(owner))

    solved = solve(kept)
    deadwood, loose_mask, runs = solved.deadwood, solved.loose, solved.runs
    after = costs_after_draw(kept, solved, setting.hidden[owner])
    next_deadwood, next_loose = after >> 4, after & 15
    change = next_deadwood - deadwood[:, None]
    by_deadwood = _within(sources[:, :2], next_deadwood, _NEXT_DEADWOOD_STEPS)
    by_limit = _within(sources[:, :2], next_deadwood - limit[:, None], np.array([0, 3]))

    loose = ones(loose_mask)
    one_away, two_away, room_to_grow = _prospects(loose, obtainable)
    on_runs, on_sets = extensions(runs, kept & ~solved.outside_sets)
    ends = ones(on_runs | on_sets)
    beyond_ends = ones((above(on_runs) | below(on_runs)) & ~on_runs)
    outs = obtainable * (next_loose < (solved.cost & 15)[:, None])
    is_throw = thrown != NO_CARD
    throw = (1 << thrown.clip(0)) * is_throw
    same_rank = (ACES << thrown % 13) * is_throw
    danger, gin_danger, lay_off = by_card[rows, 4:, thrown].T * is_throw
    by_points = [
        loose,
        np.minimum(one_away, 2) * loose,
        (one_away < 0.05) * loose,
        two_away * loose / 2,
        2 * wants * loose,
    ]

    blocks = [
        setting.situation[owner],
        deadwood[:, None] <= _DEADWOOD_STEPS,
        (solved.cost & 15)[:, None] <= _LOOSE_STEPS,
        # Square roots, because the first few outs matter most.
        2 * np.sqrt(by_deadwood),
        2 * np.sqrt(by_limit),
        2 * np.sqrt(_within(sources, next_loose, _LOOSE_STEPS)),
        3 * _within(sources, change, _GAIN_STEPS),
        np.stack(by_points, axis=1) @ _BY_POINTS,
        deadwood / 25,
        (solved.cost_after_throw >> 4) / 25,
        deadwood <= limit,
        np.tanh((deadwood - limit) / 8),
        2 * setting.their_deadwood[owner, deadwood.clip(0, 10)] * (deadwood <= 10),
        _dot(change.astype(np.float32), drawn) / 3,
        _dot(ends, drawn) * 8,
        _dot(ends, offered) * 8,
        _dot(ends, spare) * 2,
        ends * spare @ _POINTS * 4,
        _dot(beyond_ends, obtainable) / 2,
        room_to_grow / 3,
        _dot(outs, wants),
        _dot(outs, ones(partners(shown & kept))) / 2,
        _dot(outs, ones(same_rank)),
        _dot(outs, ones(partners(throw) & ~same_rank)),
        fits * loose @ _POINTS * 5,
        _dot(fits, loose) * 2,
        _dot(goes_gin, loose) * 5,
        np.where(has(loose_mask), wants, 1).min(axis=1) * 3,
        _dot(wants, ones(kept)),
        np.bitwise_count(shown & kept) / 2,
        np.bitwise_count(shown & loose_mask),
        np.bitwise_count(runs) / 4,
        is_throw,
        4 * danger,
        4 * danger * _POINTS[thrown],
        10 * gin_danger,
        4 * lay_off,
        is_throw / POINTS[thrown],
    ]
    return np.hstack([block.reshape(len(owner), -1) for block in blocks], dtype=np.float32)


def _prospects(loose: Floats, obtainable: Floats) -> tuple[Floats, Floats, Floats]:
    """For each card, the melds that loose cards are one and two cards short of, by their odds.

    Last comes the room that the melds which are one card short would have to grow.
    """
    count = loose @ TRIPLES.T
    odds = (loose + obtainable)[:, _TRIPLE_CARDS].prod(axis=2)
    one_short, two_short = (count == 2) * odds, (count == 1) * odds
    room = _dot(one_short @ _TRIPLE_ENDS, obtainable)
    return one_short @ TRIPLES, two_short @ TRIPLES, room


def _within(weights: Floats, values: Ints, steps: Ints) -> Floats:
    """For each row of weights and each step: the sum over the cards with a value up to the step."""
    return weights @ (values[:, :, None] <= steps).astype(np.float32)


def _dot(first: Floats, second: Floats) -> Floats:
    product: Floats = np.einsum("ij,ij->i", first, second)
    return product

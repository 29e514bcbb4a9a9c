"""What the value network is told about the ten cards that a move would leave."""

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
from game.opponent.batch.solver import Solved, costs_after_draw
from game.opponent.expert.belief import STOCK_STEPS, Belief
from game.opponent.expert.stakes import Stakes

COUNT, SUIT_COUNT = 241, 7 * 13
NO_CARD = -1

_DEADWOOD_STEPS = np.array([0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 13, 16, 20, 25, 30, 40, 50])
_NEXT_DEADWOOD_STEPS = np.array([0, 1, 2, 3, 5, 7, 10, 14, 20, 30])
_GAIN_STEPS = np.array([-26, -20, -15, -11, -8, -5, -3, -1])
_LOOSE_STEPS, _LIMIT_STEPS = np.arange(7), np.array([0, 3])
_BY_POINTS = np.eye(10, dtype=np.float32)[POINTS - 1]
_POINTS = POINTS.astype(np.float32) / 10
_TRIPLE_CARDS = TRIPLES.nonzero()[1].reshape(-1, 3)
_TRIPLE_MASKS = (1 << _TRIPLE_CARDS).sum(axis=1)
_TINY = np.float32(1e-10)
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
    seats = seats.within_training()
    unseen, they_hold = ones(np.array([seats.unseen, seats.they_hold]))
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
    bonuses = np.array([gin / STANDARD.gin_bonus, undercut / STANDARD.undercut_bonus]).T
    situation = [
        2 * seats.faces_level,
        np.array(counts, np.float32).T,
        bonuses - 1,
        2 * np.sqrt(bonuses) - 2,
        seats.stock[:, None] <= STOCK_STEPS,
        stakes.curve,
        2 * belief.overall,
    ]
    return Setting(
        np.concatenate(situation, axis=1, dtype=np.float32),
        np.ascontiguousarray(np.array(by_card).swapaxes(0, 1)),
        belief.overall[:, :11],
        seats.shown,
        seats.unseen | seats.they_hold,
        seats.knock_limit,
    )


def describe_hands(
    setting: Setting, owner: Ints, kept: Ints, solved: Solved, thrown: Ints
) -> Floats:
    """One row for each of `kept`. Where `thrown` is NO_CARD, the seat is about to draw or pass."""
    by_card, shown, limit = setting.by_card[owner], setting.shown[owner], setting.knock_limit[owner]
    drawn, offered, spare, obtainable, wants, goes_gin, fits = by_card.swapaxes(0, 1)
    # The next card may be drawn, be thrown by the other side now, or be thrown by them later.
    sources, rows = by_card[:, :3], np.arange(len(owner))

    deadwood, loose_mask, runs = solved.deadwood, solved.loose, solved.runs
    after = costs_after_draw(kept, solved, setting.hidden[owner]).astype(np.int16)
    next_deadwood, next_loose = after >> 4, after & 15
    change = next_deadwood - deadwood[:, None].astype(np.int16)
    by_deadwood = _within(sources[:, :2], next_deadwood, _NEXT_DEADWOOD_STEPS)
    by_limit = _within(sources[:, :2], next_deadwood - limit[:, None], _LIMIT_STEPS)

    on_runs, on_sets = extensions(runs, kept & ~solved.outside_sets)
    is_throw, card = thrown != NO_CARD, np.maximum(thrown, 0)
    near_shown, near_throw = partners(np.array([shown & kept, is_throw << card]))
    same_rank = (ACES << card % 13) * is_throw
    masks = loose_mask, on_runs | on_sets, (above(on_runs) | below(on_runs)) & ~on_runs, kept
    planes = ones(np.array([*masks, near_shown, same_rank, near_throw & ~same_rank]))
    loose, ends, beyond_ends, in_hand = planes[:4]
    one_away, two_away, room_to_grow = _prospects(loose, obtainable)
    outs = obtainable * (next_loose < (solved.cost & 15)[:, None])
    outs_near_shown, outs_of_its_rank, outs_near_throw = np.vecdot(planes[4:], outs)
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
        (np.array(by_points) @ _BY_POINTS).swapaxes(0, 1),
    ]
    single = [
        deadwood / 25,
        (solved.cost_after_throw >> 4) / 25,
        deadwood <= limit,
        np.tanh((deadwood - limit) / 8),
        2 * setting.their_deadwood[owner, np.minimum(deadwood, 10)] * (deadwood <= 10),
        np.vecdot(change.astype(np.float32), drawn) / 3,
        np.vecdot(ends, drawn) * 8,
        np.vecdot(ends, offered) * 8,
        np.vecdot(ends, spare) * 2,
        ends * spare @ _POINTS * 4,
        np.vecdot(beyond_ends, obtainable) / 2,
        room_to_grow / 3,
        np.vecdot(outs, wants),
        outs_near_shown / 2,
        outs_of_its_rank,
        outs_near_throw,
        fits * loose @ _POINTS * 5,
        np.vecdot(fits, loose) * 2,
        np.vecdot(goes_gin, loose) * 5,
        np.where(loose, wants, 1).min(axis=1) * 3,
        np.vecdot(wants, in_hand),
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
    columns = [*(block.reshape(len(owner), -1) for block in blocks), np.array(single, np.float32).T]
    return np.concatenate(columns, axis=1, dtype=np.float32)


def describe_suits(
    setting: Setting, owner: Ints, kept: Ints, solved: Solved, thrown: Ints
) -> Floats:
    """The cards themselves, with four rows for each of `kept`: one for each suit."""
    throw = (thrown != NO_CARD) << np.maximum(thrown, 0)
    masks = np.array([solved.loose, kept ^ solved.loose, throw]).T
    rows = np.empty((len(owner), 4, SUIT_COUNT // 13, 13), np.float32)
    rows[:, :, :3] = has(masks).reshape(-1, 3, 4, 13).swapaxes(1, 2)
    rows[:, :, 3:5] = setting.by_card[owner, 3:5].reshape(-1, 2, 4, 13).swapaxes(1, 2)
    # The loose and the obtainable cards of each rank, in all the suits.
    of_rank = rows[:, :, 0:4:3]
    rows[:, :, 5:] = (of_rank[:, 0] + of_rank[:, 1] + of_rank[:, 2] + of_rank[:, 3])[:, None] / 2
    return rows.reshape(len(owner), 4, SUIT_COUNT)


def _prospects(loose: Floats, obtainable: Floats) -> tuple[Floats, Floats, Floats]:
    """For each card, the melds that loose cards are one and two cards short of, by their odds.

    Last comes the room that the melds which are one card short would have to grow.
    """
    count = loose @ TRIPLES.T
    odds = np.exp(np.log(loose + obtainable + _TINY) @ TRIPLES.T)
    one_short, two_short = (count == 2) * odds, (count == 1) * odds
    room = np.vecdot(one_short @ _TRIPLE_ENDS, obtainable)
    return one_short @ TRIPLES, two_short @ TRIPLES, room


def _within(weights: Floats, values: np.ndarray, steps: Ints) -> Floats:
    """For each row of weights and each step: the sum over the cards with a value up to the step."""
    # With the steps on the first axis, NumPy compares long rows, which is several times faster.
    is_within = values.astype(np.int8) <= steps.astype(np.int8)[:, None, None]
    return weights @ is_within.astype(np.float32).transpose(1, 2, 0)

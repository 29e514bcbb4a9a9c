"""The value network's inputs, which describe the ten cards that each move would leave.

The constant factors only bring the inputs to a similar scale. Any change here needs new weights.
"""

from typing import NamedTuple

import numpy as np

from game.engine.rules import STANDARD
from game.opponent.batch import masks
from game.opponent.batch.masks import CARD_POINTS, TRIPLE_MASKS, TRIPLES, Floats, Ints, to_floats
from game.opponent.batch.observations import Observations
from game.opponent.batch.solver import Solved, costs_after_draw
from game.opponent.expert.belief import STOCK_THRESHOLDS, Belief
from game.opponent.expert.utility import WinModel

HAND_INPUTS, SUIT_INPUTS = 241, 7 * 13  # HAND_INPUTS must grow by one for a new kind of opponent.
NO_CARD = -1  # This stands in for the discard when the move is a draw or a pass.

# A number is encoded as one input for each threshold, which says whether it is at most that much.
_DEADWOOD_THRESHOLDS = np.array([0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 13, 16, 20, 25, 30, 40, 50])
_NEXT_DEADWOOD_THRESHOLDS = np.array([0, 1, 2, 3, 5, 7, 10, 14, 20, 30])
_CHANGE_THRESHOLDS = np.array([-26, -20, -15, -11, -8, -5, -3, -1])
_LOOSE_THRESHOLDS = np.arange(7)
_OVER_LIMIT_THRESHOLDS = np.array([0, 3])
_POINTS_ONE_HOT = np.eye(10, dtype=np.float32)[CARD_POINTS - 1]
_SCALED_POINTS = CARD_POINTS.astype(np.float32) / 10
_EPSILON = np.float32(1e-10)
# (96, 52): the cards that extend each three-card meld.
_TRIPLE_ENDS = to_floats(masks.fitting_cards(TRIPLE_MASKS))


class SharedInputs(NamedTuple):
    """The inputs that are the same for every move in a position, with one row a position."""

    situation: Floats
    by_card: Floats  # (batch, 7, 52): the estimates that `shared_inputs` lists.
    opponent_deadwood: Floats  # The probability that it is at most 0, 1 ... 10.
    revealed: Ints  # The player's own cards that the opponent saw being taken.
    hidden: Ints  # The cards in the stock or in the opponent's hand.
    knock_limit: Ints


def shared_inputs(obs: Observations, belief: Belief, win_model: WinModel) -> SharedInputs:
    obs = obs.clipped_to_training_rules()
    unseen, opponent_known = to_floats(np.array([obs.unseen, obs.opponent_known]))
    in_stock = unseen * (1 - belief.holds)
    hidden = unseen + opponent_known
    by_card = [
        in_stock / (in_stock.sum(axis=1, keepdims=True) + 1e-6),
        hidden * belief.discards_next,
        hidden * belief.holds_loose,
        # How obtainable a card is. One that is loose in the opponent's hand may yet be discarded.
        in_stock + hidden * (0.4 * belief.holds_loose + 2 * belief.discards_next),
        belief.wants,
        belief.goes_gin,
        belief.fits,
    ]
    scalars = [
        obs.turns / 8,
        obs.stock_count % 2,
        obs.is_offer,
        obs.is_offer * np.bitwise_count(obs.opponent_declined),
        np.bitwise_count(obs.opponent_known) / 2,
        obs.knock_limit / STANDARD.knock_limit - 1,
        obs.knock_limit == 0,
        obs.knock_limit <= 4,
        obs.knock_limit < STANDARD.knock_limit,
    ]
    gin, undercut = obs.gin_bonus, obs.undercut_bonus
    bonuses = np.array([gin / STANDARD.gin_bonus, undercut / STANDARD.undercut_bonus]).T
    situation = [
        2 * obs.opponent_one_hot,
        np.array(scalars, np.float32).T,
        bonuses - 1,
        2 * np.sqrt(bonuses) - 2,
        obs.stock_count[:, None] <= STOCK_THRESHOLDS,
        win_model.curve,
        2 * belief.whole_hand,
    ]
    return SharedInputs(
        np.concatenate(situation, axis=1, dtype=np.float32),
        np.ascontiguousarray(np.array(by_card).swapaxes(0, 1)),
        belief.whole_hand[:, :11],
        obs.revealed,
        obs.unseen | obs.opponent_known,
        obs.knock_limit,
    )


def hand_inputs(shared: SharedInputs, kept: Ints, solved: Solved, discard: Ints) -> Floats:
    """Return (moves, HAND_INPUTS) features. Every argument has one row for each move."""
    situation, by_card, opponent_deadwood, revealed, hidden, limit = shared
    drawn, offered, spare, obtainable, wants, goes_gin, fits = by_card.swapaxes(0, 1)
    rows = np.arange(len(kept))

    # The hand after one more card: from the stock, the opponent's next discard, or a later discard.
    sources = by_card[:, :3]
    deadwood, loose_mask, runs = solved.deadwood, solved.loose, solved.runs
    after = costs_after_draw(kept, solved, hidden).astype(np.int16)
    next_deadwood, next_loose = after >> 4, after & 15
    change = next_deadwood - deadwood[:, None].astype(np.int16)
    by_deadwood = _cumulative(sources[:, :2], next_deadwood, _NEXT_DEADWOOD_THRESHOLDS)
    by_limit = _cumulative(sources[:, :2], next_deadwood - limit[:, None], _OVER_LIMIT_THRESHOLDS)

    # The cards that would extend a meld or reduce the loose cards, and the risk of the discard.
    on_runs, on_sets = masks.extensions(runs, kept & ~solved.outside_sets)
    is_discard = discard != NO_CARD
    card = np.maximum(discard, 0)
    near_revealed, near_discard = masks.partners(np.array([revealed & kept, is_discard << card]))
    same_rank = (masks.ACES << card % 13) * is_discard
    own = loose_mask, on_runs | on_sets, masks.neighbours(on_runs) & ~on_runs, kept
    planes = to_floats(np.array([*own, near_revealed, same_rank, near_discard & ~same_rank]))
    loose, ends, beyond_ends, in_hand = planes[:4]
    one_away, two_away, room_to_grow = _partial_melds(loose, obtainable)
    outs = obtainable * (next_loose < solved.loose_count[:, None])
    outs_near_revealed, outs_of_same_rank, outs_near_discard = np.vecdot(planes[4:], outs)
    danger, gin_danger, lay_off = by_card[rows, 4:, discard].T * is_discard
    summed_by_points = [
        loose,
        np.minimum(one_away, 2) * loose,
        (one_away < 0.05) * loose,
        two_away * loose / 2,
        2 * wants * loose,
    ]

    blocks = [
        situation,
        deadwood[:, None] <= _DEADWOOD_THRESHOLDS,
        solved.loose_count[:, None] <= _LOOSE_THRESHOLDS,
        # These take square roots, because the first few useful cards matter most.
        2 * np.sqrt(by_deadwood),
        2 * np.sqrt(by_limit),
        2 * np.sqrt(_cumulative(sources, next_loose, _LOOSE_THRESHOLDS)),
        3 * _cumulative(sources, change, _CHANGE_THRESHOLDS),
        (np.array(summed_by_points) @ _POINTS_ONE_HOT).swapaxes(0, 1),
    ]
    scalars = [
        deadwood / 25,
        (solved.cost_after_discard >> 4) / 25,
        deadwood <= limit,
        np.tanh((deadwood - limit) / 8),
        2 * opponent_deadwood[rows, np.minimum(deadwood, 10)] * (deadwood <= 10),
        np.vecdot(change.astype(np.float32), drawn) / 3,
        np.vecdot(ends, drawn) * 8,
        np.vecdot(ends, offered) * 8,
        np.vecdot(ends, spare) * 2,
        ends * spare @ _SCALED_POINTS * 4,
        np.vecdot(beyond_ends, obtainable) / 2,
        room_to_grow / 3,
        np.vecdot(outs, wants),
        outs_near_revealed / 2,
        outs_of_same_rank,
        outs_near_discard,
        fits * loose @ _SCALED_POINTS * 5,
        np.vecdot(fits, loose) * 2,
        np.vecdot(goes_gin, loose) * 5,
        np.where(loose, wants, 1).min(axis=1) * 3,
        np.vecdot(wants, in_hand),
        np.bitwise_count(revealed & kept) / 2,
        np.bitwise_count(revealed & loose_mask),
        np.bitwise_count(runs) / 4,
        is_discard,
        4 * danger,
        4 * danger * _SCALED_POINTS[discard],
        10 * gin_danger,
        4 * lay_off,
        is_discard / CARD_POINTS[discard],
    ]
    columns = [*(block.reshape(len(kept), -1) for block in blocks), np.array(scalars, np.float32).T]
    return np.concatenate(columns, axis=1, dtype=np.float32)


def suit_inputs(shared: SharedInputs, kept: Ints, solved: Solved, discard: Ints) -> Floats:
    """Return (moves, 4, SUIT_INPUTS) inputs that show the individual cards of each suit."""
    discard_mask = (discard != NO_CARD) << np.maximum(discard, 0)
    cards = np.array([solved.loose, kept ^ solved.loose, discard_mask]).T
    rows = np.empty((len(kept), 4, SUIT_INPUTS // 13, 13), np.float32)
    rows[:, :, :3] = masks.to_bools(cards).reshape(-1, 3, 4, 13).swapaxes(1, 2)
    # Next come how obtainable each card is, and how likely the opponent is to want it.
    rows[:, :, 3:5] = shared.by_card[:, 3:5].reshape(-1, 2, 4, 13).swapaxes(1, 2)
    # Last come the loose and the obtainable cards of each rank, summed over the suits.
    of_rank = rows[:, :, 0:4:3]
    rows[:, :, 5:] = (of_rank[:, 0] + of_rank[:, 1] + of_rank[:, 2] + of_rank[:, 3])[:, None] / 2
    return rows.reshape(len(kept), 4, SUIT_INPUTS)


def _partial_melds(loose: Floats, obtainable: Floats) -> tuple[Floats, Floats, Floats]:
    """Count each card's melds that lack one card, and those that lack two, weighted by their odds.

    The third result is how much room the melds that lack one card would have to grow.
    """
    count = loose @ TRIPLES.T
    odds = np.exp(np.log(loose + obtainable + _EPSILON) @ TRIPLES.T)
    one_short, two_short = (count == 2) * odds, (count == 1) * odds
    room = np.vecdot(one_short @ _TRIPLE_ENDS, obtainable)
    return one_short @ TRIPLES, two_short @ TRIPLES, room


def _cumulative(chances: Floats, values: np.ndarray, thresholds: Ints) -> Floats:
    """For each threshold, sum the (moves, n, 52) chances of the cards whose value is within it."""
    # With thresholds on the first axis, NumPy compares long rows, which is several times faster.
    is_within = values.astype(np.int8) <= thresholds.astype(np.int8)[:, None, None]
    return chances @ is_within.astype(np.float32).transpose(1, 2, 0)

"""The belief network, which infers the opponent's hand from their takes, passes and discards.

It outputs the weights of the log-linear model of whole hands in sampler.py. It also outputs quick
estimates for each card, which feed the value network and are never shown. It runs once for each
suit, also seeing the sum of all four, so it treats the suits alike. It is not told which card the
player has just picked up, so one belief serves a whole turn.
"""

from typing import Any, NamedTuple, TypeVar

import numpy as np

from game.engine.rules import STANDARD
from game.opponent.batch.masks import Floats, fitting_cards, partners, to_floats
from game.opponent.batch.observations import HISTORY_LENGTH, OPPONENTS, Observations, unpack_history
from game.opponent.expert import sampler
from game.opponent.expert.network import Network, forward, sigmoid

Array = TypeVar("Array", bound=Any)  # A NumPy array, or a PyTorch tensor in training.

# A number is encoded as one flag for each threshold, which says whether it is at most that much.
DEADWOOD_THRESHOLDS = np.array([0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 15, 20, 30, 45])
LOOSE_THRESHOLDS = np.array([1, 2, 3, 4, 6])
STOCK_THRESHOLDS = np.array([2, 3, 4, 5, 7, 10, 13, 16, 19, 22, 24, 26, 28, 30])
_TO_GO_THRESHOLDS = np.array([1, 10, 25, 50])

# In the recency inputs, each later discard multiplies the weight of an earlier one by this much.
_FAST_DECAY, _SLOW_DECAY = 0.45, 0.85
_PLANES = 12  # The number of inputs that have a value for each card.
_SCALARS = 6 + len(STOCK_THRESHOLDS) + len(_TO_GO_THRESHOLDS) + len(OPPONENTS) - 1
INPUT_SIZE = 2 * _PLANES * 13 + _SCALARS
# Each card, and the whole hand, has outputs for `Belief`'s estimates, then log-linear weights.
CARD_ESTIMATES = 6
HAND_ESTIMATES = len(DEADWOOD_THRESHOLDS) + len(LOOSE_THRESHOLDS) + 1
_PER_CARD = CARD_ESTIMATES + sampler.CARD_FEATURES // 52
_LAY_OFF_KINDS = 2
# A suit's output row has three parts: per card, per kind of `lay_off_cards`, and the whole hand.
_CARD_OUTPUTS = slice(_PER_CARD * 13)
_OFFSETS = slice(_CARD_OUTPUTS.stop, _CARD_OUTPUTS.stop + _PER_CARD * _LAY_OFF_KINDS)
OUTPUT_SIZE = _OFFSETS.stop + HAND_ESTIMATES + sampler.FEATURES - sampler.CARD_FEATURES
# Log-linear weights are bounded, so that their exponentials can be summed in single precision.
MAX_HAND_WEIGHT = 8


class Belief(NamedTuple):
    """Probabilities about the opponent's hand. The first six have the shape (batch, 52)."""

    holds: Floats
    holds_loose: Floats
    discards_next: Floats
    wants: Floats  # The card would meld in the opponent's hand and lower its deadwood.
    goes_gin: Floats  # The card would give the opponent gin.
    fits: Floats  # The card could be laid off on the opponent's melds.
    # The probabilities that the opponent's deadwood is within each of DEADWOOD_THRESHOLDS, that
    # their loose cards are within each of LOOSE_THRESHOLDS, and that they knock whenever they can.
    whole_hand: Floats
    hand_weights: Floats  # Not probabilities: the weights of the log-linear model in sampler.py.


def inputs(obs: Observations) -> Floats:
    """Return the network's inputs, of shape (batch * 4, INPUT_SIZE): one row for each suit."""
    obs = obs.before_pick_up().clipped_to_training_rules()
    masks = (
        # `held` and `pile` are separate, since the opponent may still get a card that is held.
        obs.held,
        obs.pile,
        obs.revealed,
        obs.opponent_known,
        obs.opponent_declined,
        obs.opponent_discarded,
        obs.opponent_discarded_without_drawing,
        obs.opponent_took_last_turn,
    )
    count = len(obs.held)
    planes = np.concatenate([to_floats(np.stack(masks, axis=1)), _recency(obs)], axis=1)
    by_suit = planes.reshape(count, _PLANES, 4, 13).swapaxes(1, 2).reshape(count, 4, -1)
    scalars = np.column_stack(
        [
            obs.turns / 8,
            np.bitwise_count(obs.opponent_known) / 2,
            obs.knock_limit / STANDARD.knock_limit,
            obs.knock_limit == 0,
            np.sqrt(obs.gin_bonus / STANDARD.gin_bonus) - 1,
            np.sqrt(obs.undercut_bonus / STANDARD.undercut_bonus) - 1,
            obs.stock_count[:, None] <= STOCK_THRESHOLDS,
            obs.opponent_to_go[:, None] <= _TO_GO_THRESHOLDS,
            2 * obs.opponent_one_hot,
        ]
    )
    rows = np.empty((count, 4, INPUT_SIZE), np.float32)
    rows[..., : _PLANES * 13] = by_suit
    rows[..., _PLANES * 13 :] = np.hstack([by_suit.sum(axis=1), scalars], dtype=np.float32)[:, None]
    return rows.reshape(-1, INPUT_SIZE)


def lay_off_cards(obs: Observations) -> Floats:
    """Mark the cards that extend the player's own melds, as (batch, suit, kind, rank).

    The first kind is all such cards, and the second is those near a card that the player was seen
    to take. A careful opponent holds them back, to lay them off. The network outputs one offset for
    all the cards of a kind, which it learns far sooner than one for each rank.
    """
    obs = obs.before_pick_up()
    fitting = fitting_cards(obs.held)
    kinds = np.column_stack([fitting, fitting & partners(obs.revealed)])
    return to_floats(kinds).reshape(-1, _LAY_OFF_KINDS, 4, 13).swapaxes(1, 2)


def combine_suits(by_suit: Array, lay_offs: Array) -> tuple[Array, Array]:
    """Merge the suits' rows into (batch, output, 52) card outputs, and whole-hand outputs."""
    by_suit = by_suit.reshape(-1, 4, OUTPUT_SIZE)
    by_card = by_suit[..., _CARD_OUTPUTS].reshape(-1, 4, _PER_CARD, 13)
    by_card = by_card + by_suit[..., _OFFSETS].reshape(-1, 4, _PER_CARD, _LAY_OFF_KINDS) @ lay_offs
    return by_card.swapaxes(1, 2).reshape(-1, _PER_CARD, 52), by_suit[..., _OFFSETS.stop :].mean(1)


def infer(network: Network, obs: Observations) -> Belief:
    by_card, whole_hand = combine_suits(forward(network, inputs(obs)), lay_off_cards(obs))
    card_weights = by_card[:, CARD_ESTIMATES:].reshape(len(by_card), -1)
    weights = np.hstack([card_weights, whole_hand[:, HAND_ESTIMATES:]])
    bounded = MAX_HAND_WEIGHT * np.tanh(weights / MAX_HAND_WEIGHT)
    card_estimates = sigmoid(by_card[:, :CARD_ESTIMATES]).swapaxes(0, 1)
    return Belief._make([*card_estimates, sigmoid(whole_hand[:, :HAND_ESTIMATES]), bounded])


def _recency(obs: Observations) -> Floats:
    """Return (batch, 4, 52) inputs that mark the latest discards, weighted by recency."""
    theirs, own = unpack_history(obs.opponent_history), unpack_history(obs.own_history)
    # The padding of a short history is -1, which lands in a spare 53rd column.
    planes = np.zeros((len(theirs), 4, 53), np.float32)
    rows = np.arange(len(theirs))[:, None]
    ages = np.arange(HISTORY_LENGTH)
    planes[rows, 0, theirs[:, :1]] = 1
    planes[rows, 1, theirs] = _FAST_DECAY**ages
    planes[rows, 2, theirs] = _SLOW_DECAY**ages
    planes[rows, 3, own] = _SLOW_DECAY**ages
    return planes[:, :, :52]

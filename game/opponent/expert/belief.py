"""The belief network: it reads what the other side took, passed and threw, and when.

It gives the terms that weigh whole hands in sampler.py, and quick estimates for each card, which
are inputs of the value network and are never shown. It reads one suit at a time, beside the sum of
all four, so it treats suits alike. It is not told which card the seat has just picked up, so one
belief serves a whole turn.
"""

from __future__ import annotations

from typing import Any, NamedTuple, TypeVar

import numpy as np

from game.engine.rules import STANDARD
from game.opponent.batch.knowledge import OPPONENTS, TRAIL_LENGTH, Knowledge, cards_of_trail
from game.opponent.batch.masks import Bools, Floats, Ints, extensions, in_runs, ones, partners
from game.opponent.expert import sampler
from game.opponent.expert.network import Network, outputs, sigmoid

Array = TypeVar("Array", bound=Any)

DEADWOOD_STEPS = np.array([0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 15, 20, 30, 45])
LOOSE_STEPS = np.array([1, 2, 3, 4, 6])
STOCK_STEPS = np.array([2, 3, 4, 5, 7, 10, 13, 16, 19, 22, 24, 26, 28, 30])
_NEED_STEPS = np.array([1, 10, 25, 50])

# How much of a throw's weight is left after each later one.
_FAST_FADE, _SLOW_FADE = 0.45, 0.85
_PLANES = 12
INPUTS = 2 * _PLANES * 13 + 6 + len(STOCK_STEPS) + len(_NEED_STEPS) + len(OPPONENTS) - 1
# Each card has some estimates and then some terms, and so has the whole hand.
CARD_ESTIMATES, HAND_ESTIMATES = 6, len(DEADWOOD_STEPS) + len(LOOSE_STEPS) + 1
_A_CARD, _KINDS_OF_FIT = CARD_ESTIMATES + sampler.CARD_TERMS // 52, 2
# A suit's outputs: those of each card, what is added to them for each kind of fit, and the hand's.
_BY_CARD = slice(_A_CARD * 13)
_BY_FIT = slice(_BY_CARD.stop, _BY_CARD.stop + _A_CARD * _KINDS_OF_FIT)
OUTPUTS = _BY_FIT.stop + HAND_ESTIMATES + sampler.TERMS - sampler.CARD_TERMS
# A term stays within this, so that its exponential can be added up in single precision.
LARGEST_TERM = 8


class Belief(NamedTuple):
    """Chances about the other side, one row a seat. All but the last two have a column a card."""

    holds: Floats
    holds_loose: Floats
    throws_next: Floats
    wants: Floats
    """That the card, if thrown, would meld in their hand and lower its deadwood."""
    goes_gin: Floats
    """That the card, if thrown, would give them gin."""
    fits: Floats
    """That the card could be laid off on their melds."""
    overall: Floats
    """That their deadwood and loose cards are within each step; that they knock when they can."""
    hand_terms: Floats

    def select(self, which: Ints | Bools | slice) -> Belief:
        return Belief(*(field[which] for field in self))


def inputs(seats: Knowledge) -> Floats:
    """Four rows a seat, one for each suit."""
    seats = seats.before_pick_up().within_training()
    masks = (
        # The other side can hold neither, but it still waits for the cards in this seat's hand.
        seats.held,
        seats.pile,
        seats.shown,
        seats.they_hold,
        seats.they_declined,
        seats.they_threw,
        seats.they_threw_without_drawing,
        seats.they_took_last_turn,
    )
    count = len(seats.held)
    planes = np.concatenate([ones(np.stack(masks, axis=1)), _recency(seats)], axis=1)
    by_suit = planes.reshape(count, _PLANES, 4, 13).swapaxes(1, 2).reshape(count, 4, -1)
    counts = np.column_stack(
        [
            seats.turns / 8,
            np.bitwise_count(seats.they_hold) / 2,
            seats.knock_limit / STANDARD.knock_limit,
            seats.knock_limit == 0,
            np.sqrt(seats.gin_bonus / STANDARD.gin_bonus) - 1,
            np.sqrt(seats.undercut_bonus / STANDARD.undercut_bonus) - 1,
            seats.stock[:, None] <= STOCK_STEPS,
            seats.they_need[:, None] <= _NEED_STEPS,
            2 * seats.faces_level,
        ]
    )
    rows, width = np.empty((count, 4, INPUTS), np.float32), _PLANES * 13
    rows[:, :, :width] = by_suit
    rows[:, :, width:] = np.hstack([by_suit.sum(axis=1), counts], dtype=np.float32)[:, None]
    return rows.reshape(-1, INPUTS)


def fits(seats: Knowledge) -> Floats:
    """By seat, suit, kind and rank: cards that fit the seat's melds, and those of them that are
    also near a card that it was seen to take.

    A careful opponent holds such cards back and can then lay them off. The network gives one
    figure for all the cards of a kind, which it learns far sooner than one for each rank.
    """
    seats = seats.before_pick_up()
    fitting = np.bitwise_or(*extensions(in_runs(seats.held), seats.held))
    kinds = np.column_stack([fitting, fitting & partners(seats.shown)])
    return ones(kinds).reshape(-1, _KINDS_OF_FIT, 4, 13).swapaxes(1, 2)


def joined(by_suit: Array, fitting: Array) -> tuple[Array, Array]:
    """From the outputs for four suits: rows with a column for each card, and the whole hand's.

    Training calls this with tensors.
    """
    by_suit = by_suit.reshape(-1, 4, OUTPUTS)
    by_card = by_suit[..., _BY_CARD].reshape(-1, 4, _A_CARD, 13)
    by_card = by_card + by_suit[..., _BY_FIT].reshape(-1, 4, _A_CARD, _KINDS_OF_FIT) @ fitting
    return by_card.swapaxes(1, 2).reshape(-1, _A_CARD, 52), by_suit[..., _BY_FIT.stop :].mean(1)


def infer(network: Network, seats: Knowledge) -> Belief:
    by_card, overall = joined(outputs(network, inputs(seats)), fits(seats))
    card_terms = by_card[:, CARD_ESTIMATES:].reshape(len(by_card), -1)
    terms = np.hstack([card_terms, overall[:, HAND_ESTIMATES:]])
    return Belief._make(
        [
            *sigmoid(by_card[:, :CARD_ESTIMATES]).swapaxes(0, 1),
            sigmoid(overall[:, :HAND_ESTIMATES]),
            LARGEST_TERM * np.tanh(terms / LARGEST_TERM),
        ]
    )


def _recency(seats: Knowledge) -> Floats:
    """Four planes that mark the latest throws, each throw weighted by how recent it is."""
    theirs, own = cards_of_trail(seats.their_trail), cards_of_trail(seats.own_trail)
    # The spare 53rd column takes the gaps in a short trail.
    planes = np.zeros((len(theirs), 4, 53), np.float32)
    rows, ages = np.arange(len(theirs))[:, None], np.arange(TRAIL_LENGTH)
    planes[rows, 0, theirs[:, :1]] = 1
    planes[rows, 1, theirs] = _FAST_FADE**ages
    planes[rows, 2, theirs] = _SLOW_FADE**ages
    planes[rows, 3, own] = _SLOW_FADE**ages
    return planes[:, :, :52]

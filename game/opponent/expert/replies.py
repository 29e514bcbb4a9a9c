"""Counts the hands with which the other side could take a discard and end the hand at once."""

import numpy as np

from game.opponent.batch.knowledge import Knowledge
from game.opponent.batch.masks import Floats, Ints, starts_of
from game.opponent.batch.showdown import Ending, Results, results_of, settle
from game.opponent.batch.solver import costs_after_draw, solve, throws
from game.opponent.expert import outlook
from game.opponent.expert.hands import Hands
from game.opponent.expert.stakes import Stakes

# How often the other side is taken to knock with the fiftieth card, where that is not gin.
_KNOCKS_IF_ABLE = 0.5


def gin_outlooks(
    seat: Knowledge, stakes: Stakes, hands: Hands, kept: Ints, cards: Ints, big_gin_bonus: int
) -> tuple[Floats, Floats]:
    """For each discard: the chance that it does not give gin, and one seat's outlook if it does.

    The outlook is all zeros for a discard that gives gin to none of the hands.
    """
    gives_gin = costs_after_draw(hands.masks, solve(hands.masks), (1 << cards).sum())[:, cards] == 0
    # Whoever holds gin already has passed it up, so what they do next is left to the network.
    gives_gin[hands.deadwood == 0] = False
    hand, discard = gives_gin.nonzero()
    bonus = _gin_bonuses(seat, hands.masks[hand] | 1 << cards[discard], big_gin_bonus)
    results = results_of(0 * hand, solve(kept).deadwood[discard], bonus, seat.undercut_bonus)
    weights = (np.arange(len(cards))[:, None] == discard) * hands.chances[hand]
    weights /= weights.sum(axis=1, keepdims=True).clip(1e-9)
    return hands.chances @ ~gives_gin, weights @ outlook.certain(results.for_other_side(), stakes)


def fiftieth_card_outlooks(
    seat: Knowledge, stakes: Stakes, hands: Hands, kept: Ints, cards: Ints, big_gin_bonus: int
) -> Floats:
    """One seat's outlook for each last discard, which the other side may take to knock with."""
    count = len(hands.masks)
    card = (1 << cards).repeat(count)
    elevens = np.tile(hands.masks, len(cards)) | card
    lowest = throws(elevens, card, within=0)
    first = starts_of(lowest.owner)
    knockers, deadwood = lowest.kept[first], lowest.deadwood[first]
    [able] = (deadwood <= seat.knock_limit).nonzero()
    bonus = _gin_bonuses(seat, elevens[able], big_gin_bonus)
    results = settle(knockers[able], kept[able // count], bonus, seat.undercut_bonus)
    dead = outlook.certain(Results(np.array([0]), np.array([Ending.DEAD])), stakes)
    rows, takes = dead.repeat(len(card), 0), np.where(deadwood[able], _KNOCKS_IF_ABLE, 1)[:, None]
    rows[able] = takes * outlook.certain(results.for_other_side(), stakes) + (1 - takes) * dead
    found: Floats = hands.chances @ rows.reshape(len(cards), count, -1)
    return found


def _gin_bonuses(seat: Knowledge, elevens: Ints, big_gin_bonus: int) -> Ints:
    """Under rules without big gin, `big_gin_bonus` is that of gin."""
    return np.where(solve(elevens).deadwood, seat.gin_bonus, big_gin_bonus)

"""The numeric features by which each principle scores a move for `sharp`.

A principle's score is the weighted sum of its features. No weight is negative, so a larger feature
always favours the move. The names are the keys of weights.json. One that starts with "first" is a
square root or a logarithm, so that the first few units count the most.
"""

from math import exp, log1p, sqrt
from typing import NamedTuple

from game.engine.cards import Card
from game.engine.rules import DEAD_STOCK, HAND_SIZE, STANDARD
from game.opponent.principles.masks import PAIRS, SAME_RANK, UP_TO, cards_in, highest_points
from game.opponent.principles.names import Principle
from game.opponent.principles.situation import Prospects, Situation, prospects_of

Features = dict[Principle, dict[str, float]]

# The opponent's deadwood is estimated to start at the first figure, and to be multiplied by the
# second for each turn played and each card known to have been taken.
_DEALT_DEADWOOD, _DEADWOOD_DECAY = 55, 0.82


class Option(NamedTuple):
    """One way to play on: the card taken from the pile, the card discarded, and the hand left."""

    taken: Card | None
    discard: Card | None  # None for a draw or a pass, whose discard is not known yet.
    hand: Prospects


def option_of(situation: Situation, taken: Card | None, discard: Card | None) -> Option:
    kept = situation.position.held.mask | (taken.mask if taken else 0)
    kept ^= discard.mask if discard else 0
    return Option(taken, discard, prospects_of(kept, situation.unseen, situation.knock_limit))


def hand_features(situation: Situation, option: Option) -> Features:
    hand = option.hand
    taken = option.taken.points if option.taken else 0
    discarded = option.discard.points if option.discard else 0
    shed = (discarded - taken) / 10
    knock_chance = hand.knock_cards.bit_count() / situation.unseen.bit_count()
    margin = max(0, situation.knock_limit + 1 - hand.deadwood) / 10
    gin_outs = situation.count_live(hand.gin_cards)
    return {
        Principle.MAKE_MELDS: {
            "cards": HAND_SIZE - hand.loose.bit_count(),
            # The points in melds, less a constant that is the same for every option.
            "points": (taken - discarded - hand.deadwood) / 10,
        },
        Principle.SHED_HIGH_CARDS: {
            "late": shed * (1 - situation.earliness),
            "when they have taken": shed * situation.opponent_known.bit_count(),
            "lowest cards": sqrt(discarded) - sqrt(taken),
        },
        Principle.KEEP_LIVE_CARDS: _live_card_features(situation, hand),
        Principle.KNOCK_EARLY: {"chance": knock_chance, "first chances": sqrt(knock_chance)},
        Principle.WAIT_FOR_UNDERCUT: {"margin": margin, "first margin": sqrt(margin)},
        Principle.GO_FOR_GIN: {"cards": gin_outs, "first cards": sqrt(gin_outs)},
    }


def _live_card_features(situation: Situation, hand: Prospects) -> dict[str, float]:
    """Describe the unseen cards that would make or extend a meld in this hand."""
    early = situation.earliness
    melding = extending = saved = runs = two_away = 0.0
    for card, partners, saves in hand.outs:
        live = 1 - situation.in_opponent_meld.get(card.mask, 0)
        if partners:
            melding += live
            saved += live * saves / 10
            runs += live * (not partners & SAME_RANK[card.index])
        else:
            extending += live
    # A ten or a court card that is two cards from a meld is not worth waiting for.
    for card in cards_in(hand.loose & UP_TO[9]):
        pairs = [pair for pair in PAIRS[card.index] if pair & situation.unseen == pair]
        two_away += len(pairs) * (1 - card.points / 10)
    return {
        "cards early": melding * early,
        "cards late": melding * (1 - early),
        "first cards": sqrt(melding),
        "points early": saved * early,
        "points late": saved * (1 - early),
        "points paired": sum([card.points for card in cards_in(hand.paired)]) * early / 10,
        "for runs": runs,
        "extensions": extending,
        "two away and low": two_away / 3,
    }


def safety_features(situation: Situation, discard: Card) -> Features:
    extends = situation.extends_opponent_meld.get(discard.mask, 0)
    known = situation.opponent_known
    pairs = situation.opponent_pairs(discard) if known else []
    sets, runs, unlikely = situation.count_opponent_pairs(discard)
    return {
        Principle.DONT_FEED: {
            "extends": -extends,
            "could be laid off": -extends * discard.points / 10,
            "pairs": -len([pair for pair in pairs if pair & known]),
        },
        Principle.THROW_SAFE_CARDS: {
            "sets": -sets / 3,
            "runs": -runs / 3,
            "late": -(sets + runs) * (1 - situation.earliness) / 3,
            "high": -(sets + runs) * discard.points * situation.earliness / 30,
            "unlikely": -unlikely / 3,
        },
    }


def take_features(situation: Situation, after_take: Prospects, now: Prospects) -> Features:
    """Describe what taking the top discard gives up, which is a draw from the stock."""
    unseen = situation.unseen.bit_count()
    is_loose = bool(situation.barred & after_take.loose)
    return {
        Principle.TAKE_ONLY_MELDS: {
            "any": -1,
            "loose": -is_loose,
            "loose early": -is_loose * situation.earliness,
            "a draw might meld": -10 * len(now.outs) / unseen,
            "a draw might be gin": -10 * now.gin_cards.bit_count() / unseen,
            "a draw would shed too": -highest_points(now.loose) / 10,
        }
    }


def knock_features(
    situation: Situation, waiting: Prospects, deadwood: int, undercut: float
) -> Features:
    """Compare a knock with playing on. `waiting` is the hand that the best discard would leave.

    The knock would leave `deadwood`, and would be undercut with probability `undercut`.
    """
    public, urgency = situation.public, situation.urgency
    gin = public.rules.gin_bonus / STANDARD.gin_bonus
    penalty = public.rules.undercut_bonus / STANDARD.undercut_bonus
    progress = len(situation.opponent_discards) + situation.opponent_known.bit_count()
    opponent_deadwood = _DEALT_DEADWOOD * _DEADWOOD_DECAY**progress
    shortfall = situation.to_go - (opponent_deadwood - deadwood) * public.multiplier
    draws_again = public.stock_count > DEAD_STOCK + 1 and not public.is_last_turn
    gin_outs = draws_again * situation.count_live(waiting.gin_cards)
    return {
        Principle.KNOCK_EARLY: {
            "any": 1,
            "their deadwood": opponent_deadwood / 10,
            "own deadwood at stake": waiting.deadwood / 10,
            "last chance": not draws_again,
        },
        Principle.WAIT_FOR_UNDERCUT: {
            "risk": -undercut,
            "risk by bonus": -undercut * penalty,
            "first risk": -sqrt(undercut) * penalty,
            "could undercut": -draws_again * penalty * max(0, 1 - waiting.deadwood / 10),
        },
        Principle.GO_FOR_GIN: {"cards": -gin * gin_outs, "first cards": -gin * sqrt(gin_outs)},
        Principle.PLAY_TO_THE_SCORE: {
            "any win will do": urgency,
            "no need of gin": urgency * sqrt(gin_outs),
            "no need of an undercut": urgency * (1 - undercut),
            "one point will do": urgency**8,
            "likely to be enough": bool(urgency) / (1 + exp(min(shortfall / 8, 50))),
            "a loss would end it": -bool(urgency) * undercut * exp(-situation.opponent_to_go / 30),
        },
    }


def undercut_features(situation: Situation, deadwood: int) -> dict[str, float]:
    """Return the inputs of the logistic regression for an undercut. Its weights have any sign."""
    discards = situation.opponent_discards
    return {
        "any": 1,
        "deadwood": deadwood / 10,
        "first deadwood": log1p(deadwood),
        "turns": len(discards) / 10,
        "first turns": log1p(len(discards)),
        "taken": sqrt(situation.opponent_known.bit_count()),
        # A low discard suggests that the opponent has no high cards left.
        "last discard": discards[-1].points / 10 if discards else 1,
    }

"""A relaxed player: it is fond of the pile, clings to pairs, and forgets old discards."""

from typing import NamedTuple

from game.engine.cards import Card, Cards
from game.engine.melds import arrange, deadwood_after_taking
from game.engine.moves import Move
from game.engine.position import Position
from game.opponent.habits import pseudorandom, take_turn, top_melds_or_knocks
from game.opponent.principles.masks import PAIRS

_MEMORY = 3
# How much deadwood it will carry for the sake of a pair.
_FONDNESS = 12


class Attention(NamedTuple):
    overlooks: float
    """The share of turns in which it does not see a use for the top discard, bar the obvious."""
    miscounts: float
    """It may throw a card worth this much less than the one that it should."""


# Luck evens out a single hand, so a beginner needs more slack there to win as often.
_ONE_HAND = Attention(overlooks=0.8, miscounts=9)
_LONG_GAME = Attention(overlooks=0, miscounts=6)


def choose_move(position: Position) -> Move:
    return take_turn(position, _wants_top, _discard)


def _attention(position: Position) -> Attention:
    return _LONG_GAME if position.public.rules.target else _ONE_HAND


def _wants_top(position: Position) -> bool:
    top, loose = position.public.pile[-1], arrange(position.held).loose
    if top_melds_or_knocks(position):
        left = deadwood_after_taking(position.held, top)
        completes_a_pair = sum(card.rank == top.rank for card in loose) >= 2
        is_obvious = completes_a_pair or left <= position.public.knock_limit
        return is_obvious or pseudorandom(position) >= _attention(position).overlooks
    has_a_spare = any(not _is_paired(position, card, loose | top) for card in loose)
    is_lower = any(card.points > top.points for card in loose)
    return is_lower or (has_a_spare and _is_paired(position, top, loose))


def _discard(position: Position, candidates: list[Card]) -> Card:
    loose = arrange(position.held).loose

    def reluctance(card: Card) -> float:
        slip = _attention(position).miscounts * pseudorandom(position, card)
        return _FONDNESS * _is_paired(position, card, loose) - card.points + slip

    return min([card for card in candidates if card in loose] or candidates, key=reluctance)


def _is_paired(position: Position, card: Card, loose: Cards) -> bool:
    """Whether this and another loose card wait for a third that it does not recall going by."""
    gone = Cards.of([position.held, *position.public.pile[-_MEMORY:]]).mask
    return any(pair & loose.mask and pair & ~gone for pair in PAIRS[card.index])

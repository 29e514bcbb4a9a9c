"""The shape of a turn that the rule-of-thumb players share."""

from collections.abc import Callable
from hashlib import blake2b

from game.engine.cards import Card
from game.engine.melds import deadwood, deadwood_after_taking
from game.engine.moves import BIG_GIN, DRAW, PASS, TAKE, Action, Move
from game.engine.table import Phase
from game.engine.view import View, legal_moves


def take_turn(
    view: View,
    wants_top: Callable[[View], bool],
    choose_discard: Callable[[View, list[Card]], Card],
) -> Move:
    """Take if `wants_top`, knock as low as possible if allowed, and otherwise discard."""
    moves = legal_moves(view)
    if view.table.phase is not Phase.DISCARD:
        if TAKE in moves and wants_top(view):
            return TAKE
        return DRAW if DRAW in moves else PASS
    if BIG_GIN in moves:
        return BIG_GIN
    if knocks := _cards_for(Action.KNOCK, moves):
        return Move(Action.KNOCK, _cheapest(view, knocks))
    return Move(Action.DISCARD, choose_discard(view, _cards_for(Action.DISCARD, moves)))


def plain_move(view: View) -> Move:
    return take_turn(view, lambda _: False, _cheapest)


def top_melds_or_knocks(view: View) -> bool:
    """Whether taking lowers the deadwood, by making a meld or by allowing a knock."""
    top = view.table.pile[-1]
    now = deadwood(view.hand)
    after = deadwood_after_taking(view.hand, top)
    melds = deadwood(view.hand | top) < now + top.points
    return after < now and (melds or after <= view.table.knock_limit)


def whim(view: View, salt: object = "") -> float:
    """From 0 to 1. It looks random but comes from the view, so one view gives one move."""
    text = f"{salt} {view.hand.mask} {len(view.table.history)}"
    return int.from_bytes(blake2b(text.encode(), digest_size=4).digest()) / 2**32


def _cards_for(action: Action, moves: list[Move]) -> list[Card]:
    return [move.card for move in moves if move.action is action and move.card]


def _cheapest(view: View, cards: list[Card]) -> Card:
    return min(cards, key=lambda card: deadwood(view.hand - card))

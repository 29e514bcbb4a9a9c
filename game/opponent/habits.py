"""The parts of a turn that the rule-based players, such as `gentle` and `steady`, share."""

from collections.abc import Callable
from hashlib import blake2b

from game.engine.cards import Card
from game.engine.melds import deadwood, deadwood_after_taking
from game.engine.moves import BIG_GIN, DRAW, PASS, TAKE, Action, Move
from game.engine.position import Position, legal_moves
from game.engine.public import Phase


def take_turn(
    position: Position,
    wants_top: Callable[[Position], bool],
    choose_discard: Callable[[Position, list[Card]], Card],
) -> Move:
    """Return the next move of a player who always knocks, with the least deadwood, when allowed.

    `wants_top` says whether to take the top discard, and `choose_discard` picks a legal discard.
    """
    moves = legal_moves(position)
    if position.public.phase is not Phase.DISCARD:
        if TAKE in moves and (position.public.is_fiftieth_card or wants_top(position)):
            return TAKE
        return DRAW if DRAW in moves else PASS
    if BIG_GIN in moves:
        return BIG_GIN
    if knocks := _cards_for(Action.KNOCK, moves):
        return Move(Action.KNOCK, least_deadwood_discard(position, knocks))
    return Move(Action.DISCARD, choose_discard(position, _cards_for(Action.DISCARD, moves)))


def plain_move(position: Position) -> Move:
    """Return a simple legal move: draw, leave the least deadwood, and knock if that is allowed."""
    return take_turn(position, lambda _: False, least_deadwood_discard)


def top_melds_or_knocks(position: Position) -> bool:
    """Whether taking the top discard lowers the deadwood, and makes a meld or allows a knock."""
    top = position.public.pile[-1]
    now = deadwood(position.held)
    after = deadwood_after_taking(position.held, top)
    melds = deadwood(position.held | top) < now + top.points
    return after < now and (melds or after <= position.public.knock_limit)


def pseudorandom(position: Position, salt: object = "") -> float:
    """Return a number from 0 to 1 that looks random, but is fixed by the position and salt."""
    text = f"{salt} {position.held.mask} {len(position.public.history)}"
    return int.from_bytes(blake2b(text.encode(), digest_size=4).digest()) / 2**32


def _cards_for(action: Action, moves: list[Move]) -> list[Card]:
    return [move.card for move in moves if move.action is action and move.card]


def least_deadwood_discard(position: Position, cards: list[Card]) -> Card:
    return min(cards, key=lambda card: deadwood(position.held - card))

"""What one seat may know, and the moves that it may make."""

from dataclasses import dataclass

from game.engine.cards import ALL_CARDS, DECK, Card, Cards
from game.engine.melds import deadwood
from game.engine.moves import BIG_GIN, DRAW, PASS, TAKE, Action, Move, Seat
from game.engine.scoring import objection_to_knock
from game.engine.table import Phase, Table

_DISCARDS = [Move(Action.DISCARD, card) for card in DECK]
_KNOCKS = [Move(Action.KNOCK, card) for card in DECK]


@dataclass(frozen=True, slots=True)
class View:
    """One seat's knowledge. It has no field for the other hand or for the order of the stock."""

    seat: Seat
    table: Table
    hand: Cards
    new_card: Card | None
    """The eleventh card, while this seat has one."""

    @property
    def unseen(self) -> Cards:
        """The cards that may be in the stock."""
        seen = self.hand | Cards.of(self.table.pile) | self.table.seen_in_hand(self.seat.other)
        return ALL_CARDS - seen


def legal_moves(view: View) -> list[Move]:
    candidates = [PASS, TAKE, DRAW]
    if view.table.phase is Phase.DISCARD:
        cards = list(view.hand)
        candidates = [_DISCARDS[card.index] for card in cards]
        # A discard saves at most a court card's points, so most hands need no knock tried.
        if deadwood(view.hand) <= view.table.knock_limit + DECK[-1].points:
            candidates += [*(_KNOCKS[card.index] for card in cards), BIG_GIN]
    return [move for move in candidates if objection(view, move) is None]


def objection(view: View, move: Move) -> str | None:
    """Why a move is illegal, in words for the player, or None. The one source of legality."""
    table = view.table
    if table.phase is Phase.OVER:
        return "This hand is over."
    if table.to_move is not view.seat:
        return "It is not your turn."
    if table.phase is Phase.DISCARD:
        return _objection_to_throw(view, move)
    if table.phase is Phase.OFFER:
        return None if move in (TAKE, PASS) else "First take the upcard, or pass."
    if table.both_passed:
        return None if move == DRAW else "You both passed, so you must draw from the stock."
    return None if move in (TAKE, DRAW) else "First take the top discard, or draw from the stock."


def _objection_to_throw(view: View, move: Move) -> str | None:
    card, table = move.card, view.table
    if not move.action.throws_a_card:
        return "You have eleven cards, so discard one."
    if card is None:
        is_big_gin = move.action is Action.KNOCK and table.rules.big_gin and not deadwood(view.hand)
        return None if is_big_gin else "First choose the card to discard."
    if card not in view.hand:
        return f"You do not hold the {card.name}."
    if card == table.just_taken:
        return f"You just took the {card.name}, so it cannot go back this turn."
    if move.action is Action.DISCARD:
        return None
    reason = objection_to_knock(deadwood(view.hand - card), table.knock_limit)
    return reason and f"That leaves {reason}"

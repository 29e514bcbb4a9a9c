"""What one seat may know, and the moves that it may make."""

from dataclasses import dataclass

from game.engine.cards import ALL_CARDS, DECK, Card, Cards
from game.engine.melds import deadwood, deadwood_after_taking
from game.engine.moves import BIG_GIN, DRAW, PASS, TAKE, Action, Move, Seat
from game.engine.public import Phase, PublicState, advance
from game.engine.refusals import Reason, Refusal

_DISCARDS = [Move(Action.DISCARD, card) for card in DECK]
_KNOCKS = [Move(Action.KNOCK, card) for card in DECK]


@dataclass(frozen=True, slots=True)
class Position:
    """All that one player can see. It has no field for the other hand or the stock's order."""

    seat: Seat
    public: PublicState
    held: Cards
    new_card: Card | None
    """The card that this player has just drawn or taken. It is None once they have discarded."""

    @property
    def unseen(self) -> Cards:
        """The cards that are either in the stock or hidden in the opponent's hand."""
        seen = self.held | Cards.of(self.public.pile) | self.public.seen_in_hand(self.seat.other)
        return ALL_CARDS - seen


def legal_moves(position: Position) -> list[Move]:
    candidates = [PASS, TAKE, DRAW]
    if position.public.phase is Phase.DISCARD:
        cards = list(position.held)
        candidates = [_DISCARDS[card.index] for card in cards]
        # A discard lowers the deadwood by ten at most, so most hands need no check for a knock.
        if deadwood(position.held) <= position.public.knock_limit + DECK[-1].points:
            candidates += [*(_KNOCKS[card.index] for card in cards), BIG_GIN]
    return [move for move in candidates if objection(position, move) is None]


def after_taking(position: Position) -> Position:
    top = position.public.pile[-1]
    return Position(position.seat, advance(position.public, TAKE), position.held | top, top)


def goes_gin(position: Position, move: Move) -> bool:
    """Return whether a legal move declares gin, or takes a discard that completes gin."""
    if move == TAKE:
        return not deadwood_after_taking(position.held, position.public.pile[-1])
    return move.action is Action.KNOCK and not (move.card and deadwood(position.held - move.card))


def gives_up_gin(position: Position, move: Move) -> bool:
    """Return whether the player could declare gin now, and this legal move does not."""
    moves = legal_moves(position)
    gins = [each for each in moves if each.action is Action.KNOCK and goes_gin(position, each)]
    return bool(gins) and move in moves and move not in gins


def objection(position: Position, move: Move) -> Refusal | None:
    """Return why a move is illegal, or None if it is legal. Nothing else decides what is legal."""
    public = position.public
    if public.phase is Phase.OVER:
        return Refusal(Reason.HAND_OVER)
    if public.to_move is not position.seat:
        return Refusal(Reason.NOT_YOUR_TURN)
    if public.phase is Phase.DISCARD:
        return _objection_to_throw(position, move)
    if public.is_fiftieth_card:
        return _objection_at_the_fiftieth_card(position, move)
    if public.phase is Phase.OFFER:
        return None if move in (TAKE, PASS) else Refusal(Reason.MUST_TAKE_OR_PASS)
    if public.both_passed:
        return None if move == DRAW else Refusal(Reason.MUST_DRAW)
    return None if move in (TAKE, DRAW) else Refusal(Reason.MUST_TAKE_OR_DRAW)


def _objection_to_throw(position: Position, move: Move) -> Refusal | None:
    card, public, held = move.card, position.public, position.held
    if not move.action.throws_a_card:
        return Refusal(Reason.MUST_DISCARD)
    if card is None:
        is_big_gin = move.action is Action.KNOCK and public.rules.big_gin and not deadwood(held)
        return None if is_big_gin else Refusal(Reason.NO_CARD_NAMED)
    if card not in held:
        return Refusal(Reason.NOT_HELD, card)
    if card == public.just_taken:
        return Refusal(Reason.JUST_TAKEN, card)
    if move.action is Action.DISCARD:
        return Refusal(Reason.FIFTIETH_MUST_KNOCK) if public.is_fiftieth_card else None
    if (left := deadwood(held - card)) <= (limit := public.knock_limit):
        return None
    return Refusal(Reason.OVER_THE_LIMIT if limit else Reason.NOT_GIN, card, left, limit)


def _objection_at_the_fiftieth_card(position: Position, move: Move) -> Refusal | None:
    if move != TAKE:
        return None if move == PASS else Refusal(Reason.FIFTIETH_ONLY_TO_KNOCK)
    public, held, top = position.public, position.held, position.public.pile[-1]
    is_big_gin = public.rules.big_gin and not deadwood(held | top)
    if is_big_gin or deadwood_after_taking(held, top) <= public.knock_limit:
        return None
    return Refusal(Reason.FIFTIETH_CANNOT_KNOCK, top)

"""Rebuilds a position by replaying a list of moves, and refuses one that could not arise."""

from collections.abc import Iterable

from game.engine.cards import Card, Cards
from game.engine.moves import TAKE, Action, Move, Seat, parse_move
from game.engine.position import Position, legal_moves, objection
from game.engine.public import Phase, PublicState, advance
from game.engine.rules import HAND_SIZE

# The seat of the player whose position is being read. The text formats do not name a seat.
PLAYER = Seat.SOUTH


def position_after(
    public: PublicState, moves: Iterable[str], held: Cards, drawn: Card | None = None
) -> Position:
    """Return South's position after the moves. Raises ValueError unless South can now move."""
    for number, move in enumerate(moves, start=1):
        try:
            public = _replay(public, parse_move(move))
        except ValueError as error:
            raise ValueError(f"Move {number}: {error}") from None
    has_drawn = public.history and public.history[-1].action is Action.DRAW
    is_new = has_drawn and drawn and drawn not in public.seen_in_hand(PLAYER)
    position = Position(PLAYER, public, held, drawn if is_new else public.just_taken)
    _check_held(position)
    return position


def _replay(public: PublicState, move: Move) -> PublicState:
    seat, card = public.to_move, move.card
    if move.action is Action.KNOCK:
        raise ValueError("A knock ends the hand.")
    if card and (card in public.pile or card in public.seen_in_hand(seat.other)):
        raise ValueError(f"The {card.name} is somewhere else.")
    # The earlier hands are unknown, so a player is assumed to have held any card they discarded.
    # Taking the fiftieth card is legal only with certain hands, so `_check_held` checks that.
    if move == TAKE and public.phase is Phase.OFFER:
        return advance(public, move)
    if refusal := objection(Position(seat, public, Cards.of([card] if card else []), None), move):
        raise ValueError(refusal)
    return advance(public, move)


def _check_held(position: Position) -> None:
    """Check that South is to move, and that the cards held agree with the moves made."""
    public, held = position.public, position.held
    if public.phase is Phase.OVER:
        raise ValueError("The hand is over.")
    if public.to_move is not PLAYER:
        raise ValueError("It is the other side's turn.")
    if len(held) != (size := HAND_SIZE + (public.phase is Phase.DISCARD)):
        raise ValueError(f"The hand should have {size} cards, not {len(held)}.")
    opponent_cards = public.seen_in_hand(PLAYER.other)
    if misplaced := held & (Cards.of(public.pile) | opponent_cards):
        raise ValueError(f"The {min(misplaced).name} cannot be in the hand.")
    if missing := public.seen_in_hand(PLAYER) - held:
        raise ValueError(f"The {min(missing).name} was taken, and is missing from the hand.")
    if len(opponent_cards) > HAND_SIZE:
        raise ValueError("The other side would hold more than ten cards.")
    if public.is_fiftieth_card and not legal_moves(position):
        raise ValueError("The last discard was taken, and it allows no knock.")

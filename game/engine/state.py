"""A hand in play, hidden cards included, and the step from one state to the next."""

from collections.abc import Sequence
from dataclasses import dataclass

from game.engine.cards import ALL_CARDS, DECK, Card, Cards
from game.engine.moves import Action, Move, Seat
from game.engine.position import Position, objection
from game.engine.public import Phase, PublicState, advance, at_the_deal
from game.engine.refusals import IllegalMoveError
from game.engine.result import Showdown
from game.engine.rules import HAND_SIZE, STANDARD, Rules
from game.engine.scoring import settle


@dataclass(frozen=True, slots=True)
class State:
    public: PublicState
    held: tuple[Cards, Cards]
    stock: tuple[Card, ...]
    """The stock, with its top card first."""
    new_card: Card | None = None

    def position(self, seat: Seat) -> Position:
        new_card = self.new_card if seat is self.public.to_move else None
        return Position(seat, self.public, self.held[seat], new_card)

    def showdown(self) -> Showdown | None:
        """Return both players' cards and how they score, or None while the hand is in play."""
        public, held = self.public, self.held
        if public.phase is not Phase.OVER:
            return None
        last = public.history[-1]
        if last.action is not Action.KNOCK:
            return Showdown(held)
        settlement = settle(held[last.seat], held[last.seat.other], public.rules, public.upcard)
        return Showdown(held, last.seat, settlement)


def deal(
    deck: Sequence[Card], dealer: Seat, rules: Rules = STANDARD, score: tuple[int, int] = (0, 0)
) -> State:
    """Deal the deck in order: ten cards to the non-dealer, ten to the dealer, then the upcard.

    In the eleven-card deal, the card that would be the upcard goes to the non-dealer.
    """
    if len(deck) != len(DECK) or Cards.of(deck) != ALL_CARDS:
        raise ValueError("A deck holds each of the 52 cards once.")
    first, second = Cards.of(deck[:HAND_SIZE]), Cards.of(deck[HAND_SIZE : 2 * HAND_SIZE])
    next_card, *stock = deck[2 * HAND_SIZE :]
    if rules.eleven_card_deal:
        first |= next_card
    public = at_the_deal(None if rules.eleven_card_deal else next_card, dealer, rules, score)
    return State(public, (second, first) if dealer is Seat.SOUTH else (first, second), tuple(stock))


def play(state: State, move: Move) -> State:
    """Return the state after a move by the player whose turn it is, or raise IllegalMoveError."""
    public, seat = state.public, state.public.to_move
    if refusal := objection(state.position(seat), move):
        raise IllegalMoveError(refusal)

    held, stock, new_card = state.held[seat], state.stock, None
    if move.action is Action.TAKE:
        new_card = public.pile[-1]
    elif move.action is Action.DRAW:
        new_card, stock = stock[0], stock[1:]
    if new_card:
        held |= new_card
    elif move.card:
        held -= move.card
    both = (held, state.held[1]) if seat is Seat.SOUTH else (state.held[0], held)
    return State(advance(public, move), both, stock, new_card)

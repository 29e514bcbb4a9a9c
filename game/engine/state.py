"""A hand in play, hidden cards included, and the step from one state to the next."""

from collections.abc import Sequence
from dataclasses import dataclass

from game.engine.cards import ALL_CARDS, DECK, Card, Cards
from game.engine.moves import Action, IllegalMoveError, Move, Seat
from game.engine.result import Showdown
from game.engine.rules import HAND_SIZE, STANDARD, Rules
from game.engine.scoring import settle
from game.engine.table import Phase, Table, advance, first_table
from game.engine.view import View, objection


@dataclass(frozen=True, slots=True)
class State:
    table: Table
    hands: tuple[Cards, Cards]
    stock: tuple[Card, ...]
    """With the top card first."""
    new_card: Card | None = None

    def view(self, seat: Seat) -> View:
        new_card = self.new_card if seat is self.table.to_move else None
        return View(seat, self.table, self.hands[seat], new_card)

    def showdown(self) -> Showdown | None:
        """Both hands and their score, or None while the hand is in play."""
        table, hands = self.table, self.hands
        if table.phase is not Phase.OVER:
            return None
        last = table.history[-1]
        if last.action is not Action.KNOCK:
            return Showdown(hands)
        settlement = settle(hands[last.seat], hands[last.seat.other], table.rules, table.upcard)
        return Showdown(hands, last.seat, settlement)


def deal(
    deck: Sequence[Card], dealer: Seat, rules: Rules = STANDARD, score: tuple[int, int] = (0, 0)
) -> State:
    """Deal in order: ten to the non-dealer, ten to the dealer, the upcard, the stock."""
    if len(deck) != len(DECK) or Cards.of(deck) != ALL_CARDS:
        raise ValueError("A deck holds each of the 52 cards once.")
    first, second = Cards.of(deck[:HAND_SIZE]), Cards.of(deck[HAND_SIZE : 2 * HAND_SIZE])
    upcard, *stock = deck[2 * HAND_SIZE :]
    table = first_table(upcard, dealer, rules, score)
    return State(table, (second, first) if dealer is Seat.SOUTH else (first, second), tuple(stock))


def play(state: State, move: Move) -> State:
    """The state after a move by the seat whose turn it is."""
    table, seat = state.table, state.table.to_move
    if reason := objection(state.view(seat), move):
        raise IllegalMoveError(reason)

    hand, stock, new_card = state.hands[seat], state.stock, None
    if move.action is Action.TAKE:
        new_card = table.pile[-1]
    elif move.action is Action.DRAW:
        new_card, stock = stock[0], stock[1:]
    if new_card:
        hand |= new_card
    elif move.card:
        hand -= move.card
    hands = (hand, state.hands[1]) if seat is Seat.SOUTH else (state.hands[0], hand)
    return State(advance(table, move), hands, stock, new_card)

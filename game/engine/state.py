"""A hand in play, hidden cards included, and the step from one state to the next."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from game.engine.cards import ALL_CARDS, DECK, Card, Cards
from game.engine.moves import Action, IllegalMoveError, Move, Seat, Step
from game.engine.result import Showdown
from game.engine.rules import DEAD_STOCK, HAND_SIZE, MAX_TAKES, STANDARD, Rules
from game.engine.scoring import settle
from game.engine.view import Phase, Table, View, objection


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
        if self.table.phase is not Phase.OVER:
            return None
        last = self.table.history[-1]
        if last.action is not Action.KNOCK:
            return Showdown(self.hands)
        settlement = settle(self.hands[last.seat], self.hands[last.seat.other], self.table.rules)
        return Showdown(self.hands, last.seat, settlement)


def deal(
    deck: Sequence[Card], dealer: Seat, rules: Rules = STANDARD, score: tuple[int, int] = (0, 0)
) -> State:
    """Deal in order: ten to the non-dealer, ten to the dealer, the upcard, the stock."""
    if len(deck) != len(DECK) or Cards.of(deck) != ALL_CARDS:
        raise ValueError("A deck holds each of the 52 cards once.")
    first, second = Cards.of(deck[:HAND_SIZE]), Cards.of(deck[HAND_SIZE : 2 * HAND_SIZE])
    upcard, *stock = deck[2 * HAND_SIZE :]
    table = Table(rules, score, dealer, dealer.other, Phase.OFFER, (upcard,), len(stock))
    return State(table, (second, first) if dealer is Seat.SOUTH else (first, second), tuple(stock))


def play(state: State, move: Move) -> State:
    """The state after a move by the seat whose turn it is."""
    table, seat = state.table, state.table.to_move
    if reason := objection(state.view(seat), move):
        raise IllegalMoveError(reason)

    hand, pile, stock = state.hands[seat], table.pile, state.stock
    shown, new_card = move.card, None
    if move.action is Action.TAKE:
        shown = new_card = pile[-1]
        hand, pile = hand | new_card, pile[:-1]
    elif move.action is Action.DRAW:
        new_card = stock[0]
        hand, stock = hand | new_card, stock[1:]
    elif move.card:
        hand, pile = hand - move.card, (*pile, move.card)

    table = replace(
        table,
        to_move=seat if new_card else seat.other,
        phase=_phase_after(table, move.action),
        pile=pile,
        stock_count=len(stock),
        history=(*table.history, Step(seat, move.action, shown)),
    )
    hands = (hand, state.hands[1]) if seat is Seat.SOUTH else (state.hands[0], hand)
    return State(table, hands, stock, new_card)


def _phase_after(table: Table, action: Action) -> Phase:
    match action:
        case Action.PASS:
            return Phase.DRAW if table.to_move is table.dealer else Phase.OFFER
        case Action.TAKE | Action.DRAW:
            return Phase.DISCARD
        case Action.KNOCK:
            return Phase.OVER
        case Action.DISCARD:
            takes = sum(step.action is Action.TAKE for step in table.history)
            is_dead = table.stock_count <= DEAD_STOCK or takes >= MAX_TAKES
            return Phase.OVER if is_dead else Phase.DRAW

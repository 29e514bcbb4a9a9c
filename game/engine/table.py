"""The part of a hand that both players see, and how a move changes it."""

from dataclasses import dataclass
from enum import StrEnum

from game.engine.cards import DECK, Card, Cards
from game.engine.moves import Action, Move, Seat, Step
from game.engine.rules import DEAD_STOCK, HAND_SIZE, MAX_TAKES, Rules

FULL_STOCK = len(DECK) - 2 * HAND_SIZE - 1


class Phase(StrEnum):
    OFFER = "offer"
    DRAW = "draw"
    DISCARD = "discard"
    OVER = "over"


@dataclass(frozen=True, slots=True)
class Table:
    rules: Rules
    score: tuple[int, int]
    """The game's score by seat, before this hand."""
    dealer: Seat
    upcard: Card
    """The card turned up at the deal."""
    to_move: Seat
    phase: Phase
    pile: tuple[Card, ...]
    """The discards, with the top one last."""
    stock_count: int
    history: tuple[Step, ...] = ()

    @property
    def knock_limit(self) -> int:
        return self.rules.limit_with(self.upcard)

    @property
    def multiplier(self) -> int:
        return self.rules.multiplier_with(self.upcard)

    @property
    def both_passed(self) -> bool:
        return len(self.history) == 2 and self.history[1].action is Action.PASS

    @property
    def just_taken(self) -> Card | None:
        last = self.history[-1] if self.history else None
        return last.card if last and last.action is Action.TAKE else None

    @property
    def is_last_turn(self) -> bool:
        """Whether a discard now would leave the hand dead."""
        if self.stock_count <= DEAD_STOCK:
            return True
        steps = self.history
        return len(steps) > MAX_TAKES and sum(s.action is Action.TAKE for s in steps) >= MAX_TAKES

    def seen_in_hand(self, seat: Seat) -> Cards:
        """The cards that a seat took from the pile and has not thrown since."""
        cards = Cards()
        for step in self.history:
            if step.seat is seat and step.card:
                cards = cards | step.card if step.action is Action.TAKE else cards - step.card
        return cards


def first_table(upcard: Card, dealer: Seat, rules: Rules, score: tuple[int, int]) -> Table:
    return Table(rules, score, dealer, upcard, dealer.other, Phase.OFFER, (upcard,), FULL_STOCK)


def advance(table: Table, move: Move) -> Table:
    """The table after a move that is known to be legal."""
    seat, card, pile = table.to_move, move.card, table.pile
    if move.action is Action.TAKE:
        card, pile = pile[-1], pile[:-1]
    elif card:
        pile = (*pile, card)
    phase = _phase_after(table, move.action)
    return Table(
        rules=table.rules,
        score=table.score,
        dealer=table.dealer,
        upcard=table.upcard,
        to_move=seat if phase is Phase.DISCARD else seat.other,
        phase=phase,
        pile=pile,
        stock_count=table.stock_count - (move.action is Action.DRAW),
        history=(*table.history, Step(seat, move.action, card)),
    )


def _phase_after(table: Table, action: Action) -> Phase:
    match action:
        case Action.PASS:
            return Phase.DRAW if table.to_move is table.dealer else Phase.OFFER
        case Action.TAKE | Action.DRAW:
            return Phase.DISCARD
        case Action.KNOCK:
            return Phase.OVER
        case Action.DISCARD:
            return Phase.OVER if table.is_last_turn else Phase.DRAW

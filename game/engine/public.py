"""The part of a hand that both players see, and how a move changes it."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from game.engine.cards import DECK, Card, Cards
from game.engine.moves import Action, Move, Seat, Step
from game.engine.rules import DEAD_STOCK, HAND_SIZE, MAX_TAKES, Rules

FULL_STOCK = len(DECK) - 2 * HAND_SIZE - 1


class Phase(StrEnum):
    OFFER = "offer"  # The player may take the upcard or the fiftieth card, or else must pass.
    DRAW = "draw"
    DISCARD = "discard"
    OVER = "over"


class Clues(NamedTuple):
    """What one player's moves have revealed about their hand."""

    holds: Cards
    """The cards that they took from the pile, and have not discarded since."""
    declined: Cards
    """The cards that they could have taken from the pile, but passed or drew instead."""
    discards: tuple[Card, ...]
    """Their discards in order, with the latest last."""
    threw_without_drawing: Cards
    """Their discards that followed a take, or that opened an eleven-card deal."""
    took_last_turn: Cards
    """The card that they took from the pile on their latest turn, if they took one."""

    @property
    def threw(self) -> Cards:
        return Cards.of(self.discards)


@dataclass(frozen=True, slots=True)
class PublicState:
    rules: Rules
    score: tuple[int, int]
    """The game's score by seat, before this hand."""
    dealer: Seat
    upcard: Card | None
    """The card turned up at the deal. The eleven-card deal has none."""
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
    def next_move_number(self) -> int:
        """The number of the next move in this hand, counting both players' moves from 1."""
        return len(self.history) + 1

    @property
    def both_passed(self) -> bool:
        return len(self.history) == 2 and self.history[1].action is Action.PASS

    @property
    def just_taken(self) -> Card | None:
        last = self.history[-1] if self.history else None
        return last.card if last and last.action is Action.TAKE else None

    @property
    def is_fiftieth_card(self) -> bool:
        """Whether the hand's final discard is on offer, or has just been taken.

        When the stock runs out, the "fiftieth card" house rule lets that card be taken to knock.
        """
        return self.stock_count <= DEAD_STOCK and (
            self.phase is Phase.OFFER or self.just_taken is not None
        )

    @property
    def is_last_turn(self) -> bool:
        """Whether nobody may draw again, because the stock or the limit on takes has run out."""
        if self.stock_count <= DEAD_STOCK:
            return True
        steps = self.history
        return len(steps) > MAX_TAKES and sum(s.action is Action.TAKE for s in steps) >= MAX_TAKES

    def seen_in_hand(self, seat: Seat) -> Cards:
        return self.clues_about(seat).holds

    def clues_about(self, seat: Seat) -> Clues:
        holds = declined = threw_without_drawing = took = 0
        top, discards = self.upcard.mask if self.upcard else 0, []
        for step in self.history:
            if card := step.card:
                top = card.mask
            if step.seat is not seat:
                continue
            if not card:  # The step is a pass, a draw or big gin.
                declined, took = declined | top, 0
            elif step.action is Action.TAKE:
                holds, took = holds | top, top
            else:
                holds &= ~top
                threw_without_drawing |= top if took or step is self.history[0] else 0
                discards.append(card)
        return Clues(
            Cards(holds),
            Cards(declined),
            tuple(discards),
            Cards(threw_without_drawing),
            Cards(took),
        )


def at_the_deal(
    upcard: Card | None, dealer: Seat, rules: Rules, score: tuple[int, int]
) -> PublicState:
    phase, pile = (Phase.OFFER, (upcard,)) if upcard else (Phase.DISCARD, ())
    return PublicState(rules, score, dealer, upcard, dealer.other, phase, pile, FULL_STOCK)


def advance(public: PublicState, move: Move) -> PublicState:
    """Return the public state after a move. The move must be legal, and is not checked."""
    seat, card, pile = public.to_move, move.card, public.pile
    if move.action is Action.TAKE:
        card, pile = pile[-1], pile[:-1]
    elif card:
        pile = (*pile, card)
    phase = _phase_after(public, move.action)
    return PublicState(
        rules=public.rules,
        score=public.score,
        dealer=public.dealer,
        upcard=public.upcard,
        to_move=seat if phase is Phase.DISCARD else seat.other,
        phase=phase,
        pile=pile,
        stock_count=public.stock_count - (move.action is Action.DRAW),
        history=(*public.history, Step(seat, move.action, card)),
    )


def _phase_after(public: PublicState, action: Action) -> Phase:
    match action:
        case Action.PASS if public.is_fiftieth_card:
            return Phase.OVER
        case Action.PASS:
            return Phase.DRAW if public.to_move is public.dealer else Phase.OFFER
        case Action.TAKE | Action.DRAW:
            return Phase.DISCARD
        case Action.KNOCK:
            return Phase.OVER
        case Action.DISCARD if public.rules.fiftieth_card and public.stock_count <= DEAD_STOCK:
            return Phase.OFFER
        case Action.DISCARD:
            return Phase.OVER if public.is_last_turn else Phase.DRAW

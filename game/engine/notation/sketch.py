"""Turns a position that a player describes on the analysis board into the engine's `Position`.

A `Position` has the whole history of the hand, but a player may remember only where the cards are.
A `Sketch` holds what they do remember. `complete_sketch` checks it and fills in what follows from
it, `known_discard_history` lists the discards that it reveals, and `position_of` builds a history
from those. The player sits in the seat `PLAYER`, and the opponent in the seat `OPPONENT`.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from itertools import cycle
from typing import NamedTuple

from game.engine.cards import DECK, Card, Cards
from game.engine.moves import Action, Seat, Step
from game.engine.notation.replay import PLAYER
from game.engine.position import Position, legal_moves
from game.engine.public import Phase, PublicState
from game.engine.rules import DEAD_STOCK, HAND_SIZE, STANDARD, Rules

OPPONENT = PLAYER.other
_NO_CARDS = Cards()


class Flaw(Enum):
    """Why a described position is impossible. The web layer has a message for each value."""

    IN_TWO_PLACES = auto()
    HAND_SIZE = auto()
    NO_TOP = auto()
    TOO_MANY_TAKEN = auto()
    TOO_MANY_GONE = auto()
    NOT_THE_ELEVENTH = auto()
    NO_KNOCK_WITH_THE_LAST = auto()
    NOT_AN_OFFER = auto()
    NO_UPCARD = auto()
    UPCARD_NOT_DEALT = auto()
    WRONG_THROWER = auto()
    NOT_IN_THE_ORDER = auto()
    OUT_OF_ORDER = auto()
    GAME_OVER = auto()


class SketchError(ValueError):
    def __init__(self, flaw: Flaw, cards: Card | Cards = _NO_CARDS) -> None:
        self.flaw = flaw
        self.cards = Cards(cards.mask)
        super().__init__(flaw, self.cards)


class Discard(NamedTuple):
    """A card put on the discard pile by `seat`, or the upcard if `seat` is None."""

    card: Card
    seat: Seat | None
    taker: Seat | None = None


@dataclass(frozen=True, kw_only=True)
class Sketch:
    """What a player remembers of a position in which it is their turn. Most of it is optional."""

    hand: Cards
    top: Card | None = None
    gone: Cards = _NO_CARDS
    """The cards in the discard pile underneath `top`, the face-up card."""
    taken: Cards = _NO_CARDS
    """The cards that the opponent took from the pile and still holds."""
    rules: Rules = STANDARD
    score: tuple[int, int] = (0, 0)
    is_offer: bool = False
    """Whether the player is being offered the upcard, at the start of the hand."""
    is_dealer: bool = False
    """Whether the player dealt, which decides only who was offered the upcard first."""
    upcard: Card | None = None
    took: Card | None = None
    """The eleventh card, if it came from the pile. Otherwise it is assumed to be from the stock."""
    drew: Card | None = None
    you_threw: Cards = _NO_CARDS
    they_threw: Cards = _NO_CARDS
    order: tuple[Card, ...] = ()
    """The order of play: the upcard, and then every discard."""

    @property
    def pile(self) -> tuple[Card, ...]:
        return (*self.gone, self.top) if self.top else tuple(self.gone)

    @property
    def must_discard(self) -> bool:
        return len(self.hand) > HAND_SIZE

    @property
    def stock_count(self) -> int:
        return len(DECK) - HAND_SIZE - len(self.hand) - len(self.pile)

    @property
    def last_discard(self) -> Card | None:
        """The card most recently put on the pile, even if the player has just taken it."""
        return self.took or self.top

    @property
    def known_discards(self) -> Cards:
        """The cards that are known to have been on the pile, leaving aside `upcard` and `order`."""
        earlier = Cards.of([*self.pile, self.taken, self.they_threw, self.you_threw])
        return earlier | _as_set(self.last_discard)

    def holder_of(self, card: Card) -> Seat | None:
        return PLAYER if card in self.hand else OPPONENT if card in self.taken else None


def sketch_of(position: Position) -> Sketch:
    public, seat = position.public, position.seat
    discards = [step.card for step in public.history if step.action is Action.DISCARD]
    return Sketch(
        hand=position.held,
        top=public.pile[-1] if public.pile else None,
        gone=Cards.of(public.pile[:-1]),
        taken=public.seen_in_hand(seat.other),
        rules=public.rules,
        score=(public.score[seat], public.score[seat.other]),
        is_offer=public.phase is Phase.OFFER and not public.is_fiftieth_card,
        is_dealer=public.dealer is seat,
        took=public.just_taken,
        drew=None if public.just_taken else position.new_card,
        order=tuple(filter(None, [public.upcard, *discards])),
    )


def complete_sketch(sketch: Sketch) -> Sketch:
    """Return the sketch with all that it implies filled in. Raises SketchError if impossible."""
    if sketch.order and not sketch.top:
        sketch = _with_top_from_order(sketch)
    if sketch.is_offer and not sketch.top:
        sketch = replace(sketch, top=sketch.upcard)
    # People often include the face-up card when they list the rest of the pile.
    sketch = replace(sketch, gone=sketch.gone - _as_set(sketch.top))
    placed = _NO_CARDS
    for cards in (sketch.hand, _as_set(sketch.top), sketch.gone, sketch.taken):
        _refuse_any(Flaw.IN_TWO_PLACES, placed & cards)
        placed |= cards
    # A discard that is not said to be anywhere else must still be in the pile.
    thrown = Cards.of([sketch.you_threw, sketch.they_threw, _as_set(sketch.upcard), *sketch.order])
    sketch = replace(sketch, gone=sketch.gone | (thrown - placed))
    _check_counts(sketch)
    sketch = replace(sketch, upcard=_upcard_of(sketch))
    _check_discarders(sketch)
    if not legal_moves(position_of(sketch, known_discard_history(sketch))):
        raise SketchError(Flaw.NO_KNOCK_WITH_THE_LAST, _as_set(sketch.took))
    return sketch


def is_possible(sketch: Sketch) -> bool:
    try:
        complete_sketch(sketch)
    except SketchError:
        return False
    return True


def known_discard_history(sketch: Sketch) -> list[Discard]:
    """Return all the discards if their order is known, or else those whose discarder is known."""
    if sketch.order or sketch.is_offer:
        return _throws_in_order(sketch, sketch.order or sketch.pile)
    last, upcard = _as_set(sketch.last_discard), _as_set(sketch.upcard)
    # The opponent discarded last, and any card that they took was the player's or the upcard.
    groups = (
        (upcard, None),
        (sketch.they_threw - upcard - last, OPPONENT),
        ((sketch.you_threw | sketch.taken) - upcard - sketch.they_threw, PLAYER),
        (last - upcard, OPPONENT),
    )
    return [Discard(card, seat, sketch.holder_of(card)) for cards, seat in groups for card in cards]


def position_of(sketch: Sketch, throws: Sequence[Discard]) -> Position:
    """Return a completed sketch's position. Its history is `throws`, which may omit some turns."""
    is_fiftieth_card = sketch.stock_count <= DEAD_STOCK
    phase = Phase.OFFER if sketch.is_offer or is_fiftieth_card else Phase.DRAW
    upcard = throws[0].card if throws and throws[0].seat is None else None
    dealer, history = _dealer_and_history(sketch, throws)
    public = PublicState(
        rules=sketch.rules,
        score=sketch.score,
        dealer=dealer,
        upcard=upcard,
        to_move=PLAYER,
        phase=Phase.DISCARD if sketch.must_discard else phase,
        pile=sketch.pile,
        stock_count=sketch.stock_count,
        history=tuple(history),
    )
    return Position(PLAYER, public, sketch.hand, sketch.took or sketch.drew)


def _with_top_from_order(sketch: Sketch) -> Sketch:
    """Put the last discard on top of the pile, or the card under it if the player just took it."""
    last = sketch.order[-1]
    if not (sketch.took or (last in sketch.hand and sketch.must_discard and not sketch.drew)):
        return replace(sketch, top=last)
    in_the_pile = (card for card in reversed(sketch.order) if sketch.holder_of(card) is None)
    return replace(sketch, took=sketch.took or last, top=next(in_the_pile, None))


def _dealer_and_history(sketch: Sketch, throws: Sequence[Discard]) -> tuple[Seat, list[Step]]:
    """Return who dealt, and the passes, draws, takes and discards that the throws imply."""
    first = next((throw.seat for throw in throws if throw.seat is not None), PLAYER)
    dealer = PLAYER if sketch.is_dealer else OPPONENT
    # A seat that already holds eleven cards, from the deal or a take, discards without drawing.
    holding_eleven = first if sketch.rules.eleven_card_deal else None
    steps = []
    for card, seat, taker in throws:
        if seat is not None:
            if seat is not holding_eleven:
                steps.append(Step(seat, Action.DRAW, None))
            steps.append(Step(seat, Action.DISCARD, card))
        elif taker is None and not sketch.is_offer:
            # Both passed the upcard, so the non-dealer was the first to draw and discard.
            dealer = first.other
            steps += [Step(first, Action.PASS, None), Step(dealer, Action.PASS, None)]
        elif dealer is (PLAYER if taker is None else taker):
            # The upcard reaches the dealer only after the non-dealer has passed.
            steps.append(Step(dealer.other, Action.PASS, None))
        if taker is not None:
            steps.append(Step(taker, Action.TAKE, card))
        holding_eleven = taker
    if sketch.must_discard and not sketch.took and (throws or holding_eleven is None):
        steps.append(Step(PLAYER, Action.DRAW, None))
    return first.other if sketch.rules.eleven_card_deal else dealer, steps


def _throws_in_order(sketch: Sketch, order: Sequence[Card]) -> list[Discard]:
    """Work out who discarded and who took each card, going back from the opponent's last turn."""
    throws: list[Discard] = []
    next_holder = {card: sketch.holder_of(card) for card in order}
    for seat, card in zip(cycle((OPPONENT, PLAYER)), reversed(order)):
        # Nobody may take their own discard, or discard the card that they have just taken.
        if next_holder[card] is seat or (throws and throws[-1].card == card):
            raise SketchError(Flaw.OUT_OF_ORDER, card)
        throws.append(Discard(card, seat, next_holder[card]))
        next_holder[card] = seat
    if not sketch.rules.eleven_card_deal:
        throws[-1] = throws[-1]._replace(seat=None)  # The earliest card is the upcard.
    return throws[::-1]


def _check_counts(sketch: Sketch) -> None:
    if len(sketch.hand) not in (HAND_SIZE, HAND_SIZE + 1):
        raise SketchError(Flaw.HAND_SIZE, sketch.hand)
    if not (sketch.top or sketch.must_discard):
        raise SketchError(Flaw.NO_TOP)
    if len(sketch.taken) > HAND_SIZE:
        raise SketchError(Flaw.TOO_MANY_TAKEN, sketch.taken)
    new = _as_set(sketch.took) | _as_set(sketch.drew)
    if new - sketch.hand or (new and not sketch.must_discard) or (sketch.took and sketch.drew):
        raise SketchError(Flaw.NOT_THE_ELEVENTH, new)
    # With two cards in the stock, only the turn that drew the last usable card is still to finish,
    # unless the fiftieth-card rule offers the final discard.
    may_reach_dead_stock = sketch.rules.fiftieth_card or (sketch.must_discard and not sketch.took)
    if sketch.stock_count < (DEAD_STOCK if may_reach_dead_stock else DEAD_STOCK + 1):
        raise SketchError(Flaw.TOO_MANY_GONE, Cards.of(sketch.pile))
    if sketch.rules.target and max(sketch.score) >= sketch.rules.target:
        raise SketchError(Flaw.GAME_OVER)
    if sketch.is_offer and (sketch.must_discard or sketch.gone or sketch.taken):
        raise SketchError(Flaw.NOT_AN_OFFER)


def _upcard_of(sketch: Sketch) -> Card | None:
    """Return the upcard, as the player gave it or as the rest of the sketch implies it."""
    if sketch.rules.eleven_card_deal:
        if sketch.upcard or sketch.is_offer:
            raise SketchError(Flaw.UPCARD_NOT_DEALT)
        return None
    if sketch.order or sketch.is_offer:
        upcard = sketch.order[0] if sketch.order else sketch.last_discard
        if sketch.upcard and sketch.upcard != upcard:
            raise SketchError(Flaw.OUT_OF_ORDER, sketch.upcard)
        return upcard
    is_first_turn = sketch.must_discard and len(sketch.known_discards) == 1
    upcard = sketch.upcard or (sketch.last_discard if is_first_turn else None)
    if not upcard and sketch.rules.needs_upcard:
        raise SketchError(Flaw.NO_UPCARD)
    return upcard


def _check_discarders(sketch: Sketch) -> None:
    last = _as_set(sketch.last_discard)
    # Nobody holds their own discard, unless the other player took it and discarded it again.
    only_yours = sketch.you_threw - sketch.they_threw
    only_theirs = sketch.they_threw - sketch.you_threw
    misplaced = (only_yours & (sketch.hand | last)) | (only_theirs & sketch.taken)
    _refuse_any(Flaw.WRONG_THROWER, misplaced)
    if sketch.order:
        _refuse_any(Flaw.NOT_IN_THE_ORDER, sketch.known_discards - Cards.of(sketch.order))
        _refuse_any(Flaw.OUT_OF_ORDER, last - sketch.order[-1])


def _as_set(card: Card | None) -> Cards:
    return Cards(card.mask if card else 0)


def _refuse_any(flaw: Flaw, cards: Cards) -> None:
    if cards:
        raise SketchError(flaw, cards)

"""A position as a player remembers it: where the cards lie, and perhaps how they came there."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import NamedTuple

from game.engine.cards import DECK, Card, Cards
from game.engine.moves import Action, Seat, Step
from game.engine.notation.retracing import READER
from game.engine.position import Position, legal_moves
from game.engine.public import Phase, PublicState
from game.engine.rules import DEAD_STOCK, HAND_SIZE, STANDARD, Rules

OTHER = READER.other
_NONE = Cards()


class Flaw(Enum):
    """Why no hand could have come to a sketch. The site words each flaw for players."""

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
    def __init__(self, flaw: Flaw, cards: Card | Cards = _NONE) -> None:
        self.flaw, self.cards = flaw, Cards(cards.mask)
        super().__init__(flaw, self.cards)


class Throw(NamedTuple):
    """A card that came to the pile. `seat` is None for the upcard, which nobody threw."""

    card: Card
    seat: Seat | None
    taker: Seat | None = None


@dataclass(frozen=True, kw_only=True)
class Sketch:
    """The reader is to move. With eleven cards they have drawn, unless `took` says otherwise."""

    hand: Cards
    top: Card | None = None
    gone: Cards = _NONE
    taken: Cards = _NONE
    """The cards that the other side is known to hold."""
    rules: Rules = STANDARD
    score: tuple[int, int] = (0, 0)
    is_offer: bool = False
    is_dealer: bool = False
    """It matters only for whether the other side passed the upcard first."""
    upcard: Card | None = None
    took: Card | None = None
    drew: Card | None = None
    you_threw: Cards = _NONE
    they_threw: Cards = _NONE
    order: tuple[Card, ...] = ()
    """The upcard, and then every discard."""

    @property
    def pile(self) -> tuple[Card, ...]:
        return (*self.gone, self.top) if self.top else tuple(self.gone)

    @property
    def must_throw(self) -> bool:
        return len(self.hand) > HAND_SIZE

    @property
    def stock_count(self) -> int:
        return len(DECK) - HAND_SIZE - len(self.hand) - len(self.pile)

    def holder_of(self, card: Card) -> Seat | None:
        return READER if card in self.hand else OTHER if card in self.taken else None


def sketch_of(position: Position) -> Sketch:
    """With the order of play, so that nothing is lost."""
    public, seat = position.public, position.seat
    *gone, top = public.pile or [None]
    discards = [step.card for step in public.history if step.action is Action.DISCARD]
    return Sketch(
        hand=position.held,
        top=top,
        gone=Cards.of(filter(None, gone)),
        taken=public.seen_in_hand(seat.other),
        rules=public.rules,
        score=(public.score[seat], public.score[seat.other]),
        is_offer=public.phase is Phase.OFFER and not public.is_fiftieth_card,
        is_dealer=public.dealer is seat,
        took=public.just_taken,
        drew=None if public.just_taken else position.new_card,
        order=tuple(filter(None, [public.upcard, *discards])),
    )


def completed(sketch: Sketch) -> Sketch:
    """With all that follows from what was given. Raises SketchError if it is impossible."""
    if sketch.order and not sketch.top:
        sketch = _with_top_of_the_order(sketch)
    if sketch.is_offer and not sketch.top:
        sketch = replace(sketch, top=sketch.upcard)
    # People list the whole pile, with its face-up card.
    sketch, placed = replace(sketch, gone=sketch.gone - _just(sketch.top)), _NONE
    for cards in (sketch.hand, _just(sketch.top), sketch.gone, sketch.taken):
        _refuse_any(Flaw.IN_TWO_PLACES, placed & cards)
        placed |= cards
    thrown = Cards.of([sketch.you_threw, sketch.they_threw, _just(sketch.upcard), *sketch.order])
    sketch = replace(sketch, gone=sketch.gone | (thrown - placed))
    _check_counts(sketch)
    sketch = replace(sketch, upcard=_upcard_of(sketch))
    _check_throwers(sketch)
    if not legal_moves(position_of(sketch, known_throws(sketch))):
        raise SketchError(Flaw.NO_KNOCK_WITH_THE_LAST, _just(sketch.took))
    return sketch


def is_possible(sketch: Sketch) -> bool:
    try:
        completed(sketch)
    except SketchError:
        return False
    return True


def known_throws(sketch: Sketch) -> list[Throw]:
    """Every throw in order, if that was given. Otherwise only those whose thrower is known."""
    if sketch.order or sketch.is_offer:
        return _in_order(sketch, sketch.order or sketch.pile)
    last, upcard = sketch.took or sketch.top, _just(sketch.upcard)
    sides = (
        (upcard, None),
        (sketch.they_threw - upcard - _just(last), OTHER),
        ((sketch.you_threw | sketch.taken) - upcard - sketch.they_threw, READER),
        (_just(last) - upcard, OTHER),
    )
    return [Throw(card, seat, sketch.holder_of(card)) for cards, seat in sides for card in cards]


def position_of(sketch: Sketch, throws: Sequence[Throw]) -> Position:
    """A completed sketch, with these throws as its history. They may leave turns out."""
    is_last_offer = sketch.stock_count <= DEAD_STOCK
    phase = Phase.OFFER if sketch.is_offer or is_last_offer else Phase.DRAW
    upcard = throws[0].card if throws and throws[0].seat is None else None
    dealer, history = _history(sketch, throws)
    public = PublicState(
        rules=sketch.rules,
        score=sketch.score,
        dealer=dealer,
        upcard=upcard,
        to_move=READER,
        phase=Phase.DISCARD if sketch.must_throw else phase,
        pile=sketch.pile,
        stock_count=sketch.stock_count,
        history=tuple(history),
    )
    return Position(READER, public, sketch.hand, sketch.took or sketch.drew)


def _with_top_of_the_order(sketch: Sketch) -> Sketch:
    """The last throw lies face up, unless it has just been taken and has uncovered another."""
    last = sketch.order[-1]
    if not (sketch.took or (last in sketch.hand and sketch.must_throw and not sketch.drew)):
        return replace(sketch, top=last)
    in_the_pile = (card for card in reversed(sketch.order) if sketch.holder_of(card) is None)
    return replace(sketch, took=sketch.took or last, top=next(in_the_pile, None))


def _history(sketch: Sketch, throws: Sequence[Throw]) -> tuple[Seat, list[Step]]:
    """Who dealt, and the steps so far."""
    first = next((each.seat for each in throws if each.seat is not None), READER)
    dealer = READER if sketch.is_dealer else OTHER
    has_eleven, steps = first if sketch.rules.eleven_card_deal else None, []
    for card, seat, taker in throws:
        if seat is not None:
            steps += [Step(seat, Action.DRAW, None)] * (seat is not has_eleven)
            steps.append(Step(seat, Action.DISCARD, card))
        elif taker is None and not sketch.is_offer:
            dealer = first.other
            steps += [Step(first, Action.PASS, None), Step(dealer, Action.PASS, None)]
        elif dealer is (READER if taker is None else taker):
            steps.append(Step(dealer.other, Action.PASS, None))
        if taker is not None:
            steps.append(Step(taker, Action.TAKE, card))
        has_eleven = taker
    if sketch.must_throw and not sketch.took and (throws or has_eleven is None):
        steps.append(Step(READER, Action.DRAW, None))
    return first.other if sketch.rules.eleven_card_deal else dealer, steps


def _in_order(sketch: Sketch, order: Sequence[Card]) -> list[Throw]:
    """The sides throw in turn, and the other side threw last. So work back from the end."""
    throws: list[Throw] = []
    next_held_by = {card: sketch.holder_of(card) for card in order}
    for age, card in enumerate(reversed(order)):
        seat, taker = (OTHER, READER)[age % 2], next_held_by[card]
        is_thrown_back = bool(throws) and throws[-1].card == card
        if taker is seat or is_thrown_back:
            raise SketchError(Flaw.OUT_OF_ORDER, card)
        throws.append(Throw(card, seat, taker))
        next_held_by[card] = seat
    if not sketch.rules.eleven_card_deal:
        throws[-1] = throws[-1]._replace(seat=None)
    return throws[::-1]


def _check_counts(sketch: Sketch) -> None:
    if len(sketch.hand) not in (HAND_SIZE, HAND_SIZE + 1):
        raise SketchError(Flaw.HAND_SIZE, sketch.hand)
    if not (sketch.top or sketch.must_throw):
        raise SketchError(Flaw.NO_TOP)
    if len(sketch.taken) > HAND_SIZE:
        raise SketchError(Flaw.TOO_MANY_TAKEN, sketch.taken)
    new = _just(sketch.took) | _just(sketch.drew)
    if new - sketch.hand or len(new) > sketch.must_throw or (sketch.took and sketch.drew):
        raise SketchError(Flaw.NOT_THE_ELEVENTH, new)
    may_go_on = sketch.rules.fiftieth_card or (sketch.must_throw and not sketch.took)
    if sketch.stock_count < DEAD_STOCK + (not may_go_on):
        raise SketchError(Flaw.TOO_MANY_GONE, Cards.of(sketch.pile))
    if sketch.rules.target and max(sketch.score) >= sketch.rules.target:
        raise SketchError(Flaw.GAME_OVER)
    if sketch.is_offer and (sketch.must_throw or sketch.gone or sketch.taken):
        raise SketchError(Flaw.NOT_AN_OFFER)


def _upcard_of(sketch: Sketch) -> Card | None:
    given, last = sketch.upcard, sketch.took or sketch.top
    if sketch.rules.eleven_card_deal:
        if given or sketch.is_offer:
            raise SketchError(Flaw.UPCARD_NOT_DEALT)
        return None
    seen = Cards.of([*sketch.pile, sketch.taken, sketch.they_threw, sketch.you_threw]) | _just(last)
    is_first_turn = sketch.is_offer or (sketch.must_throw and len(seen) == 1)
    found = sketch.order[0] if sketch.order else last if is_first_turn else None
    if given and found and given != found and (sketch.order or sketch.is_offer):
        raise SketchError(Flaw.OUT_OF_ORDER, given)
    if not (given or found) and sketch.rules.needs_upcard:
        raise SketchError(Flaw.NO_UPCARD)
    return given or found


def _check_throwers(sketch: Sketch) -> None:
    last = _just(sketch.took or sketch.top)
    # A card that both sides threw may be anywhere by now.
    yours, theirs = sketch.you_threw - sketch.they_threw, sketch.they_threw - sketch.you_threw
    _refuse_any(Flaw.WRONG_THROWER, yours & (sketch.hand | last) | theirs & sketch.taken)
    if sketch.order:
        thrown = Cards.of([*sketch.pile, sketch.taken, sketch.they_threw, sketch.you_threw])
        _refuse_any(Flaw.NOT_IN_THE_ORDER, (thrown | last) - Cards.of(sketch.order))
        _refuse_any(Flaw.OUT_OF_ORDER, last - sketch.order[-1])


def _just(card: Card | None) -> Cards:
    return Cards(card.mask if card else 0)


def _refuse_any(flaw: Flaw, cards: Cards) -> None:
    if cards:
        raise SketchError(flaw, cards)

"""The table while a hand is being played."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from django.utils.translation import get_language
from django.utils.translation import gettext as _

from game.engine.cards import Card
from game.engine.melds import deadwood
from game.engine.moves import BIG_GIN, DRAW, TAKE, Action, Move, Step
from game.engine.position import Position, legal_moves, objection
from game.engine.rules import HAND_SIZE
from game.store.snapshot import COMPUTER
from game.web.advice.hints import Hint
from game.web.common.cards import card_faces, card_name
from game.web.common.hands import CardGroup
from game.web.common.preferences import Preference
from game.web.common.text import why_refused
from game.web.table import narration
from game.web.table.frame import Frame, frame
from game.web.table.layout import Order, lay_out

# The dial round the deadwood is empty this many points above the knock limit.
_DIAL_POINTS = 60


class Slot(NamedTuple):
    card: Card
    place: int
    is_new: bool
    is_hinted: bool
    is_lifted: bool
    leaves: int | None
    """The deadwood after throwing this card, or None if it may not be thrown."""
    declares: str
    """It is "knock" or "gin" if throwing this card may end the hand."""
    face: str
    label: str
    """What a screen reader says of a card that may be thrown."""
    is_before_meld: bool = False
    """A loose card that an own order has put just before a meld, which must keep clear of it."""


class Dial(NamedTuple):
    points: int
    to_go: int
    """How far the points are above the knock limit."""

    @property
    def nearness(self) -> int:
        """How full the ring is, out of 100."""
        return max(2, 100 - 100 * self.to_go // _DIAL_POINTS)


class Opponent(NamedTuple):
    card_backs: range
    seen_taken: tuple[Card, ...]
    steps: tuple[Step, ...]


class Buttons(NamedTuple):
    can_draw: bool
    can_pass: bool
    pile_action: Action | None
    declarations: frozenset[str]
    giving_up_gin_by: Action | None
    """Set while the player is being asked whether they meant it."""

    @property
    def throw_field(self) -> str:
        """A discard or a plain knock that would give up gin is sent as a question, not a move."""
        return "ask" if "gin" in self.declarations else "action"


class Refusals(NamedTuple):
    """What to tell a player who presses something that has no move now."""

    stock: str = ""
    pile: str = ""
    card: str = ""


@dataclass(frozen=True)
class HandInPlay:
    frame: Frame
    opponent: Opponent
    rows: list[list[tuple[CardGroup, list[Slot]]]]
    order: Order
    shows_deadwood: bool
    lifts: list[Slot]
    buttons: Buttons
    refusals: Refusals
    gin: Move | None
    """For the button that goes gin whichever card is lifted."""
    hint: Hint | None
    marks: Mapping[Card, str]
    """The hint's short notes on cards."""

    @property
    def dial(self) -> Dial:
        """The deadwood that decides a knock, which is after the best discard if one is due."""
        return min(self.dials_after.values(), default=self._dial_at(self.frame.deadwood))

    @property
    def dials_after(self) -> dict[int, Dial]:
        """The dial after each possible discard, by the card's place."""
        return {slot.place: self._dial_at(slot.leaves or 0) for slot in self.lifts}

    def _dial_at(self, points: int) -> Dial:
        return Dial(points, max(0, points - self.frame.knock_limit))


def hand_in_play(
    position: Position,
    preferences: Sequence[Preference] = (),
    lifted: str = "",
    asked: Action | None = None,
    hint: Hint | None = None,
    stored_order: str = "",
) -> HandInPlay:
    moves = legal_moves(position)
    actions = {move.action for move in moves}
    shows_deadwood = Preference.NO_OUTLINES not in preferences
    slots = _slots(position, moves, lifted, hint.move.card if hint else None, shows_deadwood)
    declarations = {slot.declares for slot in slots.values()} - {""}
    gins = [slot for slot in slots.values() if slot.declares == "gin"]
    asked, gin = asked if gins else None, None
    if gins and BIG_GIN in moves:
        declarations.add("big gin")
        gin = BIG_GIN
    elif gins:
        gin = Move(Action.KNOCK, max(gins, key=lambda slot: slot.is_lifted).card)

    layout = lay_out(position.held, stored_order, preferences)
    for card in layout.loose_before_melds:
        slots[card] = slots[card]._replace(is_before_meld=True)
    marks = hint.marks if hint else {}
    seen = tuple(
        card
        for card in position.public.seen_in_hand(COMPUTER)
        if Preference.SHOW_TAKEN in preferences or card in marks
    )
    return HandInPlay(
        frame=frame(position, position.public.phase),
        opponent=Opponent(
            range(HAND_SIZE - len(seen)), seen, tuple(narration.last_computer_turn(position.public))
        ),
        rows=[
            [(group, [slots[card] for card in group.cards]) for group in row] for row in layout.rows
        ],
        order=layout.order,
        shows_deadwood=shows_deadwood,
        lifts=[slot for slot in slots.values() if slot.leaves is not None],
        buttons=Buttons(
            can_draw=Action.DRAW in actions,
            can_pass=Action.PASS in actions,
            pile_action=next(iter(actions & {Action.TAKE, Action.DISCARD}), None),
            declarations=frozenset(declarations),
            giving_up_gin_by=asked,
        ),
        refusals=_refusals(position),
        gin=gin,
        hint=hint,
        marks=marks,
    )


def _refusals(position: Position) -> Refusals:
    def why_not(move: Move) -> str:
        refusal = objection(position, move)
        return why_refused(refusal) if refusal else ""

    # Before the draw every card is refused alike. After it, only one that was just taken is.
    card = position.public.just_taken or min(position.held)
    return Refusals(why_not(DRAW), why_not(TAKE), why_not(Move(Action.DISCARD, card)))


def _slots(
    position: Position, moves: list[Move], lifted: str, hinted: Card | None, tells_deadwood: bool
) -> dict[Card, Slot]:
    throwable = {move.card for move in moves}
    knocks = {move.card for move in moves if move.action is Action.KNOCK}
    lifted, faces, slots = str(lifted or hinted), card_faces(get_language()), {}
    said = _("leaves %(points)s") if tells_deadwood else ""
    for place, card in enumerate(position.held):
        is_new, leaves, declares, label = card == position.new_card, None, "", ""
        if card in throwable:
            leaves = deadwood(position.held - card)
            declares = "" if card not in knocks else "knock" if leaves else "gin"
            label = _label(card, is_new, said % {"points": leaves}, declares)
        slots[card] = Slot(
            card=card,
            place=place,
            is_new=is_new,
            is_hinted=card == hinted,
            is_lifted=leaves is not None and str(card) == lifted,
            leaves=leaves,
            declares=declares,
            face=faces[card.index],
            label=label,
        )
    return slots


def _label(card: Card, is_new: bool, leaves: str, declares: str) -> str:
    parts = [card_name(card), _("new") if is_new else "", leaves]
    if declares:
        parts.append(_("allows gin") if declares == "gin" else _("allows knock"))
    return ", ".join(filter(None, parts))

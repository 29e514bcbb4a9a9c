"""What the table shows while a hand is being played: the cards, the buttons and the deadwood.

It is all worked out from the player's `Position`, so it cannot reveal a hidden card.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import dropwhile, takewhile
from typing import NamedTuple

from django.utils.translation import get_language
from django.utils.translation import gettext as _

from game.engine.cards import Card
from game.engine.melds import deadwood
from game.engine.moves import BIG_GIN, DRAW, TAKE, Action, Move, Step
from game.engine.position import Position, goes_gin, legal_moves, objection
from game.engine.rules import HAND_SIZE
from game.store.snapshot import COMPUTER, VISITOR
from game.web.advice.hints import TableHint
from game.web.common.cards import card_faces, card_name
from game.web.common.preferences import Preference
from game.web.common.text import why_refused
from game.web.table.layout import Layout, lay_out

# The dial round the deadwood total is empty when the total is this far above the knock limit.
_DIAL_RANGE_POINTS = 60


class Dial(NamedTuple):
    """A deadwood total, shown in a ring that fills as the total falls towards the knock limit."""

    points: int
    knock_limit: int

    @property
    def points_over_limit(self) -> int:
        return max(0, self.points - self.knock_limit)

    @property
    def percent_full(self) -> int:
        return max(2, 100 - 100 * self.points_over_limit // _DIAL_RANGE_POINTS)


class HeldCard(NamedTuple):
    number: int
    """A number from 0 to 10, by which the CSS matches the selected card to its dial."""
    html: str
    is_new: bool
    is_hinted: bool
    is_selected: bool
    dial_after_discard: Dial | None
    """The deadwood that discarding this card would leave, or None if it may not be discarded."""
    knock_kind: str
    """How discarding this card may end the hand: "gin", "knock", or "" if it may not."""
    label: str
    """What a screen reader says for this card, if it may be discarded."""


@dataclass(frozen=True)
class HandInPlay:
    """All that table/in_play.html needs to show the cards and the buttons."""

    position: Position
    cards: dict[Card, HeldCard]
    discardable: list[HeldCard]
    layout: Layout
    deadwood: int
    shows_deadwood: bool
    computer_face_up: list[Card]
    """The cards that the computer took from the pile, if a setting or a hint shows them."""
    computer_moves: list[Step]
    """The moves of the computer's latest turn."""
    can_draw: bool
    can_pass: bool
    pile_action: Action | None
    """What pressing the discard pile does: take its top card, discard, or nothing."""
    can_knock: bool
    """Whether the player has a legal knock that is not gin."""
    gin_move: Move | None
    """The move that the Gin button plays, or None if the player cannot go gin."""
    giving_up_gin_by: Action | None
    """The discard or knock that the player is being asked to confirm, as it would give up gin."""
    refusals: dict[str, str]
    """Why pressing the "stock", the "pile" or a "card" is not a legal move, or "" if it is."""
    hint: TableHint | None
    marks: Mapping[Card, str]
    """Short tags to show on particular cards, such as a hint's "keep"."""

    @property
    def can_end_hand(self) -> bool:
        return self.can_knock or self.gin_move is not None

    @property
    def can_go_big_gin(self) -> bool:
        return self.gin_move == BIG_GIN

    @property
    def discard_field(self) -> str:
        """The field that Discard and Knock post. With "ask", giving up gin must be confirmed."""
        return "ask" if self.gin_move else "action"

    @property
    def computer_face_down_count(self) -> int:
        return HAND_SIZE - len(self.computer_face_up)

    @property
    def dial(self) -> Dial:
        """The player's deadwood or, if they must discard, the least that a discard would leave."""
        dials = [card.dial_after_discard for card in self.discardable if card.dial_after_discard]
        return min(dials, default=Dial(self.deadwood, self.position.public.knock_limit))


def hand_in_play(
    position: Position,
    preferences: Sequence[Preference] = (),
    stored_order: str = "",
    selected: str = "",
    hint: TableHint | None = None,
    giving_up_gin_by: Action | None = None,
) -> HandInPlay:
    """Work out what the table shows. `selected` is the selected card's code, such as "7H"."""
    public, moves = position.public, legal_moves(position)
    actions = {move.action for move in moves}
    knocks = [move for move in moves if move.action is Action.KNOCK]
    gins = [move for move in knocks if goes_gin(position, move)]
    hinted = hint.move.card if hint else None
    selected = selected or str(hinted or "")
    # The Gin button prefers big gin, and then the gin that discards the selected card.
    gin_move = max(gins, key=lambda gin: (gin == BIG_GIN, str(gin.card) == selected), default=None)
    shows_deadwood = Preference.NO_OUTLINES not in preferences
    cards = _held_cards(position, moves, gins, selected, hinted, shows_deadwood)
    marks = hint.card_tags if hint else {}
    shows_taken = Preference.SHOW_TAKEN in preferences
    return HandInPlay(
        position=position,
        cards=cards,
        discardable=[card for card in cards.values() if card.dial_after_discard],
        layout=lay_out(position.held, stored_order, preferences),
        deadwood=deadwood(position.held),
        shows_deadwood=shows_deadwood,
        computer_face_up=[
            card for card in public.seen_in_hand(COMPUTER) if shows_taken or card in marks
        ],
        computer_moves=_last_computer_turn(public.history),
        can_draw=Action.DRAW in actions,
        can_pass=Action.PASS in actions,
        pile_action=next(iter(actions & {Action.TAKE, Action.DISCARD}), None),
        can_knock=knocks != gins,
        gin_move=gin_move,
        giving_up_gin_by=giving_up_gin_by if gins else None,
        refusals=_refusals(position),
        hint=hint,
        marks=marks,
    )


def _held_cards(
    position: Position,
    moves: list[Move],
    gins: list[Move],
    selected: str,
    hinted: Card | None,
    shows_deadwood: bool,
) -> dict[Card, HeldCard]:
    discardable = {move.card for move in moves}
    knock_kinds = {
        move.card: "gin" if move in gins else "knock"
        for move in moves
        if move.action is Action.KNOCK
    }
    faces = card_faces(get_language())
    deadwood_phrase = _("leaves %(points)s") if shows_deadwood else ""
    cards = {}
    for number, card in enumerate(position.held):
        is_new = card == position.new_card
        dial, knock_kind, label = None, "", ""
        if card in discardable:
            dial = Dial(deadwood(position.held - card), position.public.knock_limit)
            knock_kind = knock_kinds.get(card, "")
            spoken_deadwood = deadwood_phrase % {"points": dial.points}
            label = _spoken_label(card, is_new, spoken_deadwood, knock_kind)
        cards[card] = HeldCard(
            number=number,
            html=faces[card.index],
            is_new=is_new,
            is_hinted=card == hinted,
            is_selected=dial is not None and str(card) == selected,
            dial_after_discard=dial,
            knock_kind=knock_kind,
            label=label,
        )
    return cards


def _spoken_label(card: Card, is_new: bool, spoken_deadwood: str, knock_kind: str) -> str:
    parts = [card_name(card), _("new") if is_new else "", spoken_deadwood]
    if knock_kind:
        parts.append(_("allows gin") if knock_kind == "gin" else _("allows knock"))
    return ", ".join(filter(None, parts))


def _last_computer_turn(history: Sequence[Step]) -> list[Step]:
    latest_first = dropwhile(lambda step: step.seat is VISITOR, reversed(history))
    return list(takewhile(lambda step: step.seat is COMPUTER, latest_first))[::-1]


def _refusals(position: Position) -> dict[str, str]:
    def why_not(move: Move) -> str:
        refusal = objection(position, move)
        return why_refused(refusal) if refusal else ""

    # One sentence serves for every card that cannot be discarded. Before the draw they all have the
    # same reason, and after it the only such card is one that was just taken from the pile.
    discard = Move(Action.DISCARD, position.public.just_taken or min(position.held))
    return {"stock": why_not(DRAW), "pile": why_not(TAKE), "card": why_not(discard)}

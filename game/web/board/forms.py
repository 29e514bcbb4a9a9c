"""The form that sets up a position on the analysis board, by typing cards or by tapping them."""

from collections.abc import Collection
from dataclasses import replace
from itertools import combinations
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import get_language, gettext_lazy, gettext_noop
from django.utils.translation import gettext as _

from game.engine.cards import CARDS_BY_CODE, Card, Cards, first_repeated, parse_card
from game.engine.notation.sketch import Flaw, Sketch, SketchError, complete_sketch, is_possible
from game.engine.notation.typed import Problem, Reader, UnreadableCardsError, read_in_order
from game.engine.notation.typed.readings import MAX_LENGTH
from game.engine.notation.typed.respelling import respell
from game.engine.refusals import Reason, Refusal
from game.engine.rules import MAX_TARGET
from game.opponent.batch.observations import PERSON
from game.web.board import url_fields
from game.web.board.url_fields import CARD_BOXES, DETAIL_BOXES, PLACE_BOXES
from game.web.common.cards import the_cards
from game.web.common.text import LevelText, why_refused, why_unreadable
from game.web.rules.form import WholeNumberField
from game.web.table.forms import NewGameForm

_ONE_CARD_BOXES = ("top", "took", "drew", "upcard")
_EMPTY_SKETCH = Sketch(hand=Cards())
_PERSON_LEVEL_TEXT = LevelText(gettext_lazy("Person"), gettext_lazy("Someone at a real table"))
_SCORE_ERROR = gettext_lazy("A score must be a whole number from 0 to 499.")
_FLAW_MESSAGES = {
    # Translators: in these, `cards` is one card or a list of them, as the object of a verb.
    Flaw.IN_TWO_PLACES: gettext_noop("You have put %(cards)s in two places."),
    Flaw.HAND_SIZE: gettext_noop(
        "A hand has ten cards, or eleven before a discard, and this one has %(n)s."
    ),
    Flaw.NO_TOP: gettext_noop("Add the face-up card, or an eleventh card if you have drawn."),
    Flaw.TOO_MANY_TAKEN: gettext_noop("The other side has ten cards, so it cannot hold %(cards)s."),
    Flaw.TOO_MANY_GONE: gettext_noop(
        "With %(n)s cards in the pile, the stock has run out and the hand is over."
    ),
    Flaw.NOT_THE_ELEVENTH: gettext_noop(
        "You cannot have just picked up %(cards)s. That must be one card, in a hand of eleven."
    ),
    Flaw.NO_KNOCK_WITH_THE_LAST: gettext_noop(
        "The last discard may be taken only to knock, and you cannot knock with %(cards)s."
    ),
    Flaw.NOT_AN_OFFER: gettext_noop(
        "At the opening offer you have ten cards, and no card is gone or taken yet."
    ),
    Flaw.NO_UPCARD: gettext_noop("These rules depend on the first upcard, so add that."),
    Flaw.UPCARD_NOT_DEALT: gettext_noop("The eleven-card deal has no upcard and no opening offer."),
    Flaw.WRONG_THROWER: gettext_noop(
        "Check who threw %(cards)s. Nobody takes their own discard, and you did not throw last."
    ),
    Flaw.NOT_IN_THE_ORDER: gettext_noop("Add %(cards)s to the order of play, or empty that box."),
    Flaw.OUT_OF_ORDER: gettext_noop(
        "The order of play cannot have left %(cards)s there. Correct it, or empty that box."
    ),
    Flaw.GAME_OVER: gettext_noop("Both scores must be under the target of %(target)s."),
}


def _card_box(label: Any) -> forms.Field:
    return forms.Field(required=False, label=label)


class SketchForm(NewGameForm):
    """Reads a position from the query of /analyse.

    The query has `show` if the Analyse button was pressed, and `tap` if a card was. With `edit`,
    the form is only filled in. With `copied`, its optional fields come from an earlier position.
    """

    levels = {PERSON: _PERSON_LEVEL_TEXT, **NewGameForm.levels}
    default_level = PERSON

    hand = _card_box(gettext_lazy("Your cards"))
    top = _card_box(gettext_lazy("The face-up card"))
    gone = _card_box(gettext_lazy("The rest of the pile"))
    taken = _card_box(gettext_lazy("Cards that the other side took"))
    took = _card_box(gettext_lazy("The card that you have just taken"))
    drew = _card_box(gettext_lazy("The card that you have just drawn"))
    upcard = _card_box(gettext_lazy("The first upcard"))
    you_threw = _card_box(gettext_lazy("Cards that you threw"))
    they_threw = _card_box(gettext_lazy("Cards that the other side threw"))
    order = _card_box(gettext_lazy("The order of play: the first upcard, then every discard"))
    offer = forms.BooleanField(required=False)
    dealer = forms.BooleanField(required=False)
    you = WholeNumberField(0, MAX_TARGET - 1, _SCORE_ERROR)
    them = WholeNumberField(0, MAX_TARGET - 1, _SCORE_ERROR)

    def __init__(self, query: dict[str, Any]) -> None:
        super().__init__(query)
        self.cards: dict[str, list[Card]] = {}
        """The cards in each text box, by its name. A box that could not be read is left out."""
        self.sketch: Sketch | None = None
        """The position as the player gave it, or None unless it was checked and is possible."""
        self.completed_sketch: Sketch | None = None
        self.tap_target: str = query["to"] if query.get("to") in PLACE_BOXES else "hand"
        """The name of the box into which a tapped card goes."""
        self._texts = {box: str(query.get(box, "")) for box in CARD_BOXES}
        self._reader = Reader(get_language() or "en", (self._texts[box] for box in PLACE_BOXES))
        self._has_only_codes = url_fields.are_english_codes(self._texts.values())
        self.full_clean()

    def clean(self) -> None:
        super().clean()
        for box in CARD_BOXES:
            try:
                self.cards[box] = self._read_box(box)
            except forms.ValidationError as error:
                values = {"box": self.fields[box].label, "problem": error.message}
                self.add_error(box, _("%(box)s: %(problem)s") % values)
        if self.errors:
            return
        if tapped := CARDS_BY_CODE.get(self.data.get("tap", "")):
            self._toggle_card(tapped)
        elif "edit" not in self.data and (any(self._texts.values()) or "show" in self.data):
            self._check_position()

    def box_text(self, box: str) -> str:
        """Return a box's cards with suit symbols or, if they could not be read, what was typed."""
        if box in self.cards:
            return url_fields.with_suit_symbols(self.cards[box])
        return self._texts[box]

    @property
    def unedited_details(self) -> dict[str, str]:
        """The text of each optional field that was copied from an earlier position and not edited.

        The form repeats each of them in a hidden `copied_` field, so that an edit can be detected.
        """
        texts = {box: " ".join(self.box_text(box).split()) for box in DETAIL_BOXES}
        texts["offer"] = self.data.get("offer", "")
        return {
            name: text
            for name, text in texts.items()
            if text and ("copied" in self.data or self.data.get(f"copied_{name}") == text)
        }

    @property
    def box_by_card(self) -> dict[Card, str]:
        return {card: box for box in PLACE_BOXES for card in self.cards.get(box, ())}

    @property
    def is_details_section_open(self) -> bool:
        has_details = any(self.data.get(name) for name in (*DETAIL_BOXES, "offer", "dealer"))
        return has_details or bool(self.non_field_errors())

    @property
    def is_game_section_open(self) -> bool:
        has_score = bool(self.data.get("you") or self.data.get("them"))
        return has_score or self.shown_target != "0" or self.is_expanded or "level" in self.errors

    def _read_box(self, box: str) -> list[Card]:
        text = self._texts[box]
        try:
            if len(text) > MAX_LENGTH:
                raise UnreadableCardsError(Problem.TOO_LONG)
            if not text.strip() or self._has_only_codes:
                cards = [parse_card(code) for code in text.split()]
            else:
                lines = text.splitlines() if box == "order" else [text]
                cards = [card for line in lines for card in read_in_order(line, self._reader)]
        except UnreadableCardsError as error:
            raise forms.ValidationError(why_unreadable(error)) from None
        if box != "order" and (repeated := first_repeated(cards)):
            raise forms.ValidationError(why_refused(Refusal(Reason.REPEATED, repeated)))
        if box in _ONE_CARD_BOXES and len(cards) > 1:
            message = _("Give one card, not %(cards)s.")
            raise forms.ValidationError(message % {"cards": the_cards(cards)})
        return cards

    def _toggle_card(self, tapped: Card) -> None:
        """Move a tapped card into the chosen box, or take it out if it is there already."""
        was_there = tapped in self.cards[self.tap_target]
        for box in PLACE_BOXES:
            self.cards[box] = [card for card in self.cards[box] if card != tapped]
        if not was_there:
            kept = [] if self.tap_target in _ONE_CARD_BOXES else self.cards[self.tap_target]
            self.cards[self.tap_target] = [*kept, tapped]

    def _check_position(self) -> None:
        """Set `sketch` and `completed_sketch`, or raise ValidationError to say what is wrong."""
        sketch = self._build_sketch()
        if "show" in self.data and (unedited := self.unedited_details):
            names = ["is_offer" if name == "offer" else name for name in unedited]
            sketch = _drop_stale_details(sketch, names)
        try:
            completed = complete_sketch(sketch)
        except SketchError as error:
            if error.flaw is Flaw.NO_UPCARD:
                self.cards["upcard"] = []  # Stop showing an upcard that was dropped as stale.
            cards = error.cards
            values = {"cards": the_cards(cards), "n": len(cards), "target": sketch.rules.target}
            raise forms.ValidationError(_(_FLAW_MESSAGES[error.flaw]) % values) from None
        # The default is a one-hand game, so it is easy to enter a score and forget the target.
        if "show" in self.data and any(sketch.score) and not sketch.rules.target:
            message = _("A score needs a game to a target. Choose a longer game.")
            raise forms.ValidationError({"target": message})
        self.sketch = sketch
        self.completed_sketch = completed

    def _build_sketch(self) -> Sketch:
        card_fields: dict[str, Any] = {
            box: next(iter(cards), None) if box in _ONE_CARD_BOXES else Cards.of(cards)
            for box, cards in self.cards.items()
        }
        card_fields["order"] = tuple(self.cards["order"])
        return Sketch(
            **card_fields,
            rules=self.chosen_rules(),
            score=(self.cleaned_data["you"] or 0, self.cleaned_data["them"] or 0),
            is_offer=self.cleaned_data["offer"],
            is_dealer=self.cleaned_data["dealer"],
        )


def in_any_language(query: QueryDict, new_language: str) -> dict[str, str]:
    """Return the form's text boxes, rewritten to mean the same cards after a change of language."""
    form = SketchForm(query.dict() | {"edit": "1", "tap": ""})
    texts = {box: text for box in CARD_BOXES if (text := query.get(box))}
    readable = {box: form.box_text(box) for box in texts if box in form.cards}
    return respell(texts, get_language() or "en", new_language) | readable


def _drop_stale_details(sketch: Sketch, unedited: Collection[str]) -> Sketch:
    """Empty as few of the `unedited` fields as possible, so that the rest fit the edited cards.

    A field that is kept must not put back a card that the player has removed. If no choice gives a
    possible position, all are emptied, so that the error is about what the player changed.
    """
    placed = *sketch.hand, *sketch.taken, *sketch.pile
    keeps_upcard = sketch.rules.needs_upcard and sketch.upcard in placed
    droppable = [name for name in unedited if not (name == "upcard" and keeps_upcard)]
    bare = _empty_fields(sketch, droppable)
    for count in range(len(droppable)):
        for names in combinations(droppable, count):
            candidate = _empty_fields(sketch, names)
            if _mentioned_cards(candidate) != _mentioned_cards(bare) or not is_possible(candidate):
                continue
            # The order of play may change the face-up card only if the player edited that order.
            if bare.order or complete_sketch(candidate).top == sketch.top:
                return candidate
    return bare


def _empty_fields(sketch: Sketch, names: Collection[str]) -> Sketch:
    return replace(sketch, **{name: getattr(_EMPTY_SKETCH, name) for name in names})


def _mentioned_cards(sketch: Sketch) -> Cards:
    discards = *sketch.order, sketch.you_threw, sketch.they_threw, sketch.upcard or Cards()
    return Cards.of([sketch.hand, sketch.taken, *sketch.pile, *discards])

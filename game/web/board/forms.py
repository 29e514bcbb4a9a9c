"""The form that sets up a position, by typing or by tapping."""

from typing import Any

from django import forms
from django.utils.translation import get_language, gettext_lazy
from django.utils.translation import gettext as _

from game.engine.cards import DECK, Card, Cards, first_repeated, parse_card
from game.engine.notation.sketch import Flaw, Sketch, SketchError, complete_sketch
from game.engine.notation.typed import Problem, Reader, UnreadableCardsError, read_in_order
from game.engine.notation.typed.readings import MAX_LENGTH
from game.engine.refusals import Reason, Refusal
from game.engine.rules import MAX_TARGET
from game.opponent.batch.knowledge import PERSON
from game.web.board.address import BOXES, DETAILS, PLACES, are_codes, in_symbols
from game.web.board.flaws import why_impossible
from game.web.board.stale import without_stale_details
from game.web.common.cards import the_cards
from game.web.common.text import LevelText, why_refused, why_unreadable
from game.web.rules.form import WholeNumberField
from game.web.table.forms import NewGameForm

_SINGLE = ("top", "took", "drew", "upcard")
_IN_A_SKETCH = {"offer": "is_offer"}
_CARDS = {str(card): card for card in DECK}
_A_PERSON = LevelText(gettext_lazy("Person"), gettext_lazy("Someone at a real table"))
_BAD_SCORE = gettext_lazy("A score must be a whole number from 0 to 499.")


def _box(label: Any) -> forms.Field:
    return forms.Field(required=False, label=label)


class SketchForm(NewGameForm):
    levels = {PERSON: _A_PERSON, **NewGameForm.levels}
    default_level = PERSON

    hand = _box(gettext_lazy("Your cards"))
    top = _box(gettext_lazy("The face-up card"))
    gone = _box(gettext_lazy("The rest of the pile"))
    taken = _box(gettext_lazy("Cards that the other side took"))
    took = _box(gettext_lazy("The card that you have just taken"))
    drew = _box(gettext_lazy("The card that you have just drawn"))
    upcard = _box(gettext_lazy("The first upcard"))
    you_threw = _box(gettext_lazy("Cards that you threw"))
    they_threw = _box(gettext_lazy("Cards that the other side threw"))
    order = _box(gettext_lazy("The order of play: the first upcard, then every discard"))
    offer = forms.BooleanField(required=False)
    dealer = forms.BooleanField(required=False)
    you = WholeNumberField(0, MAX_TARGET - 1, _BAD_SCORE)
    them = WholeNumberField(0, MAX_TARGET - 1, _BAD_SCORE)

    def __init__(self, fields: dict[str, Any]) -> None:
        super().__init__(fields)
        self.cards: dict[str, list[Card]] = {}
        """The boxes that could be read."""
        self.sketch: Sketch | None = None
        """As it was given. It is None unless the position is possible."""
        self.tapped = _CARDS.get(fields.get("tap", ""))
        self.brush: str = fields["to"] if fields.get("to") in PLACES else PLACES[0]
        self._texts = {box: str(fields.get(box, "")) for box in BOXES}
        self._reader = Reader(get_language() or "en", (self._texts[box] for box in PLACES))
        self._are_codes = are_codes(self._texts.values())
        self.full_clean()

    def clean(self) -> None:
        super().clean()
        for box in BOXES:
            try:
                self.cards[box] = self._read(box)
            except forms.ValidationError as error:
                names = {"box": self.fields[box].label, "problem": error.message}
                self.add_error(box, _("%(box)s: %(problem)s") % names)
        if self.errors:
            return
        if self.tapped:
            self._move(self.tapped)
        elif "edit" not in self.data and (any(self._texts.values()) or "show" in self.data):
            sketch = self._sketch()
            if "show" in self.data and (copied := self.copied):
                sketch = without_stale_details(sketch, [_IN_A_SKETCH.get(n, n) for n in copied])
            try:
                complete_sketch(sketch)
            except SketchError as error:
                if error.flaw is Flaw.NO_UPCARD:
                    self.cards["upcard"] = []  # Any card in that box was stale.
                raise forms.ValidationError(why_impossible(error, sketch)) from None
            # The form starts at one hand, so it is easy to give a score and leave the length.
            if "show" in self.data and any(sketch.score) and not sketch.rules.target:
                problem = _("A score needs a game to a target. Choose a longer game.")
                raise forms.ValidationError({"target": problem})
            self.sketch = sketch

    def shown(self, box: str) -> str:
        """The box's cards, written so that every language reads them alike, or else its text."""
        return in_symbols(self.cards[box]) if box in self.cards else self._texts[box]

    @property
    def copied(self) -> dict[str, str]:
        """The details that came with a position and that the player has left alone, as text.

        The form sends each one back a second time, in a hidden field, to tell whether it changed.
        """
        texts = {box: " ".join(self.shown(box).split()) for box in DETAILS}
        texts["offer"] = self.data.get("offer", "")
        return {
            name: text
            for name, text in texts.items()
            if text and ("copied" in self.data or self.data.get(f"copied_{name}") == text)
        }

    @property
    def places(self) -> dict[Card, str]:
        return {card: box for box in PLACES for card in self.cards.get(box, ())}

    @property
    def remembers_more(self) -> bool:
        return any(self.data.get(name) for name in (*DETAILS, "offer", "dealer"))

    @property
    def is_about_a_game(self) -> bool:
        is_usual = self.shown_target == "0" and not (self.data.get("you") or self.data.get("them"))
        return not is_usual or self.is_expanded or "level" in self.errors

    def _read(self, box: str) -> list[Card]:
        text = self._texts[box]
        try:
            if len(text) > MAX_LENGTH:
                raise UnreadableCardsError(Problem.TOO_LONG)
            if not text.strip() or self._are_codes:
                cards = [parse_card(code) for code in text.split()]
            else:
                parts = text.splitlines() if box == "order" else [text]
                cards = [card for part in parts for card in read_in_order(part, self._reader)]
        except UnreadableCardsError as error:
            raise forms.ValidationError(why_unreadable(error)) from None
        if box != "order" and (repeated := first_repeated(cards)):
            raise forms.ValidationError(why_refused(Refusal(Reason.REPEATED, repeated)))
        if box in _SINGLE and len(cards) > 1:
            sentence = _("Give one card, not %(cards)s.")
            raise forms.ValidationError(sentence % {"cards": the_cards(cards)})
        return cards

    def _move(self, card: Card) -> None:
        """Put a tapped card in the chosen place, or take it out if it is there already."""
        was_there = card in self.cards[self.brush]
        for box in PLACES:
            self.cards[box] = [each for each in self.cards[box] if each != card]
        if not was_there:
            others = [] if self.brush in _SINGLE else self.cards[self.brush]
            self.cards[self.brush] = [*others, card]

    def _sketch(self) -> Sketch:
        sent = self.cleaned_data
        given: dict[str, Any] = {
            box: next(iter(cards), None) if box in _SINGLE else Cards.of(cards)
            for box, cards in self.cards.items()
        }
        given["order"] = tuple(self.cards["order"])
        return Sketch(
            **given,
            rules=self.chosen_rules(),
            score=(sent["you"] or 0, sent["them"] or 0),
            is_offer=sent["offer"],
            is_dealer=sent["dealer"],
        )

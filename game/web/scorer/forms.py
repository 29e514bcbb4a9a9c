"""Hands for the scorer, typed or tapped."""

from typing import Any

from django import forms
from django.utils.translation import get_language, gettext_lazy, gettext_noop
from django.utils.translation import gettext as _

from game.engine.cards import DECK, Card, Cards, parse_card
from game.engine.notation.typed import (
    Problem,
    TypedError,
    TypedHand,
    read_cards,
    read_hand,
    write_hand,
)
from game.engine.refusals import RefusedError
from game.web.common.card_names import the_subject
from game.web.common.refusals import why_refused
from game.web.rules.form import RulesForm, for_any_error

_PROBLEMS = {
    Problem.TOO_LONG: gettext_noop("That is more than 1,000 characters."),
    Problem.TOO_MANY: gettext_noop("That is far more cards than a hand holds."),
    Problem.NOT_A_RUN: gettext_noop(
        "“%(words)s” is not a run. Give two ends in one suit, as in 7 to 9 of hearts."
    ),
    Problem.NOT_A_CARD: gettext_noop(
        "“%(words)s” is not a card. Write a rank and a suit, as in 7♥ or ten of spades."
    ),
    Problem.NO_SUIT: gettext_noop("“%(words)s” has no suit. Add one, as in 7 8 9 of hearts."),
    Problem.NO_RANK: gettext_noop("“%(words)s” has no rank. Add one, as in 7 of hearts."),
    Problem.AMBIGUOUS: gettext_noop(
        "“%(words)s” can be read in two ways. Write each card out, as in 7♥ 8♥ 9♥."
    ),
    Problem.NOT_A_MELD: gettext_noop(
        "“%(words)s” is in brackets, but is neither a set nor a run. Put brackets round melds only."
    ),
}


class TypedCardsField(forms.Field):
    def __init__(self, label: Any, honours_brackets: bool = False) -> None:
        super().__init__(required=False, label=label)
        self.honours_brackets = honours_brackets

    def to_python(self, value: Any) -> TypedHand:
        language = get_language() or "en"
        try:
            if self.honours_brackets:
                return read_hand(value or "", language)
            return TypedHand(read_cards(value or "", language), ())
        except TypedError as error:
            problem = _(_PROBLEMS[error.problem]) % {"words": error.words}
        except RefusedError as error:
            problem = why_refused(error.refusal)
        raise forms.ValidationError(
            _("%(box)s: %(problem)s") % {"box": self.label, "problem": problem}
        )


class TappedCardsField(forms.TypedMultipleChoiceField):
    def __init__(self) -> None:
        super().__init__(
            required=False,
            choices=[(str(card), str(card)) for card in DECK],
            coerce=parse_card,
            error_messages=for_any_error(gettext_lazy("One of the tapped cards is not a card.")),
        )


class ScoreForm(RulesForm):
    knocker = TypedCardsField(gettext_lazy("The knocker's hand"), honours_brackets=True)
    knocker_taps = TappedCardsField()
    defender = TypedCardsField(gettext_lazy("The defender's hand"))
    defender_taps = TappedCardsField()
    upcard = TypedCardsField(gettext_lazy("The first upcard"))

    def clean(self) -> None:
        if self.errors:
            return
        if (count := len(self.cleaned_data["upcard"].cards)) > 1:
            sentence = _("The first upcard is one card, not %(number)s.")
            raise forms.ValidationError(sentence % {"number": count})
        for box in ("knocker", "defender"):
            if twice := self.cleaned_data[box].cards & self._tapped(box):
                sentence = _("%(Card)s is there twice: typed and tapped.")
                raise forms.ValidationError(sentence % {"Card": the_subject(min(twice))})

    def held(self, box: str) -> Cards:
        typed: TypedHand = self.cleaned_data[box]
        return typed.cards | self._tapped(box)

    def as_text(self, box: str) -> str:
        """What was typed, followed by what was tapped, so that no card stays out of sight."""
        typed: str = self.data.get(box, "")
        if self.errors or not self._tapped(box):
            return typed
        return write_hand(self.held(box), self.cleaned_data[box].melds)

    @property
    def first_upcard(self) -> Card | None:
        return next(iter(self.cleaned_data["upcard"].cards), None)

    def _tapped(self, box: str) -> Cards:
        return Cards.of(self.cleaned_data[f"{box}_taps"])

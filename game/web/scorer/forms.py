"""Hands for the scorer, typed or tapped."""

from functools import cached_property

from django import forms
from django.http import QueryDict
from django.utils.translation import get_language, gettext_lazy
from django.utils.translation import gettext as _

from game.engine.cards import DECK, Card, Cards, parse_card
from game.engine.notation.typed import (
    Reader,
    TypedHand,
    UnreadableCardsError,
    read_cards,
    read_hand,
    write_hand,
)
from game.engine.notation.typed.respelling import respell
from game.engine.refusals import RefusedError
from game.web.common.cards import the_subject
from game.web.common.text import why_refused, why_unreadable
from game.web.rules.form import for_any_error

BOXES = ("knocker", "defender", "upcard")


class TappedCardsField(forms.TypedMultipleChoiceField):
    def __init__(self) -> None:
        super().__init__(
            required=False,
            choices=[(str(card), str(card)) for card in DECK],
            coerce=parse_card,
            error_messages=for_any_error(gettext_lazy("One of the tapped cards is not a card.")),
        )


class HandsForm(forms.Form):
    # The taps come first, because they help to read the text.
    knocker_taps = TappedCardsField()
    defender_taps = TappedCardsField()
    knocker = forms.Field(required=False, label=gettext_lazy("The knocker's hand"))
    defender = forms.Field(required=False, label=gettext_lazy("The defender's hand"))
    upcard = forms.Field(required=False, label=gettext_lazy("The first upcard"))

    def clean_knocker(self) -> TypedHand:
        return self._read("knocker")

    def clean_defender(self) -> TypedHand:
        return self._read("defender")

    def clean_upcard(self) -> TypedHand:
        upcard = self._read("upcard")
        if len(upcard.cards) > 1:
            sentence = _("The first upcard is one card, not %(number)s.")
            raise forms.ValidationError(sentence % {"number": len(upcard.cards)})
        return upcard

    def held(self, box: str) -> Cards:
        typed: TypedHand = self.cleaned_data[box]
        return typed.cards | self.tapped(box)

    def tapped(self, box: str) -> Cards:
        return Cards.of(self.cleaned_data.get(f"{box}_taps", ()))

    @property
    def first_upcard(self) -> Card | None:
        return next(iter(self.held("upcard")), None)

    @cached_property
    def _reader(self) -> Reader:
        return Reader(get_language() or "en", (self.data.get(box, "") for box in BOXES))

    def _read(self, box: str) -> TypedHand:
        given = self.data.get(box, ""), self._reader, self.tapped(box)
        try:
            typed = read_hand(*given) if box == "knocker" else TypedHand(read_cards(*given))
        except UnreadableCardsError as error:
            raise self._refusal(box, why_unreadable(error)) from None
        except RefusedError as error:
            raise self._refusal(box, why_refused(error.refusal)) from None
        if twice := typed.cards & self.tapped(box):
            sentence = _("%(Card)s is there twice: typed and tapped.")
            raise self._refusal(box, sentence % {"Card": the_subject(min(twice))})
        return typed

    def _refusal(self, box: str, problem: str) -> forms.ValidationError:
        names = {"box": self.fields[box].label, "problem": problem}
        return forms.ValidationError(_("%(box)s: %(problem)s") % names)


def in_any_language(sent: QueryDict, new_language: str) -> dict[str, str]:
    """The boxes, rewritten so that their cards stay the same in the new language."""
    form, texts = HandsForm(sent), {box: sent.get(box, "") for box in BOXES if box in sent}
    readable = {box: write_hand(*form.cleaned_data[box]) for box in texts if box not in form.errors}
    return respell(texts, get_language() or "en", new_language) | readable

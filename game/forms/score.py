"""Hands for the scorer, typed or tapped."""

from typing import Any

from django import forms

from game.coach.typed import read_cards
from game.engine.cards import DECK, Card, Cards, parse_card
from game.forms.fields import TableForm, choices_of, for_any_error, preset_field


class TypedCardsField(forms.Field):
    def to_python(self, value: Any) -> Cards:
        try:
            return read_cards(value or "")
        except ValueError as error:
            raise forms.ValidationError(f"{self.label}: {error}") from error


class TappedCardsField(forms.MultipleChoiceField):
    def __init__(self) -> None:
        super().__init__(
            required=False,
            choices=choices_of(*map(str, DECK)),
            error_messages=for_any_error("One of the tapped cards is not a card."),
        )


class ScoreForm(TableForm):
    knocker = TypedCardsField(required=False, label="The knocker's hand")
    knocker_taps = TappedCardsField()
    defender = TypedCardsField(required=False, label="The defender's hand")
    defender_taps = TappedCardsField()
    upcard = TypedCardsField(required=False, label="The first upcard")
    rules = preset_field()

    def cards(self) -> tuple[Cards, Cards, Card | None]:
        """The knocker's, the defender's and the upcard. Raises ValueError with a sentence."""
        if not self.is_valid():
            raise ValueError(self.first_error)
        upcards = list(self.cleaned_data["upcard"])
        if len(upcards) > 1:
            raise ValueError(f"The first upcard is one card, not {len(upcards)}.")
        return self._hand("knocker"), self._hand("defender"), next(iter(upcards), None)

    def _hand(self, name: str) -> Cards:
        typed: Cards = self.cleaned_data[name]
        tapped = Cards.of(map(parse_card, self.cleaned_data[f"{name}_taps"]))
        if twice := typed & tapped:
            raise ValueError(f"The {min(twice).name} is there twice: typed and tapped.")
        return typed | tapped

"""What the game's forms may send. Every error is a sentence for the player."""

from dataclasses import replace
from typing import Any

from django import forms
from django.http import QueryDict

from game.coach.typed import read_cards
from game.engine.cards import DECK, Card, Cards, parse_card
from game.engine.moves import Action, Move
from game.engine.rules import MAX_TARGET, ONE_HAND, PRESETS, STANDARD, Rules
from game.opponent.levels import DEFAULT_LEVEL, LEVELS

NEXT = "next"
MAX_BONUS = 100


def _for_any_error(sentence: str) -> dict[str, Any]:
    codes = ("required", "invalid", "invalid_choice", "min_value", "max_value")
    return dict.fromkeys(codes, sentence)


def _choices(*values: str) -> list[tuple[str, str]]:
    return [(value, value) for value in values]


def _preset() -> forms.ChoiceField:
    sentence = f"The rules must be one of: {', '.join(PRESETS)}."
    return forms.ChoiceField(
        required=False, choices=_choices(*PRESETS), error_messages=_for_any_error(sentence)
    )


def _whole_number(name: str, most: int) -> forms.IntegerField:
    sentence = f"The {name} must be a whole number from 0 to {most}."
    return forms.IntegerField(
        required=False, min_value=0, max_value=most, error_messages=_for_any_error(sentence)
    )


class TableForm(forms.Form):
    @property
    def first_error(self) -> str:
        return str(next(iter(self.errors.values()))[0])


class NewGameForm(TableForm):
    target = forms.IntegerField(
        required=False,
        min_value=ONE_HAND,
        max_value=MAX_TARGET,
        error_messages=_for_any_error(
            f"The target must be a whole number from 1 to {MAX_TARGET}, or 0 for one hand."
        ),
    )
    level = forms.ChoiceField(
        required=False,
        choices=_choices(*LEVELS),
        error_messages=_for_any_error(f"The level must be one of: {', '.join(LEVELS)}."),
    )
    rules = _preset()
    # These change the preset. Left empty or unticked, they leave it alone.
    knock_limit = _whole_number("knock limit", STANDARD.knock_limit)
    gin_bonus = _whole_number("gin bonus", MAX_BONUS)
    undercut_bonus = _whole_number("undercut bonus", MAX_BONUS)
    upcard_sets_limit = forms.BooleanField(required=False)
    spades_double = forms.BooleanField(required=False)
    big_gin = forms.BooleanField(required=False)

    def __init__(self, data: QueryDict) -> None:
        # The page's "other" choice has its number in a box of its own.
        is_other = data.get("target") == "other"
        super().__init__(data.dict() | ({"target": data.get("points") or "?"} if is_other else {}))

    @property
    def chosen_rules(self) -> Rules:
        sent = self.cleaned_data
        changes = {
            name: value
            for name, value in sent.items()
            if hasattr(STANDARD, name) and value is not None and value is not False
        }
        return replace(PRESETS[sent["rules"] or "standard"], **changes)

    @property
    def chosen_level(self) -> str:
        return str(self.cleaned_data["level"] or DEFAULT_LEVEL)


class CardField(forms.Field):
    def to_python(self, value: Any) -> Card | None:
        try:
            return parse_card(value) if value else None
        except ValueError as error:
            raise forms.ValidationError("That is not a card, so nothing was played.") from error


class MoveForm(TableForm):
    action = forms.ChoiceField(
        choices=_choices(*Action, NEXT),
        error_messages=_for_any_error("That is not a move, so nothing was played."),
    )
    card = CardField(required=False)

    def __init__(self, data: QueryDict) -> None:
        # The page sends its action as `ask` when it wants a second thought before gin is given up.
        self.is_question = "ask" in data
        super().__init__({"action": data.get("ask")} | data.dict())

    @property
    def move(self) -> Move | None:
        """None asks for the next hand."""
        if self.cleaned_data["action"] == NEXT:
            return None
        action = Action(self.cleaned_data["action"])
        return Move(action, self.cleaned_data["card"] if action.throws_a_card else None)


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
            choices=_choices(*map(str, DECK)),
            error_messages=_for_any_error("One of the tapped cards is not a card."),
        )


class ScoreForm(TableForm):
    knocker = TypedCardsField(required=False, label="The knocker's hand")
    knocker_taps = TappedCardsField()
    defender = TypedCardsField(required=False, label="The defender's hand")
    defender_taps = TappedCardsField()
    upcard = TypedCardsField(required=False, label="The first upcard")
    rules = _preset()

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

"""What the table's forms may send. Every error is a sentence for the player."""

from typing import Any

from django import forms
from django.http import QueryDict

from game.engine.cards import Card, parse_card
from game.engine.moves import Action, Move
from game.engine.rules import MAX_TARGET, ONE_HAND, Rules
from game.opponent.levels import DEFAULT_LEVEL, LEVELS

NEXT = "next"


def _for_any_error(sentence: str) -> dict[str, Any]:
    codes = ("required", "invalid", "invalid_choice", "min_value", "max_value")
    return dict.fromkeys(codes, sentence)


def _choices(*values: str) -> list[tuple[str, str]]:
    return [(value, value) for value in values]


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
    rules = forms.ChoiceField(
        required=False,
        choices=_choices("standard"),
        error_messages=_for_any_error("Only the standard rules are played here."),
    )

    def __init__(self, data: QueryDict) -> None:
        # The page's "other" choice has its number in a box of its own.
        is_other = data.get("target") == "other"
        super().__init__(data.dict() | ({"target": data.get("points") or "?"} if is_other else {}))

    @property
    def chosen_rules(self) -> Rules:
        return Rules(target=self.cleaned_data["target"] or ONE_HAND)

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

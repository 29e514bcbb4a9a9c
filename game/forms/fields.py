"""What the forms share."""

from typing import Any

from django import forms

from game.engine.rules import PRESETS


def for_any_error(sentence: str) -> dict[str, Any]:
    codes = ("required", "invalid", "invalid_choice", "min_value", "max_value")
    return dict.fromkeys(codes, sentence)


def choices_of(*values: str) -> list[tuple[str, str]]:
    return [(value, value) for value in values]


def preset_field() -> forms.ChoiceField:
    sentence = f"The rules must be one of: {', '.join(PRESETS)}."
    return forms.ChoiceField(
        required=False, choices=choices_of(*PRESETS), error_messages=for_any_error(sentence)
    )


class TableForm(forms.Form):
    @property
    def first_error(self) -> str:
        return str(next(iter(self.errors.values()))[0])

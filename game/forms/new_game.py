"""The choices for a new game."""

from dataclasses import replace

from django import forms
from django.http import QueryDict

from game.engine.rules import MAX_TARGET, ONE_HAND, PRESETS, STANDARD, Rules
from game.forms.fields import TableForm, choices_of, for_any_error, preset_field
from game.opponent.levels import DEFAULT_LEVEL, LEVELS

MAX_BONUS = 100


def _whole_number(name: str, most: int) -> forms.IntegerField:
    sentence = f"The {name} must be a whole number from 0 to {most}."
    return forms.IntegerField(
        required=False, min_value=0, max_value=most, error_messages=for_any_error(sentence)
    )


class NewGameForm(TableForm):
    target = forms.IntegerField(
        required=False,
        min_value=ONE_HAND,
        max_value=MAX_TARGET,
        error_messages=for_any_error(
            f"The target must be a whole number from 1 to {MAX_TARGET}, or 0 for one hand."
        ),
    )
    level = forms.ChoiceField(
        required=False,
        choices=choices_of(*LEVELS),
        error_messages=for_any_error(f"The level must be one of: {', '.join(LEVELS)}."),
    )
    rules = preset_field()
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

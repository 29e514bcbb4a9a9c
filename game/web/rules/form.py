"""The form for house rules, made from their descriptions."""

from dataclasses import replace
from typing import Any

from django import forms
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _

from game.engine.rules import PRESETS, STANDARD, Rules
from game.web.common.text import Text
from game.web.rules.house_rules import NAMES, OPTIONS, Option
from game.web.rules.variants import GAMES, SCORINGS


def for_any_error(sentence: Text) -> dict[str, Any]:
    codes = ("required", "invalid", "invalid_choice", "min_value", "max_value")
    return dict.fromkeys(codes, sentence)


def one_of(values: list[str], sentence: Text) -> forms.ChoiceField:
    """An optional field. The sentence has the blank `{values}`."""
    error = for_any_error(format_lazy(sentence, values=", ".join(values)))
    choices = [(value, value) for value in values]
    return forms.ChoiceField(required=False, choices=choices, error_messages=error)


def _field_for(option: Option) -> forms.Field:
    if option.choices:
        return one_of([value for value, _label in option.choices], _("Choose one of: {values}."))
    if not option.most:
        return forms.BooleanField(required=False)
    sentence = _("{name} must be a whole number from 0 to {most}.")
    error = for_any_error(format_lazy(sentence, name=option.label, most=option.most))
    return forms.IntegerField(
        required=False, min_value=0, max_value=option.most, error_messages=error
    )


class RulesForm(forms.Form):
    """A game and a way of scoring, with details. An empty or unticked detail changes nothing."""

    games, scorings = GAMES, SCORINGS
    options = tuple(option for option in OPTIONS if option.is_offered)

    # No page sends this field now, but programs and old pages name a preset with it.
    rules = one_of(list(PRESETS), _("The rules must be one of: {values}."))
    game = one_of([each.key for each in GAMES], _("The game must be one of: {values}."))
    scoring = one_of([each.key for each in SCORINGS], _("The scoring must be one of: {values}."))

    def __init__(self, data: Any) -> None:
        super().__init__(data)
        self.fields.update({option.name: _field_for(option) for option in OPTIONS})

    @property
    def first_error(self) -> str:
        return str(next(iter(self.errors.values()))[0])

    @property
    def has_details(self) -> bool:
        standard = ("", None, STANDARD.next_dealer)
        return any(self.data.get(option.name) not in standard for option in self.options)

    @property
    def has_rule_errors(self) -> bool:
        return any(name in self.errors for name in ("rules", "game", "scoring", *NAMES))

    @property
    def is_standard(self) -> bool:
        named = {self.data.get(name) or "standard" for name in ("game", "scoring")}
        return named == {"standard"} and not self.has_details

    def chosen_rules(self, otherwise: Rules = STANDARD) -> Rules:
        """The rules of a valid form. `otherwise` is the base if no game or scoring is named."""
        sent = self.cleaned_data
        is_named = sent["rules"] or sent["game"] or sent["scoring"]
        rules = PRESETS[sent["rules"] or "standard"] if is_named else otherwise
        for scoring in SCORINGS:
            rules = scoring.applied_to(rules) if scoring.key == sent["scoring"] else rules
        details = {option.name: sent[option.name] for option in OPTIONS}
        given = {k: v for k, v in details.items() if v not in (None, "") and v is not False}
        rules = replace(rules, **given)
        for game in GAMES:
            rules = game.applied_to(rules) if game.key == sent["game"] else rules
        return rules

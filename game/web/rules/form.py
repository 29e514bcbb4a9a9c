"""The form for house rules, made from their descriptions."""

from dataclasses import asdict
from typing import Any

from django import forms
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _

from game.engine.rules import NEED_AN_UPCARD, PRESETS, STANDARD, Rules, departures_of
from game.web.common.text import Text
from game.web.rules.house_rules import HOUSE_RULES, NAMES, HouseRule
from game.web.rules.variants import GAMES, SCORINGS, Variant

# The game is applied after the scoring, and each of the two fields names a preset.
_PRESET_FIELDS = ("scoring", "rules")


def for_any_error(sentence: Text) -> dict[str, Any]:
    codes = ("required", "invalid", "invalid_choice", "min_value", "max_value")
    return dict.fromkeys(codes, sentence)


def one_of(values: list[str], sentence: Text) -> forms.ChoiceField:
    """An optional field. The sentence has the blank `{values}`."""
    error = for_any_error(format_lazy(sentence, values=", ".join(values)))
    choices = [(value, value) for value in values]
    return forms.ChoiceField(required=False, choices=choices, error_messages=error)


class WholeNumberField(forms.IntegerField):
    def __init__(self, least: int, most: int, error: Text, required: bool = False) -> None:
        messages = for_any_error(error)
        super().__init__(
            required=required, min_value=least, max_value=most, error_messages=messages
        )

    def to_python(self, value: Any) -> int | None:
        # Django reads "1.000" as 1, but in Spanish and German it is a thousand.
        if ".000" in str(value):
            raise forms.ValidationError(self.error_messages["invalid"])
        return super().to_python(value)


def _field_for(rule: HouseRule) -> forms.Field:
    if rule.choices:
        return one_of([value for value, _label in rule.choices], _("Choose one of: {values}."))
    if not rule.most:
        return forms.BooleanField(required=False)
    sentence = _("{name} must be a whole number from 0 to {most}.")
    return WholeNumberField(0, rule.most, format_lazy(sentence, name=rule.label, most=rule.most))


class RulesForm(forms.Form):
    """A game and a way of scoring, with details. An empty or unticked detail changes nothing."""

    games, scorings = GAMES, SCORINGS
    details = tuple(rule for rule in HOUSE_RULES if rule.is_offered)

    rules = one_of(list(PRESETS), _("The rules must be one of: {values}."))
    scoring = one_of([each.key for each in SCORINGS], _("The scoring must be one of: {values}."))

    def __init__(self, data: Any, otherwise: Rules = STANDARD) -> None:
        """`otherwise` is what the details change, if no game or scoring is named."""
        super().__init__(data)
        self.otherwise = otherwise
        self.fields.update({rule.name: _field_for(rule) for rule in HOUSE_RULES})

    def clean(self) -> None:
        """Refuse a detail that the other rules would leave with no effect."""
        sent, chosen = self.cleaned_data, self._values()
        if sent.get("rules") == "straight" and sent.get("knock_limit"):
            error = _("Straight gin has no knock limit. Empty this box, or choose another game.")
            self.add_error("knock_limit", error)
        if sent.get("big_gin_bonus") is not None and not chosen["big_gin"]:
            error = _("The big gin bonus needs big gin. Tick that, or empty this box.")
            self.add_error("big_gin_bonus", error)
        if chosen["eleven_card_deal"] and any(chosen[name] for name in NEED_AN_UPCARD):
            error = _("The eleven-card deal has no upcard, which Oklahoma and spades double need.")
            self.add_error("eleven_card_deal", error)

    def chosen_rules(self) -> Rules:
        """The rules of a valid form."""
        return Rules(**self._values())

    def _values(self) -> dict[str, Any]:
        sent = self.cleaned_data
        presets = [PRESETS[sent[name]] for name in _PRESET_FIELDS if sent.get(name)]
        values = asdict(STANDARD if presets else self.otherwise)
        for preset in presets:
            values |= departures_of(preset)
        given = {name: sent.get(name) for name in (*NAMES, "target")}
        return values | {k: v for k, v in given.items() if v not in (None, "") and v is not False}

    @property
    def first_error(self) -> str:
        return str(next(iter(self.errors.values()))[0])

    def ticked(self, variants: tuple[Variant, ...]) -> Variant:
        """Which of the games, or of the scorings, the form shows as chosen."""
        sent = [self.data.get(name) for name in _PRESET_FIELDS]
        return next((each for each in variants[1:] if each.key in sent), variants[0])

    @property
    def has_details(self) -> bool:
        standard = ("", None, STANDARD.next_dealer)
        return any(self.data.get(rule.name) not in standard for rule in self.details)

    @property
    def is_unfolded(self) -> bool:
        is_named = any(self.ticked(each) is not each[0] for each in (GAMES, SCORINGS))
        has_errors = any(name in self.errors for name in (*_PRESET_FIELDS, *NAMES))
        return is_named or self.has_details or has_errors

"""The form for choosing rules, with fields that are generated from `HOUSE_RULES`."""

from dataclasses import asdict
from typing import Any

from django import forms
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _

from game.engine.rules import NEED_AN_UPCARD, PRESETS, STANDARD, Rules, departures_of
from game.web.common.text import Text
from game.web.rules.house_rules import HOUSE_RULES, HouseRule
from game.web.rules.variants import GAMES, SCORINGS, Variant

# Each field holds a key of `PRESETS`. The game ("rules") is applied last, to override the scoring.
_PRESET_FIELDS = ("scoring", "rules")
_SCORING_KEYS = [scoring.key for scoring in SCORINGS]
_RULE_FIELDS = tuple(rule.name for rule in HOUSE_RULES)


def for_any_error(sentence: Text) -> dict[str, Any]:
    """Return `error_messages` for a Django field, with the same sentence for every error."""
    codes = ("required", "invalid", "invalid_choice", "min_value", "max_value")
    return dict.fromkeys(codes, sentence)


def choice_field(values: list[str], sentence: Text) -> forms.ChoiceField:
    """Return an optional choice field. Its error message may list the choices as `{values}`."""
    error = for_any_error(format_lazy(sentence, values=", ".join(values)))
    choices = [(value, value) for value in values]
    return forms.ChoiceField(required=False, choices=choices, error_messages=error)


class WholeNumberField(forms.IntegerField):
    """An integer field with a range, and with one message for every error."""

    def __init__(self, low: int, high: int, error: Text, required: bool = False) -> None:
        messages = for_any_error(error)
        super().__init__(required=required, min_value=low, max_value=high, error_messages=messages)

    def to_python(self, value: Any) -> int | None:
        # Django reads "1.000" as 1, but in Spanish and German it is a thousand.
        if ".000" in str(value):
            raise forms.ValidationError(self.error_messages["invalid"])
        return super().to_python(value)


def _field_for(rule: HouseRule) -> forms.Field:
    if rule.choices:
        return choice_field(list(rule.choices), _("Choose one of: {values}."))
    if not rule.maximum:
        return forms.BooleanField(required=False)
    sentence = _("{name} must be a whole number from 0 to {most}.")
    error = format_lazy(sentence, name=rule.label, most=rule.maximum)
    return WholeNumberField(0, rule.maximum, error)


def first_error(form: forms.Form) -> str:
    return next((str(messages[0]) for messages in form.errors.values()), "")


class RulesForm(forms.Form):
    """A choice of game and of scoring system, and "extras", which set house rules individually.

    An extra that is empty or unticked leaves its rule as the game and the scoring have it.
    """

    games = GAMES
    scorings = SCORINGS
    extras = tuple(rule for rule in HOUSE_RULES if rule.has_own_input)

    rules = choice_field(list(PRESETS), _("The rules must be one of: {values}."))
    scoring = choice_field(_SCORING_KEYS, _("The scoring must be one of: {values}."))

    def __init__(self, data: Any, base_rules: Rules = STANDARD) -> None:
        """The extras are applied to `base_rules` if the data names no game and no scoring."""
        super().__init__(data)
        self.base_rules = base_rules
        self.fields.update({rule.name: _field_for(rule) for rule in HOUSE_RULES})

    def clean(self) -> None:
        """Refuse a house rule that the other chosen rules would leave with no effect."""
        sent, chosen = self.cleaned_data, self._rule_values()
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
        """Return the rules that were chosen. The form must be valid."""
        return Rules(**self._rule_values())

    def _rule_values(self) -> dict[str, Any]:
        """Return the arguments for `Rules`: the presets' values, overridden by the extras."""
        sent = self.cleaned_data
        presets = [PRESETS[sent[name]] for name in _PRESET_FIELDS if sent.get(name)]
        values = asdict(STANDARD if presets else self.base_rules)
        for preset in presets:
            values |= departures_of(preset)
        for name in (*_RULE_FIELDS, "target"):
            # An unticked checkbox is False, which must not be confused with a number of 0.
            if sent.get(name) not in (None, "") and sent[name] is not False:
                values[name] = sent[name]
        return values

    @property
    def first_error(self) -> str:
        return first_error(self)

    def selected_variant(self, variants: tuple[Variant, ...]) -> Variant:
        """Return the variant to show as selected: the one that was submitted, or else the first."""
        sent = [self.data.get(name) for name in _PRESET_FIELDS]
        return next((variant for variant in variants[1:] if variant.key in sent), variants[0])

    @property
    def has_extras(self) -> bool:
        """Whether any input in `extras` has been filled in, ticked or changed from its default."""
        unchanged = ("", None, STANDARD.next_dealer)
        return any(self.data.get(rule.name) not in unchanged for rule in self.extras)

    @property
    def is_expanded(self) -> bool:
        """Whether the "House rules" section starts open, to show a choice or an error in it."""
        has_variant = any(self.selected_variant(kind) is not kind[0] for kind in (GAMES, SCORINGS))
        has_errors = any(name in self.errors for name in (*_PRESET_FIELDS, *_RULE_FIELDS))
        return has_variant or self.has_extras or has_errors

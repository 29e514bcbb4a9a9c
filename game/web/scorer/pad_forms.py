"""The forms that start a score pad, correct its names and target, and write one of its lines."""

from collections.abc import Mapping
from dataclasses import replace

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from game.engine.moves import Seat
from game.engine.result import Result
from game.engine.rules import MAX_TARGET, Rules
from game.engine.scoring import Outcome
from game.web.rules.form import RulesForm, WholeNumberField, first_error, for_any_error
from game.web.scorer.hands import CARD_FIELDS, HandsForm
from game.web.scorer.pad import Pad

SEATS_BY_FORM_VALUE = {str(int(seat)): seat for seat in Seat}
_NO_WINNER = "nobody"
# The worst hand is two each of the king, queen, jack, ten and nine, with no run among them.
_MAX_DEADWOOD = 98
_NAME_ERRORS = dict.fromkeys(
    ("required", "max_length", "null_characters_not_allowed"),
    gettext_lazy("Give each player a name of up to 20 characters."),
)
_TARGET_ERROR = gettext_lazy("The target must be a whole number from 1 to 500.")


class NamesAndTargetForm(forms.Form):
    first = forms.CharField(max_length=20, error_messages=_NAME_ERRORS)
    second = forms.CharField(max_length=20, error_messages=_NAME_ERRORS)
    target = WholeNumberField(1, MAX_TARGET, _TARGET_ERROR, required=True)

    @staticmethod
    def data_for(pad: Pad) -> dict[str, object]:
        return {"first": pad.names[0], "second": pad.names[1], "target": pad.rules.target}

    def clean_second(self) -> str:
        second: str = self.cleaned_data["second"]
        if second.casefold() == self.cleaned_data.get("first", "").casefold():
            raise forms.ValidationError(_("The two names must differ."))
        return second

    @property
    def names(self) -> tuple[str, str]:
        return self.cleaned_data["first"], self.cleaned_data["second"]

    def applied_to(self, pad: Pad) -> Pad:
        rules = replace(pad.rules, target=self.cleaned_data["target"])
        return replace(pad, names=self.names, rules=rules)


class NewPadForm(NamesAndTargetForm, RulesForm):
    """Starts a pad. A hand from the scorer becomes its first line, scored by the pad's rules."""

    def __init__(self, data: Mapping[str, object]) -> None:
        super().__init__(data)
        self.hand = {field: str(data[field]) for field in CARD_FIELDS if data.get(field)}
        self.results: tuple[Result, ...] = ()
        if self.hand:
            self.fields["by"] = forms.ChoiceField(
                choices=[(value, value) for value in SEATS_BY_FORM_VALUE],
                error_messages=for_any_error(_("Choose who knocked.")),
            )

    def clean(self) -> None:
        super().clean()
        if self.errors or not self.hand:
            return
        hands = HandsForm(self.hand, self.chosen_rules())
        if not hands.only_knock:
            sentence = _("That hand cannot be written on a pad with these rules.")
            raise forms.ValidationError(f"{sentence} {first_error(hands)}".strip())
        self.results = (hands.only_knock.result(SEATS_BY_FORM_VALUE[self.cleaned_data["by"]]),)

    def pad(self) -> Pad:
        return Pad(self.names, self.chosen_rules(), self.results)


def possible_points(rules: Rules) -> dict[Outcome, range]:
    """Return the possible scores for each way to win under these rules, before any doubling."""
    max_gin_bonus = rules.big_gin_earns if rules.big_gin else rules.gin_bonus
    gin = {Outcome.GIN: range(rules.gin_bonus, max_gin_bonus + _MAX_DEADWOOD + 1)}
    if not rules.knock_limit:
        return gin
    undercut = range(rules.undercut_bonus, rules.undercut_bonus + rules.knock_limit + 1)
    return {Outcome.KNOCK: range(1, _MAX_DEADWOOD), **gin, Outcome.UNDERCUT: undercut}


class LineForm(forms.Form):
    """One hand's result, entered as points. It refuses a score that the rules cannot produce."""

    winner = forms.ChoiceField(
        choices=[(value, value) for value in (*SEATS_BY_FORM_VALUE, _NO_WINNER)],
        error_messages=for_any_error(gettext_lazy("Choose who won the hand.")),
    )
    points = WholeNumberField(
        0, 999, gettext_lazy("The points must be a whole number from 0 to 999.")
    )

    def __init__(self, data: Mapping[str, object], rules: Rules) -> None:
        super().__init__(data)
        self.rules = rules
        self.fields["outcome"] = forms.ChoiceField(
            choices=[(outcome, outcome) for outcome in possible_points(rules)],
            error_messages=for_any_error(_("Choose how the hand was won.")),
        )

    @staticmethod
    def data_for(result: Result) -> dict[str, str]:
        if result.winner is None:
            return {"winner": _NO_WINNER}
        winner = str(int(result.winner))
        return {"winner": winner, "outcome": result.outcome, "points": str(result.points)}

    def clean(self) -> None:
        if self.errors:
            return
        data = self.cleaned_data
        if data["winner"] != _NO_WINNER:
            self._check_points(Outcome(data["outcome"]), data["points"])
        elif data["points"]:
            self.add_error("points", _("A dead hand scores nothing. Clear the points."))

    def result(self) -> Result:
        data = self.cleaned_data
        if data["winner"] == _NO_WINNER:
            return Result(Outcome.DEAD, None, 0)
        return Result(Outcome(data["outcome"]), SEATS_BY_FORM_VALUE[data["winner"]], data["points"])

    def _check_points(self, outcome: Outcome, points: int | None) -> None:
        possible = possible_points(self.rules)[outcome]
        doubled = [2 * score for score in possible if self.rules.spades_double]
        if points in possible or points in doubled:
            return
        sentences = {
            Outcome.KNOCK: _("A knock scores from %(least)s to %(most)s."),
            Outcome.GIN: _("With its bonus, gin scores from %(least)s to %(most)s."),
            Outcome.UNDERCUT: _("With its bonus, an undercut scores from %(least)s to %(most)s."),
        }
        error = sentences[outcome] % {"least": possible[0], "most": possible[-1]}
        if doubled:
            error += " " + _("A spade as the first upcard doubles that.")
        self.add_error("points", error)

"""Starting a score pad, and writing a line on it."""

from dataclasses import replace

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from game.engine.moves import Seat
from game.engine.result import Result
from game.engine.rules import MAX_TARGET
from game.engine.scoring import Outcome
from game.web.rules.form import RulesForm, for_any_error
from game.web.scorer.pad import Pad

_NAME_ERRORS = dict.fromkeys(
    ("required", "max_length", "null_characters_not_allowed"),
    gettext_lazy("Give each player a name of up to 20 characters."),
)
_NOBODY = "nobody"


class NewPadForm(RulesForm):
    first = forms.CharField(max_length=20, error_messages=_NAME_ERRORS)
    second = forms.CharField(max_length=20, error_messages=_NAME_ERRORS)
    target = forms.IntegerField(
        min_value=1,
        max_value=MAX_TARGET,
        error_messages=for_any_error(
            gettext_lazy("The target must be a whole number from 1 to 500.")
        ),
    )

    def clean(self) -> None:
        first, second = (self.cleaned_data.get(name, name) for name in ("first", "second"))
        if first.casefold() == second.casefold():
            self.add_error("second", _("The two names must differ."))

    def pad(self) -> Pad:
        sent = self.cleaned_data
        rules = replace(self.chosen_rules(), target=sent["target"])
        return Pad((sent["first"], sent["second"]), rules)


class LineForm(forms.Form):
    winner = forms.ChoiceField(
        choices=[(value, value) for value in ("0", "1", _NOBODY)],
        error_messages=for_any_error(gettext_lazy("Choose who won the hand.")),
    )
    outcome = forms.ChoiceField(
        choices=[(each, each) for each in Outcome if each is not Outcome.DEAD],
        error_messages=for_any_error(gettext_lazy("Choose how the hand was won.")),
    )
    points = forms.IntegerField(
        required=False,
        min_value=0,
        max_value=999,
        error_messages=for_any_error(
            gettext_lazy("The points must be a whole number from 0 to 999.")
        ),
    )

    def clean(self) -> None:
        points, winner = self.cleaned_data.get("points", 0), self.cleaned_data.get("winner")
        if winner == _NOBODY and points:
            self.add_error("points", _("A dead hand scores nothing. Clear the points."))
        elif winner not in (_NOBODY, None) and points is None:
            self.add_error("points", self.fields["points"].error_messages["required"])

    def result(self) -> Result:
        sent = self.cleaned_data
        if sent["winner"] == _NOBODY:
            return Result(Outcome.DEAD, None, 0)
        return Result(Outcome(sent["outcome"]), Seat(int(sent["winner"])), sent["points"])


def fields_of(result: Result) -> dict[str, object]:
    """What the form sends for this result."""
    if result.winner is None:
        return {"winner": _NOBODY}
    return {"winner": str(int(result.winner)), "outcome": result.outcome, "points": result.points}

"""Starting a score pad, correcting its names, and writing a line on it."""

from collections.abc import Mapping
from dataclasses import replace

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from game.engine.moves import Seat
from game.engine.result import Result
from game.engine.rules import MAX_TARGET, Rules
from game.engine.scoring import Outcome
from game.web.rules.form import RulesForm, WholeNumberField, for_any_error
from game.web.scorer.forms import BOXES, HandsForm
from game.web.scorer.pad import Pad
from game.web.scorer.results import answer_to

_NAME_ERRORS = dict.fromkeys(
    ("required", "max_length", "null_characters_not_allowed"),
    gettext_lazy("Give each player a name of up to 20 characters."),
)
SEATS = {str(int(seat)): seat for seat in Seat}
_NOBODY = "nobody"
# Two each of the king, queen, jack, ten and nine, with no run among them.
_MOST_DEADWOOD = 98


class NamesForm(forms.Form):
    """The two names and the target."""

    first = forms.CharField(max_length=20, error_messages=_NAME_ERRORS)
    second = forms.CharField(max_length=20, error_messages=_NAME_ERRORS)
    target = WholeNumberField(
        1,
        MAX_TARGET,
        gettext_lazy("The target must be a whole number from 1 to 500."),
        required=True,
    )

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


class NewPadForm(NamesForm, RulesForm):
    """If the scorer sent a hand along, that is the first line, scored by the pad's own rules."""

    def __init__(self, data: Mapping[str, object]) -> None:
        super().__init__(data)
        self.hand = {box: str(data[box]) for box in BOXES if data.get(box)}
        self.first_lines: tuple[Result, ...] = ()
        if self.hand:
            self.fields["by"] = forms.ChoiceField(
                choices=[(value, value) for value in SEATS],
                error_messages=for_any_error(_("Choose who knocked.")),
            )

    def clean(self) -> None:
        super().clean()
        if self.errors or not self.hand:
            return
        answer = answer_to(HandsForm(self.hand), self.chosen_rules())
        if len(answer.knocks) != 1:
            sentence = _("That hand cannot be written on a pad with these rules.")
            raise forms.ValidationError(f"{sentence} {answer.refusal}".strip())
        self.first_lines = (answer.knocks[0].result(SEATS[self.cleaned_data["by"]]),)

    def pad(self) -> Pad:
        return Pad(self.names, self.chosen_rules(), self.first_lines)


def possible_points(rules: Rules) -> dict[Outcome, range]:
    """What each ending that the rules allow can score, before any doubling."""
    most_bonus = rules.big_gin_earns if rules.big_gin else rules.gin_bonus
    gin = {Outcome.GIN: range(rules.gin_bonus, most_bonus + _MOST_DEADWOOD + 1)}
    if not rules.knock_limit:
        return gin
    undercut = range(rules.undercut_bonus, rules.undercut_bonus + rules.knock_limit + 1)
    return {Outcome.KNOCK: range(1, _MOST_DEADWOOD), **gin, Outcome.UNDERCUT: undercut}


class LineForm(forms.Form):
    winner = forms.ChoiceField(
        choices=[(value, value) for value in (*SEATS, _NOBODY)],
        error_messages=for_any_error(gettext_lazy("Choose who won the hand.")),
    )
    points = WholeNumberField(
        0, 999, gettext_lazy("The points must be a whole number from 0 to 999.")
    )

    def __init__(self, data: Mapping[str, str], rules: Rules) -> None:
        super().__init__(data)
        self.rules = rules
        self.fields["outcome"] = forms.ChoiceField(
            choices=[(each, each) for each in possible_points(rules)],
            error_messages=for_any_error(_("Choose how the hand was won.")),
        )

    def clean(self) -> None:
        if self.errors:
            return
        sent = self.cleaned_data
        if sent["winner"] == _NOBODY:
            if sent["points"]:
                self.add_error("points", _("A dead hand scores nothing. Clear the points."))
        elif error := self._why_impossible(Outcome(sent["outcome"]), sent["points"]):
            self.add_error("points", error)

    def result(self) -> Result:
        sent = self.cleaned_data
        if sent["winner"] == _NOBODY:
            return Result(Outcome.DEAD, None, 0)
        return Result(Outcome(sent["outcome"]), SEATS[sent["winner"]], sent["points"])

    def _why_impossible(self, outcome: Outcome, points: int | None) -> str:
        possible, may_double = possible_points(self.rules)[outcome], self.rules.spades_double
        if points in possible or (may_double and points in [2 * each for each in possible]):
            return ""
        sentences = {
            Outcome.KNOCK: _("A knock scores from %(least)s to %(most)s."),
            Outcome.GIN: _("With its bonus, gin scores from %(least)s to %(most)s."),
            Outcome.UNDERCUT: _("With its bonus, an undercut scores from %(least)s to %(most)s."),
        }
        sentence = sentences[outcome] % {"least": possible[0], "most": possible[-1]}
        doubling = _("A spade as the first upcard doubles that.")
        return f"{sentence} {doubling}" if may_double else sentence


def names_of(pad: Pad) -> dict[str, object]:
    """What the form of names sends for this pad."""
    return {"first": pad.names[0], "second": pad.names[1], "target": pad.rules.target}


def fields_of(result: Result) -> dict[str, object]:
    """What the form sends for this result."""
    if result.winner is None:
        return {"winner": _NOBODY}
    return {"winner": str(int(result.winner)), "outcome": result.outcome, "points": result.points}

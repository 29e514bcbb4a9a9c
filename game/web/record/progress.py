"""What "Am I getting better?" shows: one figure for skill, its trend, and the costliest habits."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from django.utils.formats import number_format
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from game.coach import progress
from game.coach.progress import TURNS, Decision, Estimate, Judged, Rate, Trend, rate_of
from game.opponent.principles.keys import Principle
from game.web.advice.chart import Chart, Mark, Series, chart
from game.web.advice.principles import principle_name
from game.web.common.names import level_name
from game.web.common.text import Text

_AVERAGED_HANDS = 20
_VERDICTS = {
    Trend.TOO_EARLY: gettext_lazy("It is too early to say. Play some more hands."),
    Trend.BETTER: gettext_lazy("Yes. Your mistakes cost clearly less than they did."),
    Trend.UNCLEAR: gettext_lazy("There is no clear change over these hands."),
    Trend.WORSE: gettext_lazy("Lately your mistakes have cost more than they did."),
}
_DECISIONS = {
    # Translators: these three name the decisions whose mistakes add up to a player's figure.
    Decision.TAKING: gettext_lazy("Taking or drawing"),
    Decision.DISCARDING: gettext_lazy("Discarding"),
    Decision.KNOCKING: gettext_lazy("Knocking or waiting"),
}


class Skill(NamedTuple):
    """The figures are written out, to one decimal place."""

    hands: int
    cost: str
    margin: str
    nearest: str
    by_decision: list[tuple[Decision, Text, str]]
    result: str
    without_luck: str
    without_luck_margin: str


class Habit(NamedTuple):
    """The mistakes that one principle explains, or that none does."""

    principle: Principle | None
    name: str
    percent: int
    """Their share of the whole cost."""


@dataclass(frozen=True)
class Progress:
    skill: Skill
    verdict: Text
    chart: Chart
    habits: list[Habit]
    """The costliest first."""
    weakest: Habit | None
    """The costliest that a principle explains."""
    suggestion: str


def progress_of(hands: Sequence[Judged], level: str) -> Progress | None:
    """`level` is that of the game on the table. There is nothing to show before two hands."""
    if len(hands) < 2:
        return None
    mistakes = [each for hand in hands for each in hand.mistakes.values()]
    marks, habits = progress.marks_for(hands), _habits(progress.cost_by_principle(mistakes))
    return Progress(
        skill=_skill(hands, marks),
        verdict=_VERDICTS[progress.trend_in(hands)],
        chart=_cost_chart(hands, marks),
        habits=habits,
        weakest=next((habit for habit in habits if habit.principle), None),
        suggestion=_suggestion(hands, level, marks),
    )


def _skill(hands: Sequence[Judged], marks: Mapping[str, Rate]) -> Skill:
    skill, without_luck = progress.skill_in(hands), progress.result_without_luck(hands)
    turns, parts = sum(hand.turns for hand in hands), dict.fromkeys(Decision, 0.0)
    for mistake in (each for hand in hands for each in hand.mistakes.values()):
        parts[progress.decision_in(mistake)] += TURNS * mistake.cost / turns
    return Skill(
        hands=len(hands),
        # The parts are rounded first, so that those on the page add up.
        cost=_written(sum(round(part, 1) for part in parts.values())),
        margin=_written(skill.margin),
        nearest=_nearest_level(skill, marks),
        by_decision=[(kind, _DECISIONS[kind], _written(part)) for kind, part in parts.items()],
        result=_signed(sum(hand.points for hand in hands) / len(hands)),
        without_luck=_signed(without_luck.value),
        without_luck_margin=_written(without_luck.margin),
    )


def _nearest_level(skill: Estimate, marks: Mapping[str, Rate]) -> str:
    level, weakest, strongest = map(level_name, progress.levels_near(skill, marks))
    # Translators: the placeholders in these two sentences are names of levels.
    sentence = _("You play most like the %(level)s level.") % {"level": level}
    if weakest == strongest:
        return sentence
    doubt = _("Within the margin, it could be anywhere from %(weakest)s to %(strongest)s.")
    return f"{sentence} {doubt % {'weakest': weakest, 'strongest': strongest}}"


def _written(points: float) -> str:
    return number_format(f"{points:.1f}")


def _signed(points: float) -> str:
    sign = "+" if points > 0 else "\N{MINUS SIGN}"
    return sign * bool(round(points, 1)) + _written(abs(points))


def _cost_chart(hands: Sequence[Judged], marks: Mapping[str, Rate]) -> Chart:
    # An average of very few hands leaps about, so the line leaves those out once it can.
    ends = range(min(len(hands) // 2, _AVERAGED_HANDS // 2), len(hands) + 1)
    points = [(end, rate_of(hands[:end][-_AVERAGED_HANDS:]).points) for end in ends]
    description = _(
        "The cost of your mistakes in %(hands)s hands, in points for every ten turns: "
        "%(mean).0f in all, and %(lately).0f lately."
    ) % {"hands": len(hands), "mean": rate_of(hands).points, "lately": points[-1][1]}
    levels = [Mark(level_name(level), rate.points) for level, rate in marks.items()]
    spoken = [f"{mark.name}: {mark.at:.0f}." for mark in levels]
    line = Series(_("You, averaged over up to 20 hands"), "main", points)
    return chart(" ".join([description, *spoken]), [line], levels)


def _habits(by_principle: Sequence[tuple[Principle | None, float]]) -> list[Habit]:
    total = sum(cost for _principle, cost in by_principle)
    return [
        Habit(principle, principle_name(principle), round(100 * cost / total))
        for principle, cost in by_principle
        if cost > total / 100
    ]


def _suggestion(hands: Sequence[Judged], level: str, marks: Mapping[str, Rate]) -> str:
    if not (other := progress.suggested_level(hands, level, marks)):
        return ""
    if list(marks).index(other) > list(marks).index(level):
        # Translators: both placeholders are names of levels.
        sentence = _(
            "Luck aside, you play clearly better than %(level)s. You might enjoy %(other)s."
        )
    else:
        # Translators: both placeholders are names of levels.
        sentence = _("%(other)s would give you a closer game than %(level)s.")
    return sentence % {"level": level_name(level), "other": level_name(other)}

"""What "Am I getting better?" shows: a verdict, a chart, the costliest habits and a suggestion."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from game.coach.progress import Judged, Rate, Trend, marks_for, rate_of, suggested_level, trend_in
from game.coach.study import Study, study_for
from game.opponent.principles.keys import Principle
from game.web.advice.chart import Chart, Mark, Series, chart
from game.web.advice.principles import principle_name
from game.web.common.names import level_name
from game.web.common.text import Text
from game.web.record.costs import Costs

_AVERAGED_HANDS = 20
_VERDICTS = {
    Trend.TOO_EARLY: gettext_lazy("It is too early to say. Play some more hands."),
    Trend.BETTER: gettext_lazy("Yes. Your mistakes cost clearly less than they did."),
    Trend.UNCLEAR: gettext_lazy("There is no clear change over these hands."),
    Trend.WORSE: gettext_lazy("Lately your mistakes have cost more than they did."),
}


class Habit(NamedTuple):
    """The mistakes that one principle explains, or that none does."""

    principle: Principle | None
    name: str
    percent: int
    """Their share of the whole cost."""


@dataclass(frozen=True)
class Progress:
    verdict: Text
    chart: Chart
    habits: list[Habit]
    """The costliest first."""
    to_study: tuple[str, Study] | None
    """The name of the costliest principle, and where to practise it."""
    suggestion: str


def progress_of(costs: Costs, level: str) -> Progress | None:
    """`level` is that of the game on the table. There is nothing to show before two hands."""
    if len(costs.hands) < 2:
        return None
    marks, habits = marks_for(costs.hands), _habits(costs.by_principle)
    studies = ((habit.name, study_for(habit.principle)) for habit in habits if habit.principle)
    return Progress(
        verdict=_VERDICTS[trend_in(costs.hands)],
        chart=_cost_chart(costs.hands, marks),
        habits=habits,
        to_study=next(studies, None),
        suggestion=_suggestion(costs.hands, level, marks),
    )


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


def _habits(by_principle: Mapping[Principle | None, float]) -> list[Habit]:
    total = sum(by_principle.values())
    return [
        Habit(principle, principle_name(principle), round(100 * cost / total))
        for principle, cost in sorted(by_principle.items(), key=lambda item: -item[1])
        if cost > total / 100
    ]


def _suggestion(hands: Sequence[Judged], level: str, marks: Mapping[str, Rate]) -> str:
    if not (other := suggested_level(hands, level, marks)):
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

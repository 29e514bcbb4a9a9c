"""The page "How well do I play?". It says a thing only once the hands show it clearly."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext
from django.views.decorators.http import require_safe

from game.coach import progress
from game.coach.progress import Decision, Judged, Rate, Trend, rate_of
from game.opponent.principles.keys import Principle
from game.web.advice.principles import principle_name
from game.web.analyses import analyse_latest, own_moves_and_luck
from game.web.common import visitor
from game.web.common.text import level_name
from game.web.record.chart import Chart, chart

_FEWEST_HANDS, _AVERAGED_HANDS = 5, 20
_TRENDS = {
    Trend.BETTER: gettext_lazy("Yes. Your mistakes cost clearly less than they did."),
    Trend.UNCLEAR: gettext_lazy("There is no clear change over these hands."),
    Trend.WORSE: gettext_lazy("Lately your mistakes have cost more than they did."),
}
_COSTLIEST_DECISIONS = {
    Decision.TAKING: gettext_lazy("You lose most in choosing whether to take or draw."),
    Decision.DISCARDING: gettext_lazy("You lose most in choosing what to discard."),
    Decision.KNOCKING: gettext_lazy("You lose most in choosing whether to knock."),
}


class Habit(NamedTuple):
    """The mistakes that one principle explains, or that none does."""

    principle: Principle | None
    name: str
    percent: int
    """Their share of the whole cost."""


@require_safe
def skill(request: HttpRequest) -> HttpResponse:
    player = visitor.player(request)
    latest = analyse_latest(player, own_moves_and_luck)
    hands = [each.judged for each in reversed(latest.done) if each.judged.turns]
    context: dict[str, object] = {
        "hands": len(hands),
        "hands_needed": max(0, _FEWEST_HANDS - len(hands)),
        "is_all_judged": not latest.has_more,
        "has_more_to_judge": latest.has_more and latest.is_stored,
    }
    if len(hands) >= _FEWEST_HANDS:
        context |= _findings(hands, player.hand.game.level if player and player.hand else "")
    return render(request, "record/skill.html", context)


def _findings(hands: Sequence[Judged], level: str) -> dict[str, object]:
    """`level` is that of the game on the table."""
    marks, trend = progress.marks_for(hands), _TRENDS.get(progress.trend_in(hands))
    weakest = progress.weakest_principle(hands)
    return {
        "nearest": _nearest_level(hands, marks),
        "without_luck": _without_luck(hands),
        "costliest_decision": _costliest_decision(hands),
        "habits": _habits(hands),
        "weakest": weakest,
        "weakest_name": principle_name(weakest),
        "trend": trend,
        "chart": trend and _cost_chart(hands, marks),
        "suggestion": _suggestion(hands, level, marks),
    }


def _nearest_level(hands: Sequence[Judged], marks: Mapping[str, Rate]) -> str:
    """This is empty while the margin of error spans more than two levels."""
    levels = list(marks)
    weakest, strongest = progress.levels_near(progress.skill_in(hands), marks)
    names = {"level": level_name(weakest), "other": level_name(strongest)}
    if weakest == strongest:
        # Translators: the placeholders in these two sentences are names of levels.
        return _("You play most like the %(level)s level.") % names
    if levels.index(strongest) - levels.index(weakest) == 1:
        return _("You play about as well as the %(level)s level or the %(other)s level.") % names
    return ""


def _without_luck(hands: Sequence[Judged]) -> str:
    """This is empty unless the player is clearly ahead or behind."""
    result, margin = progress.result_without_luck(hands)
    if abs(result) <= margin:
        return ""
    points = round(abs(result))
    ahead = ngettext(
        "Luck aside, you score about %(n)s point a hand more than the computer.",
        "Luck aside, you score about %(n)s points a hand more than the computer.",
        points,
    )
    behind = ngettext(
        "Luck aside, the computer scores about %(n)s point a hand more than you.",
        "Luck aside, the computer scores about %(n)s points a hand more than you.",
        points,
    )
    return (ahead if result > 0 else behind) % {"n": points}


def _costliest_decision(hands: Sequence[Judged]) -> str:
    costs = dict.fromkeys(Decision, 0.0)
    for mistake in progress.mistakes_in(hands):
        costs[progress.decision_in(mistake)] += mistake.cost
    costliest = max(costs, key=lambda decision: costs[decision])
    return str(_COSTLIEST_DECISIONS[costliest]) if costs[costliest] else ""


def _habits(hands: Sequence[Judged]) -> list[Habit]:
    total = sum(hand.cost for hand in hands)
    return [
        Habit(principle, principle_name(principle), round(100 * cost / total))
        for principle, cost in progress.cost_by_principle(progress.mistakes_in(hands))
        if cost > total / 100
    ]


def _cost_chart(hands: Sequence[Judged], marks: Mapping[str, Rate]) -> tuple[Chart, str]:
    """The chart, and what a screen reader is told of it."""
    # An average of very few hands leaps about, so the line leaves those out.
    ends = range(_AVERAGED_HANDS // 2, len(hands) + 1)
    costs = {end: rate_of(hands[:end][-_AVERAGED_HANDS:]).points for end in ends}
    description = _(
        "The cost of your mistakes in %(hands)s hands, in points for every ten turns: "
        "%(mean).0f in all, and %(lately).0f lately."
    ) % {"hands": len(hands), "mean": rate_of(hands).points, "lately": costs[len(hands)]}
    levels = {level_name(level): rate.points for level, rate in marks.items()}
    spoken = [f"{name}: {cost:.0f}." for name, cost in levels.items()]
    return chart(costs, levels), " ".join([description, *spoken])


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

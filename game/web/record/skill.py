"""The page "How well do I play?". It states a finding only when the hands show it clearly.

Skill is measured by the points that a player's mistakes cost in ten turns. `level_rates` holds the
same measure for each level of the computer, from the easiest to the hardest.
"""

from collections.abc import Mapping, Sequence
from math import ceil

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext
from django.views.decorators.http import require_safe

from game.coach import progress
from game.coach.progress import Decision, HandPerformance, Rate, Trend, rate_of
from game.opponent.principles.names import Principle
from game.web.advice.principles import principle_name
from game.web.analyses import analyse_latest, judge_own_moves_and_luck
from game.web.common import visitor
from game.web.common.text import level_name

_MIN_HANDS = 5
_MOVING_AVERAGE_HANDS = 20
# The height of a line of text in the chart, as a percentage of the plot's height.
_LABEL_HEIGHT_PERCENT = 7.5
_TREND_SENTENCES = {
    Trend.BETTER: gettext_lazy("Yes. Your mistakes cost clearly less than they did."),
    Trend.UNCLEAR: gettext_lazy("There is no clear change over these hands."),
    Trend.WORSE: gettext_lazy("Lately your mistakes have cost more than they did."),
}
_DECISION_SENTENCES = {
    Decision.TAKING: gettext_lazy("You lose most in choosing whether to take or draw."),
    Decision.DISCARDING: gettext_lazy("You lose most in choosing what to discard."),
    Decision.KNOCKING: gettext_lazy("You lose most in choosing whether to knock."),
}


class CostChart:
    """A line chart of what a player's mistakes cost, with a horizontal line for each level.

    Positions are percentages of the plot, so that it can stretch while its text keeps its size.
    """

    def __init__(self, hands: Sequence[HandPerformance], level_rates: Mapping[str, Rate]) -> None:
        # The line is a moving average. It omits the first hands, where the average is too noisy.
        numbers = range(_MOVING_AVERAGE_HANDS // 2, len(hands) + 1)
        costs = [rate_of(hands[:number][-_MOVING_AVERAGE_HANDS:]).points for number in numbers]
        level_costs = {level_name(level): rate.points for level, rate in level_rates.items()}
        highest = max(*costs, *level_costs.values())
        step = 10 if highest > 20 else 4
        top = step * max(1, ceil(highest / step))

        def x_of(number: int) -> float:
            return round(100 * (number - numbers[0]) / (numbers[-1] - numbers[0]), 1)

        def y_of(cost: float) -> float:
            return round(100 - 100 * cost / top, 1)

        self.points = list(zip(map(x_of, numbers), map(y_of, costs), strict=True))
        tick_spacing = 10 if len(hands) < 60 else 20
        self.x_ticks = [(number, x_of(number)) for number in numbers if number % tick_spacing == 0]
        self.y_ticks = [(cost, y_of(cost)) for cost in (0, top // 2, top)]

        # Labels are placed from the bottom, and each moves up if it would overlap the one below.
        self.level_lines: list[tuple[str, float, float]] = []
        max_label_y = 100.0
        for name in sorted(level_costs, key=lambda name: level_costs[name]):
            line_y = y_of(level_costs[name])
            label_y = min(line_y, max_label_y)
            self.level_lines.insert(0, (name, line_y, label_y))
            max_label_y = round(label_y - _LABEL_HEIGHT_PERCENT, 1)

        summary = _(
            "The cost of your mistakes in %(hands)s hands, in points for every ten turns: "
            "%(mean).0f in all, and %(lately).0f lately."
        ) % {"hands": len(hands), "mean": rate_of(hands).points, "lately": costs[-1]}
        levels = [f"{name}: {cost:.0f}." for name, cost in level_costs.items()]
        self.alt_text = " ".join([summary, *levels])


@require_safe
def skill(request: HttpRequest) -> HttpResponse:
    player = visitor.player(request)
    latest = analyse_latest(player, judge_own_moves_and_luck)
    hands = [hand.performance for hand in reversed(latest.done) if hand.performance.turns]
    context: dict[str, object] = {
        "hands": len(hands),
        "hands_needed": max(0, _MIN_HANDS - len(hands)),
        "is_all_judged": not latest.has_more,
        "has_more_to_judge": latest.has_more and latest.is_stored,
    }
    if len(hands) >= _MIN_HANDS:
        context |= _findings(hands, player.hand.game.level if player and player.hand else "")
    return render(request, "record/skill.html", context)


def _findings(hands: Sequence[HandPerformance], current_level: str) -> dict[str, object]:
    level_rates = progress.level_rates_for(hands)
    trend = _TREND_SENTENCES.get(progress.trend_in(hands))
    weakest = progress.weakest_principle(hands)
    return {
        "nearest": _nearest_level(hands, level_rates),
        "without_luck": _lead_without_luck(hands),
        "costliest_decision": _costliest_decision(hands),
        "cost_shares": _cost_shares(hands),
        "weakest": weakest,
        "weakest_name": principle_name(weakest),
        "trend": trend,
        "chart": trend and CostChart(hands, level_rates),
        "suggestion": _level_suggestion(hands, current_level, level_rates),
    }


def _nearest_level(hands: Sequence[HandPerformance], level_rates: Mapping[str, Rate]) -> str:
    """Say which level the player plays like, or "" if the margin of error spans more than two."""
    levels = list(level_rates)
    weakest, strongest = progress.levels_near(progress.estimate_skill(hands), level_rates)
    names = {"level": level_name(weakest), "other": level_name(strongest)}
    if weakest == strongest:
        # Translators: the placeholders in these two sentences are names of levels.
        return _("You play most like the %(level)s level.") % names
    if levels.index(strongest) - levels.index(weakest) == 1:
        return _("You play about as well as the %(level)s level or the %(other)s level.") % names
    return ""


def _lead_without_luck(hands: Sequence[HandPerformance]) -> str:
    """Say who is ahead once luck is subtracted, or "" if the lead is within the margin of error."""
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


def _costliest_decision(hands: Sequence[HandPerformance]) -> str:
    costs = dict.fromkeys(Decision, 0.0)
    for mistake in progress.mistakes_in(hands):
        costs[progress.decision_in(mistake)] += mistake.cost
    costliest = max(costs, key=lambda decision: costs[decision])
    return str(_DECISION_SENTENCES[costliest]) if costs[costliest] else ""


def _cost_shares(hands: Sequence[HandPerformance]) -> list[tuple[Principle | None, str, int]]:
    """Return each principle, its name, and its percentage of the mistakes' cost, if over 1%."""
    total = sum(hand.cost for hand in hands)
    return [
        (principle, principle_name(principle), round(100 * cost / total))
        for principle, cost in progress.cost_by_principle(progress.mistakes_in(hands))
        if cost > total / 100
    ]


def _level_suggestion(
    hands: Sequence[HandPerformance], level: str, level_rates: Mapping[str, Rate]
) -> str:
    if not (other := progress.suggested_level(hands, level, level_rates)):
        return ""
    if list(level_rates).index(other) > list(level_rates).index(level):
        # Translators: both placeholders are names of levels.
        sentence = _(
            "Luck aside, you play clearly better than %(level)s. You might enjoy %(other)s."
        )
    else:
        # Translators: both placeholders are names of levels.
        sentence = _("%(other)s would give you a closer game than %(level)s.")
    return sentence % {"level": level_name(level), "other": level_name(other)}

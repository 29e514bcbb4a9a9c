"""What a player's own mistakes cost over many hands, beside the levels'. See docs/features.md."""

import json
from collections import defaultdict
from collections.abc import Container, Iterable, Mapping, Sequence
from enum import Enum, auto
from functools import cache
from importlib.resources import files
from math import exp, hypot, sqrt
from statistics import fmean, stdev
from typing import Any, NamedTuple

from game.coach.luck import Strokes
from game.coach.verdicts import HandAnalysis, Verdict
from game.engine.moves import Action, Seat
from game.engine.result import Result
from game.engine.rules import Rules
from game.opponent.principles.names import Principle

# Costs are given for this many turns, since hands differ in length and hints take turns out.
TURNS = 10

_HANDS_FOR_A_TREND, _HANDS_FOR_A_SUGGESTION = 20, 30
# These are standard errors: 95% for a trend, and 99% for advice to change level.
_CLEAR, _VERY_CLEAR = 1.96, 2.58
# A mistake costs about this many points.
_USUAL_MISTAKE = 5.0


class Decision(Enum):
    """The kinds of mistake."""

    TAKING = auto()
    DISCARDING = auto()
    KNOCKING = auto()


class Judged(NamedTuple):
    """The turns of one hand that had no hint."""

    mistakes: dict[int, Verdict]
    """By the number of the move."""
    turns: int
    """A pass is judged, but is not counted as a turn."""
    is_one_hand_game: bool = False
    points: int = 0
    """What the player scored in the hand, less what the computer did."""
    luck: float = 0
    """The part of those points that the fall of the cards accounts for."""

    @property
    def cost(self) -> float:
        return sum(each.cost for each in self.mistakes.values())


class Estimate(NamedTuple):
    value: float
    margin: float
    """The half-width of the 95% interval."""


class Rate(NamedTuple):
    """The points that mistakes cost in `TURNS` turns."""

    points: float
    error: float
    """The standard error."""

    def interval(self, errors: float) -> tuple[float, float]:
        """A few blunders make up much of a cost, so the interval reaches further up than down."""
        factor = exp(errors * self.error / self.points) if self.points else 1
        return self.points / factor, self.points * factor


class Trend(Enum):
    TOO_EARLY = auto()
    BETTER = auto()
    UNCLEAR = auto()
    WORSE = auto()


def judged_hand(
    analysis: HandAnalysis, hinted: Container[int], rules: Rules, result: Result
) -> Judged:
    """A hint takes its whole turn out, or easy draws would stand in for hinted discards."""

    def is_in_a_hinted_turn(number: int, action: Action) -> bool:
        return number in hinted or number + action.picks_up_a_card - action.throws_a_card in hinted

    own = {
        number: each
        for number, each in analysis.verdicts.items()
        if each.seat is Seat.SOUTH and not is_in_a_hinted_turn(number, each.move.action)
    }
    yours, theirs = result.added_to((0, 0))
    return Judged(
        mistakes={number: each for number, each in own.items() if each.is_mistake},
        turns=sum(each.move.action.throws_a_card for each in own.values()),
        is_one_hand_game=not rules.target,
        points=yours - theirs,
        luck=analysis.luck or 0,
    )


def rate_of(hands: Sequence[Judged]) -> Rate:
    """Each hand must have a turn. The error is by hands, as one hand's mistakes go together."""
    turns = sum(hand.turns for hand in hands)
    a_turn = sum(hand.cost for hand in hands) / turns
    squares = sum((hand.cost - a_turn * hand.turns) ** 2 for hand in hands)
    error = sqrt(squares * len(hands) / max(1, len(hands) - 1)) / turns
    return Rate(TURNS * a_turn, TURNS * error)


def mistakes_in(hands: Iterable[Judged]) -> list[Verdict]:
    return [each for hand in hands for each in hand.mistakes.values()]


def decision_in(mistake: Verdict) -> Decision:
    if not mistake.move.action.throws_a_card:
        return Decision.TAKING
    is_a_knock = Action.KNOCK in (mistake.move.action, mistake.best.action)
    return Decision.KNOCKING if is_a_knock else Decision.DISCARDING


def skill_in(hands: Sequence[Judged]) -> Estimate:
    """The rate, with a margin that a few hands with no blunder cannot make too narrow."""
    rate, turns = rate_of(hands), sum(hand.turns for hand in hands)
    # This is the error if mistakes of the usual size came at random, with one more than were seen.
    total = sum(hand.cost for hand in hands) + _USUAL_MISTAKE
    least = TURNS * sqrt(total * _USUAL_MISTAKE) / turns
    return Estimate(rate.points, _CLEAR * max(rate.error, least))


def levels_near(skill: Estimate, marks: Mapping[str, Rate]) -> tuple[str, str]:
    """The nearest levels to the weak and to the strong end of the figure's interval."""

    def nearest(points: float) -> str:
        return min(marks, key=lambda level: abs(marks[level].points - points))

    return nearest(sum(skill)), nearest(skill.value - skill.margin)


def luck_in_points(strokes: Strokes) -> float:
    worths = _measured()["luck"]["worths"]
    return float(sum(worths[name] * size for name, size in strokes._asdict().items()))


def result_without_luck(hands: Sequence[Judged]) -> Estimate:
    """The points won in a hand, less those lost and less luck. It needs two hands or more."""
    results = [hand.points - hand.luck for hand in hands]
    # A few results can lie close together by chance, so the levels' own spread is the least.
    spread = max(stdev(results), _measured()["luck"]["spread_left"])
    return Estimate(fmean(results), _CLEAR * spread / sqrt(len(results)))


def trend_in(hands: Sequence[Judged]) -> Trend:
    """Compare the later half of the hands with the earlier. The oldest hand comes first."""
    if len(hands) < _HANDS_FOR_A_TREND:
        return Trend.TOO_EARLY
    earlier, later = rate_of(hands[: len(hands) // 2]), rate_of(hands[len(hands) // 2 :])
    if abs(later.points - earlier.points) <= _CLEAR * hypot(earlier.error, later.error):
        return Trend.UNCLEAR
    return Trend.BETTER if later.points < earlier.points else Trend.WORSE


def marks_for(hands: Sequence[Judged]) -> dict[str, Rate]:
    """Each level's rate, the easiest first, in the player's mix of single hands and long games."""
    turns = sum(hand.turns for hand in hands)
    single = sum(hand.turns for hand in hands if hand.is_one_hand_game) / turns
    marks = {}
    for level, rates in _measured()["levels"].items():
        one, long = Rate(**rates["one_hand"]), Rate(**rates["to_100"])
        marks[level] = Rate(
            single * one.points + (1 - single) * long.points,
            hypot(single * one.error, (1 - single) * long.error),
        )
    return marks


def suggested_level(hands: Sequence[Judged], level: str, marks: Mapping[str, Rate]) -> str | None:
    """The next level up if the player clearly outplays this one; down if clearly below that one."""
    if len(hands) < _HANDS_FOR_A_SUGGESTION or level not in marks:
        return None
    levels, (low, high) = list(marks), rate_of(hands).interval(_VERY_CLEAR)
    place = levels.index(level)
    if level != levels[-1] and high < marks[level].interval(_CLEAR)[0]:
        return levels[place + 1]
    if level != levels[0] and low > marks[levels[place - 1]].interval(_CLEAR)[1]:
        return levels[place - 1]
    return None


@cache
def _measured() -> dict[str, Any]:
    """`python -m game.lab.refit` writes this file."""
    return dict(json.loads(files(__package__).joinpath("marks.json").read_text()))


def cost_by_principle(mistakes: Iterable[Verdict]) -> list[tuple[Principle | None, float]]:
    """The costliest first. None stands for the mistakes that no principle explains."""
    totals = defaultdict[Principle | None, float](float)
    for mistake in mistakes:
        totals[mistake.principle] += mistake.cost
    return sorted(totals.items(), key=lambda each: -each[1])


def weakest_principle(hands: Iterable[Judged]) -> Principle | None:
    costs = cost_by_principle(mistakes_in(hands))
    return next((principle for principle, _ in costs if principle), None)

"""Measures a player's skill by what their mistakes cost over many hands. See docs/features.md."""

import json
from collections import defaultdict
from collections.abc import Container, Iterable, Mapping, Sequence
from enum import Enum, auto
from functools import cache
from importlib.resources import files
from math import exp, hypot, sqrt
from statistics import fmean, stdev
from typing import Any, NamedTuple

from game.coach.luck import LuckFeatures
from game.coach.verdicts import HandAnalysis, Verdict
from game.engine.moves import Action
from game.engine.result import Result
from game.engine.rules import Rules
from game.opponent.principles.names import Principle

# The cost of mistakes is given for this many turns. It is not given by the hand, because hands
# differ in length, and turns with a hint are left out.
_TURNS_PER_RATE = 10
_MIN_HANDS_FOR_TREND = 20
_MIN_HANDS_FOR_SUGGESTION = 30
# The half-widths of 95% and 99% confidence intervals, in standard errors.
_Z_95, _Z_99 = 1.96, 2.58
_TYPICAL_MISTAKE_POINTS = 5.0


class Decision(Enum):
    """The kinds of decision in which a player can make a mistake."""

    TAKING = auto()
    DISCARDING = auto()
    KNOCKING = auto()


class HandPerformance(NamedTuple):
    """How the player did in one hand. The mistakes and turns leave out any turn with a hint."""

    mistakes: dict[int, Verdict]
    """The verdict on each of the player's mistakes, by move number."""
    turns: int
    """The number of discards and knocks. A pass can be a mistake, but is not counted as a turn."""
    is_one_hand_game: bool = False
    points: int = 0
    """The points that the player scored in the hand, less those that the computer scored."""
    luck: float = 0
    """How many of `points` are explained by the luck of the deal and the draws."""

    @property
    def cost(self) -> float:
        return sum(mistake.cost for mistake in self.mistakes.values())


class Estimate(NamedTuple):
    value: float
    margin: float
    """The half-width of the 95% confidence interval."""


class Rate(NamedTuple):
    """The points that mistakes cost in ten turns, and the standard error of that figure."""

    points: float
    error: float

    def interval(self, z: float) -> tuple[float, float]:
        """Return a confidence interval that is symmetric on a log scale, as costs are skewed."""
        factor = exp(z * self.error / self.points) if self.points else 1
        return self.points / factor, self.points * factor


class Trend(Enum):
    TOO_EARLY = auto()
    BETTER = auto()
    UNCLEAR = auto()
    WORSE = auto()


def performance_in(
    analysis: HandAnalysis, hinted: Container[int], rules: Rules, result: Result
) -> HandPerformance:
    """Summarise a hand, given the numbers of the moves for which the player saw a hint."""

    # A hint for either half of a turn excludes both. Otherwise a player who asks about every
    # discard would be judged only on their draws, which are easier.
    def is_in_hinted_turn(number: int, action: Action) -> bool:
        other_half = number + action.picks_up_a_card - action.throws_a_card
        return number in hinted or other_half in hinted

    unaided = {
        number: verdict
        for number, verdict in analysis.own_verdicts.items()
        if not is_in_hinted_turn(number, verdict.move.action)
    }
    own_points, computer_points = result.added_to((0, 0))
    return HandPerformance(
        mistakes={number: verdict for number, verdict in unaided.items() if verdict.is_mistake},
        turns=sum(verdict.move.action.throws_a_card for verdict in unaided.values()),
        is_one_hand_game=not rules.target,
        points=own_points - computer_points,
        luck=analysis.luck or 0,
    )


def rate_of(hands: Sequence[HandPerformance]) -> Rate:
    """Return what the mistakes in these hands cost in ten turns. Every hand must have a turn."""
    turns = sum(hand.turns for hand in hands)
    per_turn = sum(hand.cost for hand in hands) / turns
    # The standard error is clustered by hand, because the mistakes in one hand are correlated.
    squares = sum((hand.cost - per_turn * hand.turns) ** 2 for hand in hands)
    error = sqrt(squares * len(hands) / max(1, len(hands) - 1)) / turns
    return Rate(_TURNS_PER_RATE * per_turn, _TURNS_PER_RATE * error)


def estimate_skill(hands: Sequence[HandPerformance]) -> Estimate:
    """Return the cost of mistakes in ten turns, with a margin that is wide after few hands."""
    rate = rate_of(hands)
    # A few hands with no blunder would give too small an error. So it is at least the error of a
    # Poisson process of typical mistakes, whose total cost is the one seen plus one such mistake.
    turns = sum(hand.turns for hand in hands)
    total = sum(hand.cost for hand in hands) + _TYPICAL_MISTAKE_POINTS
    min_error = _TURNS_PER_RATE * sqrt(total * _TYPICAL_MISTAKE_POINTS) / turns
    return Estimate(rate.points, _Z_95 * max(rate.error, min_error))


def trend_in(hands: Sequence[HandPerformance]) -> Trend:
    """Compare the later half of the hands with the earlier half. The oldest must come first."""
    if len(hands) < _MIN_HANDS_FOR_TREND:
        return Trend.TOO_EARLY
    earlier, later = rate_of(hands[: len(hands) // 2]), rate_of(hands[len(hands) // 2 :])
    if abs(later.points - earlier.points) <= _Z_95 * hypot(earlier.error, later.error):
        return Trend.UNCLEAR
    return Trend.BETTER if later.points < earlier.points else Trend.WORSE


def level_rates_for(hands: Sequence[HandPerformance]) -> dict[str, Rate]:
    """Return what each computer level's own mistakes cost in ten turns, the easiest level first.

    A level's rate differs between games of one hand and longer games, so the two rates are averaged
    in proportion to the turns of each kind in `hands`.
    """
    turns = sum(hand.turns for hand in hands)
    share = sum(hand.turns for hand in hands if hand.is_one_hand_game) / turns
    level_rates = {}
    for level, rates in _measurements()["levels"].items():
        one_hand, to_100 = Rate(**rates["one_hand"]), Rate(**rates["to_100"])
        level_rates[level] = Rate(
            share * one_hand.points + (1 - share) * to_100.points,
            hypot(share * one_hand.error, (1 - share) * to_100.error),
        )
    return level_rates


def levels_near(skill: Estimate, level_rates: Mapping[str, Rate]) -> tuple[str, str]:
    """Return the levels nearest to the weak end and to the strong end of the skill's interval."""

    def nearest(points: float) -> str:
        return min(level_rates, key=lambda level: abs(level_rates[level].points - points))

    return nearest(skill.value + skill.margin), nearest(skill.value - skill.margin)


def suggested_level(
    hands: Sequence[HandPerformance], level: str, level_rates: Mapping[str, Rate]
) -> str | None:
    """Return another level to try, or None.

    That is the next harder one if the player is clearly better than `level`, or the next easier one
    if they are clearly worse than even that easier level.
    """
    if len(hands) < _MIN_HANDS_FOR_SUGGESTION or level not in level_rates:
        return None
    low, high = rate_of(hands).interval(_Z_99)
    levels = list(level_rates)
    index = levels.index(level)
    if level != levels[-1] and high < level_rates[level].interval(_Z_95)[0]:
        return levels[index + 1]
    if level != levels[0] and low > level_rates[levels[index - 1]].interval(_Z_95)[1]:
        return levels[index - 1]
    return None


def luck_in_points(features: LuckFeatures) -> float:
    weights = _measurements()["luck"]["worths"]
    return float(sum(weights[name] * value for name, value in features._asdict().items()))


def result_without_luck(hands: Sequence[HandPerformance]) -> Estimate:
    """Return the player's mean net points in a hand, less luck. It needs at least two hands."""
    results = [hand.points - hand.luck for hand in hands]
    # A few results can lie close together by chance, so assume at least the standard deviation that
    # was measured in the computer levels' own hands.
    deviation = max(stdev(results), _measurements()["luck"]["spread_left"])
    return Estimate(fmean(results), _Z_95 * deviation / sqrt(len(results)))


def mistakes_in(hands: Iterable[HandPerformance]) -> list[Verdict]:
    return [mistake for hand in hands for mistake in hand.mistakes.values()]


def decision_in(mistake: Verdict) -> Decision:
    if not mistake.move.action.throws_a_card:
        return Decision.TAKING
    involves_knock = Action.KNOCK in (mistake.move.action, mistake.best.action)
    return Decision.KNOCKING if involves_knock else Decision.DISCARDING


def cost_by_principle(mistakes: Iterable[Verdict]) -> list[tuple[Principle | None, float]]:
    """Total the mistakes' costs by principle, highest first. None is for unexplained mistakes."""
    totals = defaultdict[Principle | None, float](float)
    for mistake in mistakes:
        totals[mistake.principle] += mistake.cost
    return sorted(totals.items(), key=lambda item: -item[1])


def weakest_principle(hands: Iterable[HandPerformance]) -> Principle | None:
    costs = cost_by_principle(mistakes_in(hands))
    return next((principle for principle, _ in costs if principle), None)


@cache
def _measurements() -> dict[str, Any]:
    """Load the levels' rates and the weights of luck, which `python -m game.lab.refit` writes."""
    return dict(json.loads(files(__package__).joinpath("marks.json").read_text()))

"""What a player's own mistakes cost over many hands, beside the levels'. See docs/features.md."""

import json
from collections import defaultdict
from collections.abc import Container, Iterable, Mapping, Sequence
from enum import Enum, StrEnum, auto
from functools import cache
from importlib.resources import files
from math import exp, hypot, sqrt
from statistics import fmean, stdev
from typing import Any, NamedTuple

from game.coach.luck import Strokes
from game.engine.moves import Action, Move
from game.opponent.principles.keys import Principle

# Costs are given for this many turns, since hands differ in length and hints take turns out.
TURNS = 10

_HANDS_FOR_A_TREND, _HANDS_FOR_A_SUGGESTION = 20, 30
# These are standard errors: 95% for a trend, and 99% for advice to change level.
_CLEAR, _VERY_CLEAR = 1.96, 2.58
# A mistake costs about this many points.
_USUAL_MISTAKE = 5.0


class Decision(StrEnum):
    """The kinds of mistake. They are stored, so raise JUDGE_VERSION if one is renamed."""

    TAKING = "taking"
    DISCARDING = "discarding"
    KNOCKING = "knocking"


class OwnPlay(NamedTuple):
    """The part of a hand that a seat played with no hint."""

    numbers: set[int]
    """The moves' places in the hand, from 1, counting both sides' moves."""
    turns: int
    """A pass is judged, but is not counted as a turn."""


class Judged(NamedTuple):
    """What the mistakes cost in the turns of one hand that had no hint."""

    cost: float
    turns: int
    is_one_hand_game: bool = False
    points: int = 0
    """What the player scored in the hand, less what the computer did."""
    luck: float = 0
    """The part of those points that the fall of the cards accounts for."""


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


def own_play(moves: Iterable[Move], moves_first: bool, hinted: Container[int]) -> OwnPlay:
    """A hint takes its whole turn out, or easy draws would stand in for hinted discards."""
    numbers, turns, turn, is_own = set(), 0, [], moves_first
    for number, move in enumerate(moves, start=1):
        turn.append(number)
        if move.action.picks_up_a_card:
            continue
        if is_own and not any(each in hinted for each in turn):
            numbers |= set(turn)
            turns += move.action.throws_a_card
        turn, is_own = [], not is_own
    return OwnPlay(numbers, turns)


def rate_of(hands: Sequence[Judged]) -> Rate:
    """Each hand must have a turn. The error is by hands, as one hand's mistakes go together."""
    turns = sum(hand.turns for hand in hands)
    a_turn = sum(hand.cost for hand in hands) / turns
    squares = sum((hand.cost - a_turn * hand.turns) ** 2 for hand in hands)
    error = sqrt(squares * len(hands) / max(1, len(hands) - 1)) / turns
    return Rate(TURNS * a_turn, TURNS * error)


def decision_between(played: Move, best: Move) -> Decision:
    if not played.action.throws_a_card:
        return Decision.TAKING
    is_a_knock = Action.KNOCK in (played.action, best.action)
    return Decision.KNOCKING if is_a_knock else Decision.DISCARDING


def skill_in(hands: Sequence[Judged]) -> Estimate:
    """The rate, with a margin that a few hands with no blunder cannot make too narrow."""
    rate, turns = rate_of(hands), sum(hand.turns for hand in hands)
    # This is the error if mistakes of the usual size came at random, with one more than were seen.
    total = sum(hand.cost for hand in hands) + _USUAL_MISTAKE
    least = TURNS * sqrt(total * _USUAL_MISTAKE) / turns
    return Estimate(rate.points, _CLEAR * max(rate.error, least))


def levels_near(skill: Estimate, marks: Mapping[str, Rate]) -> tuple[str, str, str]:
    """The nearest level to the figure, then to the weak and the strong end of its interval."""

    def nearest(points: float) -> str:
        return min(marks, key=lambda level: abs(marks[level].points - points))

    return nearest(skill.value), nearest(sum(skill)), nearest(skill.value - skill.margin)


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


def cost_by_principle(
    mistakes: Iterable[tuple[Principle | None, float]],
) -> list[tuple[Principle | None, float]]:
    """The costliest first. None stands for the mistakes that no principle explains."""
    totals = defaultdict[Principle | None, float](float)
    for principle, cost in mistakes:
        totals[principle] += cost
    return sorted(totals.items(), key=lambda each: -each[1])

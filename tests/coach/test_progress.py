"""The cost of a player's own mistakes over many hands."""

import json
from math import sqrt

import pytest

from game.coach.progress import (
    Decision,
    Estimate,
    HandPerformance,
    Rate,
    Trend,
    decision_in,
    estimate_skill,
    level_rates_for,
    levels_near,
    performance_in,
    rate_of,
    result_without_luck,
    suggested_level,
    trend_in,
)
from game.coach.verdicts import JUDGE_VERSION, HandAnalysis, Verdict
from game.engine import Rules
from game.engine.moves import Seat, parse_move
from game.engine.result import Result
from game.engine.scoring import Outcome
from game.opponent.levels import LEVELS
from tests.helpers import ROOT

LEVEL_RATES = {
    "gentle": Rate(30, 1),
    "steady": Rate(15, 1),
    "sharp": Rate(5, 0.5),
    "expert": Rate(0, 0),
}
MEASURED = json.loads((ROOT / "game/coach/marks.json").read_text())
MOVES = "pass, pass, draw, discard 2C, take, discard 3C, draw, knock 4C"


def verdict(cost, move="draw", best="take", seat=Seat.SOUTH, principle=None):
    return Verdict(seat, parse_move(move), parse_move(best), cost, 40, 50, True, 0, principle)


def hands(count, *costs):
    """Return `count` ten-turn hands, each with one judged move. Its cost cycles through `costs`."""
    return [
        HandPerformance({1: verdict(costs[number % len(costs)])}, 10) for number in range(count)
    ]


@pytest.mark.parametrize(
    ("moves_first", "hinted", "numbers", "turns"),
    [
        (True, [], {1, 3, 4, 7, 8}, 2),
        (False, [], {2, 5, 6}, 1),
        (True, [3], {1, 7, 8}, 1),
        (True, [1, 4, 8], set(), 0),
    ],
)
def test_a_hint_takes_its_whole_turn_out(moves_first, hinted, numbers, turns):
    seats = [Seat(int(each) ^ (not moves_first)) for each in "01001100"]
    moves = enumerate(zip(MOVES.split(", "), seats, strict=True), start=1)
    analysis = HandAnalysis({number: verdict(5, move, seat=seat) for number, (move, seat) in moves})
    performance = performance_in(analysis, hinted, Rules(), Result(Outcome.DEAD, None, 0))
    assert (set(performance.mistakes), performance.turns) == (numbers, turns)


def test_the_rate_is_by_turns_and_its_error_by_hands():
    assert rate_of([HandPerformance({1: verdict(2)}, 1), HandPerformance({1: verdict(18)}, 9)]) == (
        20,
        0,
    )
    assert rate_of(hands(4, 0, 0, 0, 8)) == (2, 2)


@pytest.mark.parametrize(
    ("record", "trend"),
    [
        (hands(10, 30) + hands(9, 0), Trend.TOO_EARLY),
        (hands(10, 20, 40) + hands(10, 5, 15), Trend.BETTER),
        (hands(10, 5, 15) + hands(10, 20, 40), Trend.WORSE),
        (hands(10, 0, 60) + hands(10, 0, 40), Trend.UNCLEAR),
        (hands(20, 0), Trend.UNCLEAR),
    ],
)
def test_a_trend_must_stand_out_from_the_noise(record, trend):
    assert trend_in(record) is trend


@pytest.mark.parametrize(
    ("record", "level", "suggested"),
    [
        (hands(30, 6, 10), "steady", "sharp"),
        (hands(29, 6, 10), "steady", None),
        (hands(30, 0, 0, 0, 0, 40), "steady", None),
        (hands(30, 6, 10), "sharp", None),
        (hands(30, 20, 24), "sharp", "steady"),
        (hands(30, 20, 24), "steady", None),
        (hands(30, 90), "gentle", None),
        (hands(30, 0), "expert", None),
        (hands(30, 0), "damaged", None),
    ],
)
def test_another_level_is_suggested_only_when_the_interval_is_clear(record, level, suggested):
    assert suggested_level(record, level, LEVEL_RATES) == suggested


def test_the_levels_rates_are_up_to_date_and_follow_the_players_mix_of_games():
    assert MEASURED["judge_version"] == JUDGE_VERSION
    rates = level_rates_for([HandPerformance({}, 3, is_one_hand_game=True), HandPerformance({}, 1)])
    assert list(rates) == list(LEVELS) == sorted(rates, key=rates.get, reverse=True)
    one_hand, to_100 = (each["points"] for each in MEASURED["levels"]["gentle"].values())
    assert rates["gentle"].points == pytest.approx((3 * one_hand + to_100) / 4)


@pytest.mark.parametrize(
    ("played", "best", "decision"),
    [
        ("pass", "take", Decision.TAKING),
        ("discard 2C", "discard 3C", Decision.DISCARDING),
        ("discard 2C", "knock 2C", Decision.KNOCKING),
        ("knock 2C", "discard 3C", Decision.KNOCKING),
    ],
)
def test_a_mistake_is_in_taking_discarding_or_knocking(played, best, decision):
    assert decision_in(verdict(5, played, best)) is decision


def test_a_few_hands_that_agree_still_leave_a_wide_margin():
    few, many = estimate_skill(hands(2, 0)), estimate_skill(hands(100, 0))
    assert levels_near(few, LEVEL_RATES) == ("sharp", "expert")
    assert levels_near(many, LEVEL_RATES) == ("expert", "expert")
    assert levels_near(Estimate(16, 8), LEVEL_RATES) == ("gentle", "sharp")
    value, margin = result_without_luck([HandPerformance({}, 1, points=30, luck=20)] * 2)
    deviation = MEASURED["luck"]["spread_left"]
    assert (value, margin) == (10, pytest.approx(1.96 * deviation / sqrt(2)))

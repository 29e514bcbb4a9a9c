"""Checks every sentence and table cell in a comparison of two moves by brute force."""

from dataclasses import replace
from random import Random

import pytest
from hypothesis import given

from game.coach.advice import Advice
from game.coach.lessons import PRINCIPLE_LESSONS
from game.coach.reasons import Case, Why
from game.engine.moves import Seat
from game.engine.notation.short_form import read_short
from game.engine.state import deal
from game.lab.playing import shuffled_deck, states_of
from game.web.advice.hints import Hint
from tests.coach.situations import comparisons_in, judged_hand
from tests.generators import rngs, seeded, taking_player
from tests.helpers import decisions_in
from tests.web.advice.claims import falsehoods_in


@seeded(8)
@given(rngs)
def test_hints_why_nots_and_reviews_are_true_under_any_rules(rng):
    for played in judged_hand(rng)[-6:]:
        for comparison in comparisons_in(played, rng):
            assert falsehoods_in(comparison) == []


def test_the_last_turns_are_true_of_every_move():
    hands = (judged_hand(Random(seed)) for seed in range(100))
    last = (hand[-1].advice for hand in hands if hand[-1].advice.position.public.stock_count <= 3)
    for advice in (next(last) for _ in range(4)):
        for move in advice.ranked:
            assert falsehoods_in(advice.explain(move)) == []


def test_no_draw_is_promised_after_the_last_take_that_the_rules_allow():
    rng = Random(0)
    states = states_of(deal(shuffled_deck(rng), Seat.SOUTH), *[taking_player(rng)] * 2)
    for position, _ in decisions_in(states)[-2:]:
        advice = Advice(position)
        assert falsehoods_in(advice.compare(*advice.ranked[:2])) == []


@pytest.mark.parametrize("principle", PRINCIPLE_LESSONS)
def test_a_lesson_is_true_of_its_answer_and_of_the_likeliest_slips(principle):
    for exercise in PRINCIPLE_LESSONS[principle]:
        advice = Advice(exercise.position)
        for each in (advice.hint_about(principle), *map(advice.explain, advice.ranked[1:3])):
            assert falsehoods_in(each) == []


@pytest.mark.parametrize(
    "why", [Why.SAFE, Why.IN_A_MELD, Why.LAST_TURN, Why.GIN, Why.DEAD_COMBINATION]
)
def test_a_wrong_reason_is_noticed(why):
    advice = Advice(read_short("JCJDJSAD2C2H3D4S6C9DQH-8Spp"))
    true = advice.compare(*advice.ranked[:2])
    wrong = replace(true, case=Case(why))
    assert falsehoods_in(true) == []
    assert falsehoods_in(wrong) == [Hint(wrong).reason]

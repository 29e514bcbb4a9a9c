"""The collection of puzzles. After a change to the coach, game.lab.refit renews it."""

from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from game.coach import themed
from game.coach.advice import Advice, advise_all
from game.coach.themed import Theme, new_position, theme_of, with_other_suits
from game.engine.melds import deadwood
from game.engine.notation.json_line import read_position, write_position
from game.engine.notation.short_form import read_short
from game.engine.rules import Rules
from game.opponent import steady
from game.opponent.principles.keys import Principle
from tests import positions


@pytest.mark.parametrize("theme", Theme)
def test_a_puzzle_has_one_clear_answer_that_a_sound_player_often_misses(theme):
    found = [Advice(new_position(theme, Random(seed))) for seed in range(12)]
    assert {theme_of(each.position) for each in found} == {theme}
    assert all(map(themed.is_clear, found))
    assert {each.best.action for each in found} == set(themed.ANSWERS[theme])
    assert sum(each.is_mistake(steady.choose_move(each.position)) for each in found) >= 4


@pytest.mark.parametrize("principle", Principle)
def test_a_ten_is_on_its_principle_but_for_two_that_go_the_other_way(principle):
    ten = themed.ten_on(principle, Random(1))
    own = [each for each in ten if each.principle is principle]
    assert (len(set(ten)), len(own)) == (10, 8 if principle in themed.EXCEPTIONS else 10)
    for advice in advise_all([each.position for each in own]):
        assert advice.teaching(principle).principle is principle
    for other in set(ten) - set(own):
        alike = (e for e in themed.collection() if e[:2] == (principle, other.theme))
        assert other.answer not in {each.answer for each in alike}


def test_a_mixed_ten_has_every_principle():
    assert Counter(each.principle for each in themed.ten_on(None, Random(1))) == Counter(Principle)


@pytest.mark.parametrize("spades_double", [False, True])
def test_other_suits_make_a_possible_position_with_the_same_deadwood(spades_double):
    setup = replace(positions.DRAW.plus("take"), rules=Rules(spades_double=spades_double))
    before = setup.state.position(setup.state.public.to_move)
    for seed in range(20):
        after = with_other_suits(before, Random(seed))
        assert read_position(write_position(after)) == after
        assert deadwood(after.held) == deadwood(before.held)
        assert after.public.multiplier == before.public.multiplier
        assert (after.public.upcard == before.public.upcard) == spades_double
        assert after.new_card != before.new_card


def test_a_position_with_only_one_move_has_no_theme():
    assert theme_of(read_short("ACTCJCQCAD4D7D4S5S6S-6Hpp")) is None

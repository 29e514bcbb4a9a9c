"""The shipped move puzzles. After changing the coach, regenerate them with game.lab.refit."""

from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from game.coach import move_puzzles
from game.coach.advice import Advice, advise_all
from game.coach.move_puzzles import Theme, random_puzzle_position, theme_of, with_other_suits
from game.engine.melds import deadwood
from game.engine.notation.json_line import read_position, write_position
from game.engine.notation.short_form import read_short
from game.engine.rules import Rules
from game.lab.rivals import RIVALS
from game.opponent import steady
from game.opponent.principles.names import Principle
from tests import positions


@pytest.mark.parametrize("theme", Theme)
def test_a_puzzle_has_one_clear_answer_that_a_sound_player_often_misses(theme):
    found = [Advice(random_puzzle_position(theme, Random(seed))) for seed in range(12)]
    assert {theme_of(each.position) for each in found} == {theme}
    assert all(map(move_puzzles.has_one_clear_answer, found))
    assert {each.best.action for each in found} == set(move_puzzles.ANSWERS[theme])
    assert sum(each.is_mistake(steady.choose_move(each.position)) for each in found) >= 4


@pytest.mark.parametrize("principle", Principle)
def test_a_ten_is_on_its_principle_but_for_two_that_go_the_other_way(principle):
    ten = move_puzzles.set_of_ten(principle, 1, grade=3)
    own = [each for each in ten if each.principle is principle]
    assert (len(set(ten)), len(own)) == (10, 8 if principle in move_puzzles.EXCEPTIONS else 10)
    for advice in advise_all([each.position for each in own]):
        assert advice.hint_about(principle).principle is principle
    for other in set(ten) - set(own):
        alike = (e for e in move_puzzles.collection() if e[:2] == (principle, other.theme))
        assert other.answer not in {each.answer for each in alike}


@pytest.mark.parametrize("principle", [None, *Principle])
def test_each_place_keeps_its_principle_and_no_puzzle_comes_twice_as_the_grade_changes(principle):
    tens = [
        move_puzzles.set_of_ten(principle, 7, grade) for grade in range(move_puzzles.GRADE_COUNT)
    ]
    assert len({tuple(each.principle for each in ten) for ten in tens}) == 1
    assert len({each for ten in tens for each in ten}) == 10 * move_puzzles.GRADE_COUNT


def test_every_principle_has_150_puzzles():
    counts = Counter(each.principle for each in move_puzzles.collection())
    assert min(counts[each] for each in Principle) >= 150


def test_players_who_had_no_say_in_the_grades_miss_more_of_the_hardest_than_of_the_easiest():
    def missed(grade):
        puzzles = [
            each.position
            for seed in range(6)
            for each in move_puzzles.set_of_ten(None, seed, grade)
        ]
        players = RIVALS["cautious"], RIVALS["eager"]
        return sum(a.is_mistake(each(a.position)) for a in advise_all(puzzles) for each in players)

    assert missed(move_puzzles.GRADE_COUNT - 1) > 1.5 * missed(0)


def test_a_mixed_ten_has_every_principle():
    assert Counter(each.principle for each in move_puzzles.set_of_ten(None, 1, 0)) == Counter(
        Principle
    )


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

from random import Random

import pytest

from game.coach.advice import Advice
from game.coach.study import Theme
from game.coach.themed import new_position, theme_of
from game.engine.notation.short_form import read_short, write_short

ANSWERS = {
    Theme.TAKE_OR_DRAW: {"take", "draw"},
    Theme.WHICH_DISCARD: {"discard"},
    Theme.KNOCK_OR_WAIT: {"knock", "discard"},
}


@pytest.mark.parametrize("theme", Theme)
def test_a_puzzle_has_one_clearly_best_answer_that_a_principle_explains(theme):
    texts, answers = {write_short(new_position(theme, Random(seed))) for seed in range(6)}, set()
    assert len(texts) == 6
    for position in map(read_short, texts):
        advice = Advice(position)
        assert theme_of(position) is theme
        assert advice.hint().principle
        assert all(advice.is_mistake(move) for move in advice.ranked[1:])
        answers.add(advice.best.action)
    assert answers == ANSWERS[theme]


def test_a_position_with_only_one_move_has_no_theme():
    assert theme_of(read_short("ACTCJCQCAD4D7D4S5S6S-6Hpp")) is None

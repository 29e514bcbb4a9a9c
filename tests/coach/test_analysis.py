"""Advice on a position that is entered without the order in which its cards were played."""

from statistics import fmean

import pytest

from game.coach.advice import Advice
from game.coach.analysis import advice_on_sketch
from game.engine.cards import parse_card, parse_cards
from game.engine.moves import DRAW
from game.engine.notation.sketch import Sketch, complete_sketch


def test_the_chances_are_the_mean_over_the_orders_that_fit():
    sketch = Sketch(
        hand=parse_cards("5C 6C 7C 2D 9D TD JD 4H 8H AS"),
        top=parse_card("KH"),
        gone=parse_cards("JC QD 9H KS 3C 5S"),
        taken=parse_cards("8S"),
    )
    averaged = advice_on_sketch(complete_sketch(sketch), "steady")
    each = [Advice(order, "steady").appraisals[DRAW].win_chance for order in averaged.orders]
    assert averaged.appraisals[DRAW].win_chance == pytest.approx(fmean(each), abs=1e-4)
    assert max(each) - min(each) > 0.01

"""Splitting the points by which one discard beats another into safety, draws and deadwood."""

import pytest

from game.coach.advice import Advice
from game.coach.lessons import EXAMPLES
from game.coach.reasons import split_gap
from game.engine.moves import parse_move


@pytest.mark.parametrize(
    ("principle", "worse", "largest_part"),
    [
        ("dont-feed", "discard KH", "safety"),
        ("keep-live-cards", "discard JH", "draws"),
        ("shed-high-cards", "discard 5D", "deadwood"),
    ],
)
def test_the_largest_part_is_the_one_that_the_example_is_about(principle, worse, largest_part):
    advice = Advice(EXAMPLES[principle].position)
    better, other = advice.facts(advice.best), advice.facts(parse_move(worse))
    parts = split_gap(better, other, advice.discard_gaps)._asdict()
    assert max(parts, key=parts.get) == largest_part
    assert sum(parts.values()) == pytest.approx(other.appraisal.cost)

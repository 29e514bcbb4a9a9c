from itertools import combinations
from random import Random

import pytest

from game.engine import deadwood, parse_cards
from game.engine.cards import ALL_CARDS, Cards
from game.engine.melds import arrange, completions, solve
from tests.engine import brute_force
from tests.engine.brute_force import words
from tests.helpers import cases, meld_heavy_hand, random_hand


def test_every_scored_hand():
    hands = cases("deadwood")
    assert len(hands) == 500
    assert [case for case in hands if deadwood(parse_cards(case["hand"])) != case["deadwood"]] == []


@pytest.mark.parametrize(
    ("hand", "points"),
    [("QD KD AD", 21), ("KD AD 2D", 13), ("AD 2D 3D", 0), ("QC KC AD", 21), ("KC AD 2D", 13)],
)
def test_an_ace_connects_only_to_the_two_of_its_suit(hand, points):
    assert deadwood(parse_cards(hand)) == arrange(parse_cards(hand)).deadwood == points


def test_no_card_serves_two_melds():
    assert deadwood(parse_cards("7H 8H 9H 7C 7D")) == 14


def test_four_of_a_kind_can_spare_a_card_for_a_run():
    assert deadwood(parse_cards("7H 8H 9H 7C 7D 7S")) == 0


def test_more_than_eleven_cards_are_refused():
    with pytest.raises(ValueError, match="at most 11 cards, and this one has 52"):
        deadwood(ALL_CARDS)


@pytest.mark.parametrize("make_hand", [random_hand, meld_heavy_hand])
@pytest.mark.parametrize("size", [10, 11])
def test_the_solver_agrees_with_brute_force(make_hand, size):
    rng = Random(size)
    for _ in range(150):
        hand = make_hand(rng, size)
        shown = arrange(hand)
        assert deadwood(hand) == shown.deadwood == brute_force.deadwood(words(hand)), hand
        assert frozenset(map(words, shown.melds)) in brute_force.laid_down(words(hand)), hand


def test_completions_agree_with_brute_force():
    rng = Random(1)
    for _ in range(60):
        hand = random_hand(rng, 6)
        assert words(completions(hand)) == {
            card
            for card in brute_force.DECK - words(hand)
            if any(brute_force.is_meld({card, *pair}) for pair in combinations(words(hand), 2))
        }


def test_the_loose_cards_that_the_solver_names_are_the_deadwood():
    rng = Random(2)
    for _ in range(300):
        held = meld_heavy_hand(rng, 11)
        points, loose = solve(held.mask)
        assert points == deadwood(held) == Cards(loose).points
        assert not deadwood(held - Cards(loose))

"""The wording of the coach's facts, and the way that cards are grouped for study."""

from dataclasses import fields
from itertools import product
from typing import get_args

import pytest

from game.coach.advice import Explanation, facts
from game.engine import parse_cards
from game.engine.cards import Card, Cards, parse_card
from game.engine.moves import Seat, parse_move
from game.opponent.principles.keys import Principle
from game.web.advice.combinations import in_combinations
from game.web.advice.hints import tell
from game.web.advice.reasons import reason_for
from tests import positions

SAMPLES = {
    int: (0, 1, 4),
    float: (0.0, 0.5),
    bool: (False, True),
    Card: (parse_card("2C"),),
    Cards: (Cards(), parse_cards("8H"), parse_cards("8H 8S")),
}


def explanation(fact, principle=None, cost=5):
    position = positions.NO_MELDS.state.position(Seat.SOUTH)
    moves = parse_move("discard KH"), parse_move("discard 9H")
    return Explanation(position, *moves, principle, (fact,), cost)


@pytest.mark.parametrize("kind", get_args(facts.Fact))
def test_every_fact_has_a_sentence_whatever_its_values(kind):
    for values in product(*(SAMPLES[field.type] for field in fields(kind))):
        assert reason_for(explanation(kind(*values))).endswith(".")


def test_a_hint_is_the_move_the_reason_and_a_rule():
    told = tell(explanation(facts.Feeds(parse_cards("8H")), Principle.DONT_FEED))
    assert (told.instruction, told.reason, told.rule) == (
        "Discard the king of hearts rather than the 9 of hearts.",
        "The computer took the 8 of hearts, so it may well want the 9.",
        "Don't feed what they collect.",
    )
    assert told.marks == {parse_card("9H"): "keep", parse_card("8H"): "taken"}


def test_a_rank_alone_is_not_used_when_two_cards_share_it():
    assert reason_for(explanation(facts.Feeds(parse_cards("9S")))).endswith("the 9 of hearts.")


def test_a_close_call_says_so():
    fact = facts.Feeds(parse_cards("8H"))
    assert tell(explanation(fact, cost=1)).reason.endswith("It is a close call.")
    assert tell(explanation(fact), parse_move("discard QD")).reason.endswith(
        "Throwing the queen of diamonds is about as good."
    )


def test_gin_is_never_called_close():
    assert "close" not in tell(explanation(facts.Gin(25, is_big=False), cost=0)).reason


def groups(hand, first=""):
    side = in_combinations(parse_cards(hand), parse_cards(first))
    return [" ".join(map(str, group.cards)) for group in side.groups]


def test_cards_that_wait_for_one_meld_lie_together():
    assert groups("JC JD JS AD 2C 2H 3D 6C 7H 7S 8C") == [
        "JC JD JS",
        "AD 3D",
        "2C 2H",
        "6C 8C",
        "7H 7S",
    ]


def test_a_chain_too_long_for_a_row_keeps_the_reasons_cards_together():
    hand = "3C 4C 4D 5D 5H 6H 6S 7S KD QC"
    assert groups(hand)[:2] == ["3C 4C 4D 5D 5H", "6H 6S 7S"]
    assert groups(hand, first="5H 6H")[:2] == ["3C 4C 4D", "5D 5H 6H 6S 7S"]

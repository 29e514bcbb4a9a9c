import json
from random import Random

import pytest

from game.engine import Rules, parse_cards
from game.engine.moves import DRAW, TAKE, Seat
from game.engine.notation.json_line import read_position, write_position
from game.engine.position import legal_moves
from game.engine.refusals import IllegalMoveError
from game.engine.rules import NEED_AN_UPCARD
from game.engine.state import deal
from game.lab.playing import shuffled_deck
from game.opponent.levels import LEVELS
from tests.helpers import after, play_out, stacked_deck

RULES = Rules(eleven_card_deal=True)
FIRST, SECOND = "3C 4C 5C 8D 8H 8S JH QH KH 7S", "AC AD 2H 4D 6S 6D 9C TS QC 2S"
DEALT = deal(stacked_deck(FIRST, SECOND, "KD 5S"), Seat.NORTH, RULES)


def test_the_non_dealer_gets_the_card_that_would_be_turned_up():
    assert DEALT.held == (parse_cards(f"{FIRST} KD"), parse_cards(SECOND))
    assert (DEALT.public.upcard, DEALT.public.pile, DEALT.public.stock_count) == (None, (), 31)


@pytest.mark.parametrize("move", ["pass", "take", "draw"])
def test_the_non_dealer_begins_by_discarding(move):
    with pytest.raises(IllegalMoveError, match="discard one"):
        after(DEALT, move)


def test_the_dealer_then_has_an_ordinary_turn():
    assert legal_moves(after(DEALT, "discard KD").position(Seat.NORTH)) == [TAKE, DRAW]


def test_the_first_discard_may_be_a_knock():
    assert after(DEALT, "knock KD").showdown().result.winner is Seat.SOUTH


@pytest.mark.parametrize("rule", NEED_AN_UPCARD)
def test_it_is_refused_with_a_rule_that_needs_an_upcard(rule):
    with pytest.raises(ValueError, match=f"{rule} needs an upcard"):
        Rules(eleven_card_deal=True, **{rule: True})


def test_a_request_omits_the_upcard_under_this_rule_and_no_other():
    request = json.loads(write_position(DEALT.position(Seat.SOUTH)))
    assert "upcard" not in request
    assert read_position(json.dumps(request | {"drawn": "KD"})) == DEALT.position(Seat.SOUTH)
    with pytest.raises(ValueError, match='"upcard" must be text'):
        read_position(json.dumps(request | {"rules": "standard"}))
    with pytest.raises(ValueError, match='has no "upcard"'):
        read_position(json.dumps(request | {"upcard": "2D"}))


@pytest.mark.parametrize("level", LEVELS)
def test_every_level_plays_it_from_both_seats(level):
    for seed in range(3):
        dealt = deal(shuffled_deck(Random(seed)), Seat.NORTH, RULES)
        end = play_out(dealt, LEVELS[level], LEVELS[level])
        first = end.public.history[0]
        assert (first.seat, first.action.throws_a_card) == (Seat.SOUTH, True)
        assert [len(cards) for cards in end.showdown().held] == [10, 10]

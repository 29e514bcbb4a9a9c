from dataclasses import replace

import pytest

from game.engine.cards import parse_card
from game.engine.moves import PASS, TAKE, Action, Move, Seat
from game.engine.notation.json_line import read_position, write_position
from game.engine.position import legal_moves, objection
from game.engine.public import Phase
from game.engine.refusals import Reason
from game.engine.rules import Rules
from game.engine.scoring import Outcome
from game.engine.state import play
from game.opponent.levels import LEVELS
from tests.helpers import after
from tests.positions import LAST_DRAW, SCATTERED, Setup, down_to_the_last_draw

FIFTIETH = Rules(fiftieth_card=True)
# The visitor's last discard is the ten of hearts, which would give the computer gin.
WAITING = down_to_the_last_draw(
    Setup(SCATTERED.replace("5H", "TH"), "3C 4C 5C 8D 8H 8S JH QH KH TD", rules=FIFTIETH)
).plus("draw, discard TH")


def test_without_the_rule_the_last_discard_ends_the_hand():
    assert replace(WAITING, rules=Rules()).state.public.phase is Phase.OVER


def test_the_last_discard_may_be_taken_to_knock():
    assert legal_moves(WAITING.state.position(Seat.NORTH)) == [PASS, TAKE]
    assert after(WAITING.state, "take, knock TD").showdown().result.outcome is Outcome.GIN


def test_whoever_takes_it_must_knock():
    position = after(WAITING.state, "take").position(Seat.NORTH)
    refusal = objection(position, Move(Action.DISCARD, parse_card("TD")))
    assert refusal.reason is Reason.FIFTIETH_MUST_KNOCK


def test_a_pass_leaves_the_hand_dead():
    assert after(WAITING.state, "pass").showdown().result.outcome is Outcome.DEAD


def test_a_card_that_allows_no_knock_cannot_be_taken():
    state = replace(LAST_DRAW, rules=FIFTIETH).plus("draw, discard TD").state
    assert legal_moves(state.position(Seat.NORTH)) == [PASS]


@pytest.mark.parametrize("level", LEVELS)
def test_every_level_takes_it_for_gin(level):
    state = WAITING.state
    while not state.showdown():
        state = play(state, LEVELS[level](state.position(Seat.NORTH)))
    assert state.showdown().result.outcome is Outcome.GIN


def test_the_notation_holds_a_position_in_which_it_was_taken():
    position = after(WAITING.state, "take").position(Seat.NORTH)
    assert legal_moves(read_position(write_position(position))) == legal_moves(position)


def test_the_notation_refuses_a_take_that_allows_no_knock():
    position = after(WAITING.state, "take").position(Seat.NORTH)
    strict = replace(position.public, rules=Rules(fiftieth_card=True, knock_limit=0))
    held = position.held - parse_card("3C") | min(position.unseen)
    with pytest.raises(ValueError, match="allows no knock"):
        read_position(write_position(replace(position, public=strict, held=held)))

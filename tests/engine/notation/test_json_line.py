"""Moves, rules and positions are unchanged by being written as text and parsed again."""

import json

from hypothesis import given

from game.engine.moves import Seat, parse_move
from game.engine.notation.json_line import read_position, write_position
from game.engine.rules import departures_of, read_rules
from game.engine.state import deal
from tests import generators
from tests.generators import decisions_of, seeded
from tests.helpers import after


@seeded(50)
@given(generators.moves)
def test_a_move_reads_back(move):
    assert parse_move(str(move)) == move


@seeded(50)
@given(generators.rule_sets)
def test_rules_read_back(rules):
    assert read_rules(json.loads(json.dumps(departures_of(rules)))) == rules


@seeded(60)
@given(generators.played_hands())
def test_stored_moves_replay_to_the_same_state(hand):
    deck, states = hand
    public = states[-1].public
    text = ", ".join(str(step.move) for step in public.history)
    assert after(deal(deck, public.dealer, public.rules, public.score), text) == states[-1]


@seeded(100)
@given(generators.played_hands())
def test_a_position_reads_back(hand):
    positions = decisions_of(hand[1], Seat.SOUTH)
    for position in positions[:3] + positions[-3:]:
        assert read_position(write_position(position)) == position

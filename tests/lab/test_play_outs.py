import numpy as np
import pytest

from game.engine.cards import parse_cards
from game.engine.moves import Seat
from game.engine.position import legal_moves
from game.lab import play_outs
from game.lab.people import People
from game.opponent.batch.observations import observe
from tests import positions


def test_a_hand_that_could_have_knocked_goes_only_to_people_who_sometimes_wait():
    seat = observe(positions.LAST_DRAW.state.position(Seat.SOUTH))
    people = People(50, np.random.default_rng(1))

    def holders(hand):
        return play_outs._who_could_hold(parse_cards(hand), seat, people)

    assert len(holders("2C 4D 6H 8S TC QD KH 3S 9H JC")) == 50
    assert set(holders("2C 3C 4C 8D 8H 8S JH QH KH 5S")) == set(
        np.flatnonzero(~people.always_knock)
    )
    assert set(people.always_knock) == {True, False}


def test_play_outs_that_all_agree_still_have_a_margin():
    position = positions.MAY_KNOCK.state.position(Seat.SOUTH)
    all_won = np.tile(np.array([12, 1], np.float32), (30, 2, 1))
    first, second = play_outs.summarise(position, legal_moves(position)[:2], "steady", all_won)
    assert first.win == pytest.approx((100, 10))
    assert (first.points, first.cost, second.cost) == ((12, 4), (0, 0), (0, 4))

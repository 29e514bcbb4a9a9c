from dataclasses import replace
from math import inf
from random import Random

import pytest

from game.coach.advice import Advice, advise_all
from game.coach.costs import LEAST_MISTAKE
from game.coach.effort import Allowance
from game.coach.review import Played, judged, mistakes_in, total_cost
from game.coach.verdicts import HandAnalysis
from game.engine.moves import Seat, parse_move
from game.engine.position import legal_moves
from game.engine.rules import Rules
from game.engine.state import deal
from game.lab.playing import decisions_in, shuffled_deck, states_of
from game.opponent.levels import LEVELS
from tests import positions
from tests.helpers import any_deal, random_player


def mistakes(setup, move):
    found = mistakes_in([(setup.state.position(Seat.SOUTH), parse_move(move))], "steady")
    return [(each.number, str(each.move), each.cost) for each in found]


@pytest.mark.parametrize("target", [0, 100])
@pytest.mark.parametrize(
    ("setup", "move"),
    [(positions.MAY_KNOCK, "discard 8D"), (positions.MAY_GIN, "discard 3C")],
    ids=["breaking a set", "giving up gin"],
)
def test_a_blunder_is_a_mistake(setup, move, target):
    [mistake] = mistakes(replace(setup, target=target), move)
    assert mistake[:2] == (4, move)


def test_a_near_equal_throw_is_not_called_a_mistake():
    setup = positions.Setup(
        "2C 3C 4D 5D 7H 7S 2S 3S AH KC", positions.SCATTERED.replace("KD", "TD"), "9H QD"
    )
    setup = setup.plus("pass, pass, draw", target=100)
    assert str(Advice(setup.state.position(Seat.SOUTH)).best) in ("discard KC", "discard QD")
    assert mistakes(setup, "discard KC") == mistakes(setup, "discard QD") == []


def test_the_cards_that_could_not_be_seen_change_no_verdict():
    other_world = replace(positions.MAY_KNOCK, computer="AC AD AH 2C 2D 2H 4S 5S 6S 7S")
    assert mistakes(other_world, "discard 8D") == mistakes(positions.MAY_KNOCK, "discard 8D")


def test_every_legal_move_has_a_cost_under_any_rules():
    rng = Random(2)
    views = [each.state.position(Seat.SOUTH) for each in positions.RARE_CHOICES]
    for _ in range(4):
        states = states_of(any_deal(rng, True), LEVELS["steady"], LEVELS["steady"])
        views += [position for position, _ in decisions_in(states)][-3:]
    for position in views:
        advice = Advice(position)
        costs = {move: advice.cost(move) for move in legal_moves(position)}
        assert costs[advice.best] == 0
        assert all(0 <= cost < 1000 for cost in costs.values())


def test_the_cost_of_a_hand_is_that_of_its_mistakes():
    rng = Random(3)
    found = mistakes_in(
        decisions_in(states_of(any_deal(rng), random_player(rng), random_player(rng))), None
    )
    costs = sorted((mistake.cost for mistake in found), reverse=True)
    assert total_cost(found) == pytest.approx(sum(costs))
    assert costs[-1] >= LEAST_MISTAKE


def test_a_batch_gives_each_position_its_own_advice():
    states = states_of(any_deal(Random(4)), LEVELS["gentle"], LEVELS["steady"])
    views = [position for position, _ in decisions_in(states)]
    for together, position in zip(advise_all(views, "gentle"), views, strict=True):
        alone = Advice(position, "gentle")
        for move in legal_moves(position):
            assert together.cost(move) == pytest.approx(alone.cost(move), abs=0.01)


def test_a_sound_player_earns_no_praise():
    rng = Random(5)
    for _ in range(5):
        states = states_of(any_deal(rng), LEVELS["steady"], LEVELS["steady"])
        assert not any(each.earns_praise for each in judged(decisions_in(states), "steady"))


@pytest.mark.parametrize("effort", [1, 25, inf])
def test_an_analysis_made_in_parts_has_the_mistakes_that_whole_advice_finds(effort):
    rng = Random(3)
    first = deal(shuffled_deck(rng), Seat.NORTH, Rules(target=100))
    states = list(states_of(first, random_player(rng), LEVELS["steady"]))
    hand = [(state.position(Seat.SOUTH), state.position(Seat.NORTH)) for state in states]
    analysis, parts = HandAnalysis(), 0
    while not analysis.seats_judged:
        analysis.judge(hand, Seat.SOUTH, "steady", Allowance(effort))
        parts += 1
    played = [Played(Advice(position, "steady"), move) for position, move in decisions_in(states)]
    expected = {each.number: each for each in played if each.is_mistake}
    assert len(expected) > 3
    assert (parts > 1) == (effort < inf)
    assert list(analysis.own_mistakes) == list(expected)
    for found, each in zip(analysis.own_mistakes.values(), expected.values(), strict=True):
        assert found.cost == pytest.approx(each.cost, abs=0.01)
        assert found.principle == each.comparison.principle

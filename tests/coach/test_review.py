from dataclasses import replace
from random import Random

import pytest

from game.coach.advice import Advice, advise_all
from game.coach.costs import LEAST_MISTAKE
from game.coach.review import (
    judged,
    judged_together,
    mistakes_in,
    praiseworthy,
    total_cost,
)
from game.engine.moves import Seat, parse_move
from game.engine.position import legal_moves
from game.lab.playing import decisions_in, states_of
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
        assert praiseworthy(judged(decisions_in(states), "steady")) == []


def test_hands_judged_together_get_the_verdicts_that_each_would_alone():
    def verdicts(moves):
        mistakes = [each for each in moves if each.is_mistake]
        return [(each.number, each.comparison.case, round(each.cost, 1)) for each in mistakes]

    rng = Random(3)
    deals = [any_deal(rng) for _ in range(2)]
    hands = [decisions_in(states_of(each, random_player(rng), LEVELS["steady"])) for each in deals]
    alone = [verdicts(judged(hand, "steady")) for hand in hands]
    assert list(map(verdicts, judged_together(hands, "steady"))) == alone
    assert all(alone)

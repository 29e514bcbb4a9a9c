from dataclasses import replace
from math import inf
from random import Random

import pytest

from game.coach.advice import Advice, advise_all
from game.coach.verdicts import EffortBudget, HandAnalysis, decisions_of, verdict_on
from game.engine.moves import Seat, parse_move
from game.engine.position import legal_moves
from game.engine.rules import Rules
from game.engine.state import deal
from game.lab.playing import shuffled_deck, states_of
from game.opponent.levels import LEVELS
from tests import positions
from tests.helpers import any_deal, decisions_in, random_player


def mistakes(setup, move):
    verdict = verdict_on(Advice(setup.state.position(Seat.SOUTH), "steady"), parse_move(move))
    return [(str(verdict.move), verdict.cost)] * verdict.is_mistake


def played_by(south, rng):
    first = deal(shuffled_deck(rng), Seat.NORTH, Rules(target=100))
    states = states_of(first, south, LEVELS["steady"])
    return [(state.position(Seat.SOUTH), state.position(Seat.NORTH)) for state in states]


def analysis_of(hand):
    analysis = HandAnalysis()
    analysis.judge(hand, Seat.SOUTH, "steady", EffortBudget(inf))
    return analysis


@pytest.mark.parametrize("target", [0, 100])
@pytest.mark.parametrize(
    ("setup", "move"),
    [(positions.MAY_KNOCK, "discard 8D"), (positions.MAY_GIN, "discard 3C")],
    ids=["breaking a set", "giving up gin"],
)
def test_a_blunder_is_a_mistake(setup, move, target):
    [mistake] = mistakes(replace(setup, target=target), move)
    assert mistake[0] == move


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


def test_a_batch_gives_each_position_its_own_advice():
    states = states_of(any_deal(Random(4)), LEVELS["gentle"], LEVELS["steady"])
    views = [position for position, _ in decisions_in(states)]
    for together, position in zip(advise_all(views, "gentle"), views, strict=True):
        alone = Advice(position, "gentle")
        for move in legal_moves(position):
            assert together.cost(move) == pytest.approx(alone.cost(move), abs=0.01)


def test_praise_goes_only_to_the_coachs_own_move_and_never_to_a_sound_player():
    hands = {
        level: [played_by(LEVELS[level], Random(seed)) for seed in range(8)]
        for level in ("steady", "expert")
    }
    assert not any(analysis_of(hand).praised(()) for hand in hands["steady"])
    praised = [
        (Advice(hand[number - 1][Seat.SOUTH], "steady"), verdict)
        for hand in hands["expert"]
        for number, verdict in analysis_of(hand).praised(()).items()
    ]
    assert {advice.best == verdict.move for advice, verdict in praised} == {True}
    for advice, verdict in praised:
        assert verdict.baseline_cost == advice.cost(advice.baseline_move) >= 2


@pytest.mark.parametrize("effort", [1, 25, inf])
def test_an_analysis_made_in_parts_has_the_costs_that_each_position_has_alone(effort):
    rng = Random(3)
    hand, analysis, parts = played_by(random_player(rng), rng), HandAnalysis(), 0
    while not analysis.seats_judged:
        analysis.judge(hand, Seat.SOUTH, "steady", EffortBudget(effort))
        parts += 1
    assert len(analysis.own_mistakes) > 3
    assert (parts > 1) == (effort < inf)
    for number, (position, move) in decisions_of(hand, Seat.SOUTH).items():
        alone, found = Advice(position, "steady"), analysis.verdicts[number]
        assert (found.best, found.cost) == (alone.best, alone.cost(move))
        assert found.principle == (alone.explain(move).principle if found.is_mistake else None)

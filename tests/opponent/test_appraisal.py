"""The expert's estimates for each legal move, such as its cost and the chance of winning."""

from dataclasses import replace
from random import Random

import numpy as np
import pytest

from game.engine import Rules
from game.engine.cards import parse_card
from game.engine.moves import BIG_GIN, PASS, TAKE, Action, Seat, parse_move
from game.engine.position import goes_gin, legal_moves
from game.engine.state import deal
from game.lab.playing import shuffled_deck, states_of
from game.opponent.batch.observations import policy_move
from game.opponent.batch.showdown import Ending
from game.opponent.expert import (
    appraise,
    appraise_all,
    choose_move,
    estimate_opponent_hand,
    trained,
    win_chances_after,
)
from game.opponent.levels import LEVELS
from tests import positions
from tests.helpers import after, any_deal, random_player, stacked_deck

OTHER_HAND = "AC AD 2H 4D 6H 6D 9C TS QC 2S"
ONE_FROM_GIN = "3C 3H 3S 7H 8H 9H 5S 6S 7S 4C"


def position_of(held, then, moves="", other=OTHER_HAND, **rules):
    state = deal(stacked_deck(held, other, then), Seat.NORTH, Rules(**rules))
    return after(state, moves).position(Seat.SOUTH)


def positions_in(state, south, north):
    *states, _ = states_of(state, south, north)
    return [state.position(state.public.to_move) for state in states]


def test_every_legal_move_is_appraised_with_the_best_first():
    rng = Random(1)
    for _ in range(5):
        for position in positions_in(any_deal(rng, True), LEVELS["steady"], random_player(rng)):
            appraisals = appraise(position)
            assert set(appraisals) == set(legal_moves(position))
            assert appraisals[choose_move(position)].cost < 1
            first, *_ = appraisals.values()
            if not any(goes_gin(position, move) for move in appraisals):
                chances = [each.win_chance for each in appraisals.values()]
                assert chances == pytest.approx(sorted(chances, reverse=True), abs=1e-5)
                assert first.cost == 0
            for each in appraisals.values():
                assert 0 <= each.win_chance <= 1
                assert sum(each.endings.values()) == pytest.approx(1, abs=1e-4)


def test_the_cost_and_the_chance_follow_the_points_at_the_start_of_a_long_game():
    rng, compared = Random(4), 0
    for _ in range(15):
        state = deal(shuffled_deck(rng), Seat.NORTH, Rules(target=100))
        for position in positions_in(state, LEVELS["sharp"], LEVELS["sharp"]):
            best, *others = appraise(position).values()
            for each in (each for each in others if 0 < each.cost < 10 and best.points < 30):
                assert each.cost == pytest.approx(best.points - each.points, abs=2)
                assert each.win_chance < best.win_chance
                compared += 1
    assert compared > 500


def test_a_batch_of_positions_is_appraised_as_each_would_be_alone():
    rng = Random(3)
    hands = [positions_in(any_deal(rng, True), *[LEVELS["steady"]] * 2) for _ in range(3)]
    positions = [position for hand in hands for position in hand]
    for position, together in zip(positions, appraise_all(positions, "sharp"), strict=True):
        alone = appraise(position, "sharp")
        costs = {move: each.cost for move, each in together.items()}
        assert costs == pytest.approx({move: each.cost for move, each in alone.items()}, abs=0.01)
    assert appraise_all([]) == []


def test_a_late_knock_is_far_safer_against_gentle_than_against_sharp():
    held = "3C 4C 5C 8D 8H 8S JH QH KH 7C"
    stock = stacked_deck(held, OTHER_HAND)[21:]
    moves = ", ".join(["pass, pass", *(f"draw, discard {card}" for card in stock[:14]), "draw"])
    position = position_of(held, "", moves, target=100)
    knock = next(move for move in legal_moves(position) if move.action is Action.KNOCK)
    gentle, sharp = (appraise(position, level)[knock] for level in ("gentle", "sharp"))
    assert 4 * gentle.undercut < sharp.undercut
    assert gentle.win_chance > sharp.win_chance + 0.1


def test_the_expert_at_a_table_plays_as_the_one_in_a_simulated_match():
    rng, positions = Random(2), []
    for target in (0, 100) * 3:
        state = any_deal(rng)
        public = replace(state.public, rules=Rules(target=target), score=(0, 0))
        positions += positions_in(replace(state, public=public), choose_move, LEVELS["steady"])
    # Leave out the last draw, where `choose_move` tries every card and `policy_move` does not.
    positions = [each for each in positions if each.public.stock_count > 3]
    assert [choose_move(each) for each in positions] == [
        policy_move(trained(), each) for each in positions
    ]


def test_gin_wins_a_game_of_one_hand_for_certain():
    taking = appraise(position_of(ONE_FROM_GIN, "TH"))[TAKE]
    assert (taking.win_chance, taking.endings[Ending.WIN_BY_GIN]) == (1, pytest.approx(1))


def test_a_gin_hand_that_is_not_declared_still_nearly_always_wins():
    holding_on = appraise(position_of(ONE_FROM_GIN, "TH", "take"))[parse_move("discard 4C")]
    assert 0.98 < holding_on.win_chance < 1
    assert holding_on.endings[Ending.WIN_BY_GIN] > 0.75
    assert holding_on.endings[Ending.WIN_BY_KNOCK] == holding_on.endings[Ending.LOSS_BY_KNOCK] == 0
    assert holding_on.cost < 1


def test_leaving_the_gin_card_gives_up_a_certain_win():
    leaving = appraise(position_of(ONE_FROM_GIN, "TH"))[PASS]
    wins = sum(chance for ending, chance in leaving.endings.items() if ending < Ending.DEAD)
    assert leaving.win_chance == pytest.approx(wins, abs=0.005)
    assert leaving.win_chance < 1
    assert leaving.cost == pytest.approx(40 * (1 - leaving.win_chance), abs=0.01)


def test_leaving_the_gin_card_is_a_mistake_in_a_long_game():
    assert appraise(position_of(ONE_FROM_GIN, "TH", target=100))[PASS].cost > 10


def test_a_knock_ends_in_a_win_or_an_undercut():
    appraisals = appraise(position_of(ONE_FROM_GIN, "KD", "take"))
    endings = appraisals[parse_move("knock 4C")].endings
    assert {ending for ending in Ending if endings[ending]} == {
        Ending.WIN_BY_KNOCK,
        Ending.LOSS_BY_UNDERCUT,
    }


def test_big_gin_is_worth_the_rest_of_its_bonus():
    position = position_of("3C 4C 5C 8D 8H 8S JH QH KH TH", "9H", "take", big_gin=True, target=500)
    (first, big), (_, plain), *_ = appraise(position).items()
    assert first == BIG_GIN
    assert big.points - plain.points == pytest.approx(6, abs=0.01)


def test_spades_double_the_points():
    plain, doubled = (
        appraise(position_of(ONE_FROM_GIN, "8S", spades_double=rule))[TAKE]
        for rule in (False, True)
    )
    assert doubled.points == pytest.approx(2 * plain.points)


@pytest.mark.parametrize("fiftieth_card", [False, True])
def test_the_last_discard_kills_the_hand_unless_it_may_be_taken(fiftieth_card):
    position = position_of(ONE_FROM_GIN, "KD KS", "pass, pass, draw", fiftieth_card=fiftieth_card)
    last_turn = replace(position, public=replace(position.public, stock_count=2))
    appraisals = appraise(last_turn).items()
    dead = [each.endings[Ending.DEAD] for move, each in appraisals if move.action is Action.DISCARD]
    assert (min(dead) < 1) is fiftieth_card


def test_the_belief_is_sure_of_what_was_seen_and_suspects_its_neighbours():
    position = position_of(ONE_FROM_GIN, "QD", "pass, take, discard TS")
    holds = estimate_opponent_hand([position], None).holds
    taken, thrown, own, beside, far = (
        holds[parse_card(card).index] for card in ("QD", "TS", "3C", "QS", "9S")
    )
    assert (taken, thrown, own) == (pytest.approx(1), 0, 0)
    assert beside > 2 * far
    assert np.sum(holds) == pytest.approx(10)


def test_against_a_person_the_later_hands_are_even_so_at_the_start_a_cost_is_the_gap_in_points():
    position = replace(positions.MAY_KNOCK, target=100).state.position(Seat.SOUTH)
    assert win_chances_after(position, [0], "person") == pytest.approx([0.5])
    best, *others = appraise(position, "person").values()
    for other in others:
        assert other.cost == pytest.approx(best.points - other.points, abs=2)

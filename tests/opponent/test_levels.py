"""How the computer's levels play, and the properties that all of them must have."""

from dataclasses import replace
from random import Random

import pytest

from game.engine import Rules, deadwood
from game.engine.cards import Cards
from game.engine.melds import arrange
from game.engine.moves import DRAW, TAKE, Action, Seat
from game.engine.position import legal_moves
from game.engine.public import Phase
from game.engine.state import deal
from game.lab.playing import shuffled_deck, states_of
from game.lab.rivals import BUILT_IN
from game.opponent.expert.network import WEIGHTS
from game.opponent.levels import LEVELS, dependable_move
from tests.helpers import after, any_deal, play_out, random_player, simple_player, stacked_deck

SOUTH, NORTH = Seat
OTHER_HAND = "AC AD 2H 4D 6S 6D 9C TS QC 2S"


def position_of(hand, then, moves="", **game):
    return after(deal(stacked_deck(hand, OTHER_HAND, then), NORTH, **game), moves).position(SOUTH)


@pytest.mark.parametrize(
    ("south", "north", "hands"), [("gentle", "steady", 800), ("expert", "sharp", 200)]
)
def test_a_thousand_hands_under_any_rules_end_with_no_illegal_move(south, north, hands):
    rng = Random(4)
    outcomes = {
        play_out(any_deal(rng, number % 2), LEVELS[south], LEVELS[north]).showdown().result.outcome
        for number in range(hands)
    }
    assert outcomes >= {"gin", "knock", "undercut"}


@pytest.mark.parametrize("name", BUILT_IN)
def test_every_player_copes_with_an_opponent_who_plays_at_random(name):
    rng = Random(5)
    for _ in range(15):
        assert play_out(any_deal(rng), BUILT_IN[name], random_player(rng)).showdown()


@pytest.mark.parametrize("level", LEVELS)
def test_the_same_position_gives_the_same_move_whatever_the_hidden_cards_are(level):
    rng, player = Random(6), LEVELS[level]
    for _ in range(10):
        for state in states_of(any_deal(rng), player, simple_player(rng)):
            if legal_moves(state.position(SOUTH)):
                position = state.position(SOUTH)
                hidden = rng.sample(list(position.unseen), len(position.unseen))
                stock, rest = hidden[: len(state.stock)], hidden[len(state.stock) :]
                north = Cards.of(rest) | state.public.seen_in_hand(NORTH)
                other_world = replace(state, stock=tuple(stock), held=(position.held, north))
                assert player(other_world.position(SOUTH)) == player(position)


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("target", [0, 100])
def test_no_level_misses_gin(level, target):
    hand, rules = "3C 4C 5C 8D 8H 8S JH QH KH 3D", Rules(target=target)
    assert LEVELS[level](position_of(hand, "TH", rules=rules)) == TAKE
    assert str(LEVELS[level](position_of(hand, "TH", "take", rules=rules))) == "knock 3D"


@pytest.mark.parametrize("level", LEVELS)
def test_no_level_misses_big_gin(level):
    position = position_of("3C 4C 5C 8D 8H 8S JH QH KH TH", "9H", "take", rules=Rules(big_gin=True))
    assert str(LEVELS[level](position)) == "knock"


def test_gentle_knocks_when_it_can_and_breaks_no_meld():
    rng, gentle = Random(7), LEVELS["gentle"]
    for _ in range(150):
        for state in states_of(any_deal(rng), gentle, gentle):
            position = state.position(state.public.to_move)
            if position.public.phase is Phase.DISCARD:
                move = gentle(position)
                may_knock = any(each.action is Action.KNOCK for each in legal_moves(position))
                assert (move.action is Action.KNOCK) is may_knock
                assert may_knock or move.card in arrange(position.held).loose


def test_gentle_clings_to_a_pair_whose_third_card_went_by_long_ago():
    hand, stock = "3C 4C 5C 8D 8H 8S KD KH 7S 2D", "JS KC KS 9H JD 5H 3H AS"
    moves = "pass, pass, " + "".join(f"draw, discard {card}, " for card in stock.split()[1:-1])
    position = position_of(hand, stock, moves + "draw", rules=Rules(target=100))
    assert str(LEVELS["gentle"](position)) == "discard 7S"
    assert str(LEVELS["steady"](position)) in ("discard KD", "discard KH")


def test_the_expert_knocks_sooner_when_one_hand_is_the_game():
    rng, expert = Random(8), LEVELS["expert"]
    knocks = {0: 0, 100: 0}
    for _ in range(40):
        for state in states_of(deal(shuffled_deck(rng), NORTH), *[LEVELS["steady"]] * 2):
            position = state.position(state.public.to_move)
            if (
                len(position.held) == 11
                and 0 < min(deadwood(position.held - c) for c in position.held) <= 10
            ):
                for target in knocks:
                    table = replace(position.public, rules=Rules(target=target))
                    knocks[target] += expert(replace(position, public=table)).action is Action.KNOCK
    assert knocks[0] > knocks[100] + 5


@pytest.mark.parametrize(
    "fault", [lambda position: 1 / 0, lambda position: DRAW, lambda position: None]
)
def test_a_level_that_fails_is_logged_and_a_plain_move_is_played(monkeypatch, caplog, fault):
    monkeypatch.setitem(LEVELS, "expert", fault)
    position = position_of("3C 4C 5C 8D 8H 8S JH 9D 7S 3D", "KH", "pass, pass, draw")
    assert dependable_move("expert", position) in legal_moves(position)
    assert "The expert level failed" in caplog.text


def test_the_weights_are_small():
    assert WEIGHTS.stat().st_size < 2_000_000

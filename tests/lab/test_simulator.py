"""Training has its own copy of the rules, for speed. These tests compare it with the engine."""

from itertools import pairwise
from random import Random

import numpy as np
import pytest

from game.engine import Rules, parse_cards, settle
from game.engine.moves import TAKE, Action, Seat
from game.engine.position import legal_moves
from game.engine.rules import MAX_TAKES
from game.engine.state import deal
from game.engine.tally import Tally
from game.lab import simulator
from game.lab.playing import shuffled_deck, states_of
from game.lab.simulator import Match, StrategyAdapter
from game.lab.training.examples import luck_of
from game.opponent import steady
from game.opponent.batch import showdown
from game.opponent.batch.observations import observe
from game.opponent.batch.showdown import Ending
from tests.helpers import random_player, random_showdown, simple_player


class Script:
    """A policy that replays an engine hand in the simulator, and checks each observation."""

    def __init__(self, states):
        self.steps = list(pairwise(states))

    def next_step(self, obs):
        state, following = self.steps.pop(0)
        assert np.array_equal(obs, observe(state.position(state.public.to_move)))
        return following.public.history[-1]

    def choose_takes(self, obs):
        return np.array([self.next_step(obs).action is Action.TAKE])

    def choose_discards(self, obs):
        step = self.next_step(obs)
        return np.array([step.card.index]), np.array([step.action is Action.KNOCK])


def indexes(deck):
    return np.array([[card.index for card in deck]])


def as_seen_by(seat, result):
    if result.winner is None:
        return 0, Ending.DEAD
    points, side = (result.points, "WIN") if result.winner is seat else (-result.points, "LOSS")
    return points, Ending[f"{side}_BY_{result.outcome.name}"]


def test_whole_games_are_played_and_scored_as_in_the_engine():
    rng, endings = Random(2), set()
    for number in range(24):
        rules = Rules(
            target=(0, 40, 80)[number % 3],
            knock_limit=rng.choice([0, 4, 10, 10, 10]),
            upcard_sets_limit=number % 4 == 0,
            eleven_card_deal=number % 4 == 1,
            gin_bonus=rng.choice([20, 31]),
            undercut_bonus=rng.choice([0, 10, 15]),
        )
        tally, dealer, match = Tally.of([], rules), Seat.SOUTH, Match(rules, games=1, seed=0)
        while tally.winner is None:
            deck, player = shuffled_deck(rng), rng.choice([simple_player] * 7 + [random_player])
            states = list(states_of(deal(deck, dealer, rules, tally.score), *[player(rng)] * 2))
            result, script = states[-1].showdown().result, Script(states)
            results = match.play_hand([lambda tables, script=script: script] * 2, indexes(deck))
            assert not script.steps
            assert (*results.points, *results.endings) == as_seen_by(Seat.SOUTH, result)
            tally, dealer = tally.after(result), result.next_dealer(dealer)
            assert list(match.won) == [{Seat.SOUTH: 1, None: 0}.get(tally.winner, -1)]
            endings.update(results.endings)
    assert endings == set(Ending)


@pytest.mark.parametrize("eleven_card_deal", [False, True])
def test_a_level_is_handed_the_position_that_the_engine_would_give_it(eleven_card_deal):
    rules, seen = Rules(target=100, gin_bonus=20, eleven_card_deal=eleven_card_deal), []

    def watched(position):
        seen.append(position)
        return steady.choose_move(position)

    for seed in range(4):
        deck, match = shuffled_deck(Random(seed)), Match(rules, games=1, seed=0)
        match.first_is_dealer[:], match.scores[1] = False, 30
        match.play_hand([lambda tables: StrategyAdapter(watched, tables)] * 2, indexes(deck))
        *states, _ = states_of(deal(deck, Seat.NORTH, rules, (0, 30)), *[steady.choose_move] * 2)
        assert seen == [state.position(state.public.to_move) for state in states]
        seen.clear()


def test_a_hand_is_dead_after_its_fiftieth_take():
    def always_takes(position):
        moves = legal_moves(position)
        return next(move for move in moves if move == TAKE or move.action is Action.DISCARD)

    deck = shuffled_deck(Random(2))
    states = list(states_of(deal(deck, Seat.SOUTH), always_takes, always_takes))
    assert len(states[-1].public.history) == 2 * MAX_TAKES
    script = Script(states)
    results = Match(Rules(), games=1, seed=0).play_hand([lambda tables: script] * 2, indexes(deck))
    assert (list(results.endings), script.steps) == ([Ending.DEAD], [])


def scored(showdowns, rules):
    knockers, defenders = np.array([[hand.mask for hand in pair] for pair in showdowns]).T
    return list(showdown.settle(knockers, defenders, rules.gin_bonus, rules.undercut_bonus).points)


def test_every_knock_scores_as_in_the_engine():
    rng, rules = Random(3), Rules(gin_bonus=20, undercut_bonus=10)
    showdowns = [random_showdown(rng) for _ in range(500)]
    assert scored(showdowns, rules) == [settle(*pair, rules).points for pair in showdowns]


def test_of_equally_cheap_arrangements_the_same_one_is_laid_down():
    pair = (
        parse_cards("2C 4C 6C 3D 4D 5D 6D 4H 6H 6S"),
        parse_cards("AC 3C AD 2D AH 2H AS 2S 3S 5S"),
    )
    assert scored([pair], Rules()) == [settle(*pair).points] == [-25]


def test_the_luck_of_all_the_cards_in_the_stock_adds_up_to_nothing():
    held, stock = parse_cards("3C 4C 5C 8D 8H 8S JH QH KH 3D"), parse_cards("2C KS AD 9S")
    cards = np.array([card.index for card in stock])
    same = (np.full(len(cards), value) for value in (0, held.mask, stock.mask))
    luck = luck_of(simulator.Draws(0, *same, cards, np.full(len(cards), 10)))
    assert list(luck[:, 0]) == [0.75, -0.25, -0.25, -0.25]  # Only the 2C gives gin.
    assert luck.sum(axis=0) == pytest.approx(0, abs=1e-5)

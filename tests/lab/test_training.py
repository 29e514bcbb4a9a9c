"""The parts of training that need no PyTorch."""

import numpy as np
import pytest

from game.engine import Rules
from game.engine.moves import Seat
from game.lab.refit.race import race_against
from game.lab.simulation.simulator import Tables, rule_rows, shuffled
from game.lab.training import learner
from game.lab.training.examples import RaceExamples, targets_of
from game.lab.training.league import RIVALS_FOR_MEASURING, SHARES, play_round
from game.lab.training.race import even_race, fit_race
from game.opponent.batch.knowledge import Knowledge, knowledge_of
from game.opponent.batch.masks import has
from game.opponent.batch.showdown import Ending, Results
from game.opponent.expert import network, outlook
from game.opponent.expert.appraisal import trained
from game.opponent.expert.belief import infer
from game.opponent.expert.outlook import WORTH
from game.opponent.expert.stakes import STRETCHES, Stakes
from game.opponent.expert.valuation import AFTER_KNOCK, Expert, shortlist
from tests import positions


def test_a_results_target_keeps_its_ending_and_its_points():
    points = np.array([25, 63, 1, 19, 27, 0, -35, -44, -30])
    endings = np.array([0, 0, 1, 1, 2, Ending.DEAD, 4, 5, 6])
    decks = shuffled(len(points), np.random.default_rng(1))
    seats, _ = Tables(decks, np.full((2, 1), 100), rule_rows(Rules(), decks), [0, 0]).sides
    stakes = trained().stakes(seats)
    chances = targets_of(Results(points, endings), seats, stakes)[:, 1:]
    rows = outlook.mean(chances, outlook.of_outcomes(seats, stakes))
    assert rows[:, outlook.POINTS] == pytest.approx(points, abs=1e-4)
    assert rows[:, outlook.ENDINGS] == pytest.approx(np.eye(len(Ending))[endings])


def test_some_rivals_are_kept_out_of_the_league():
    assert set(RIVALS_FOR_MEASURING) - set(SHARES) == {"five", "cautious"}


def test_the_race_learns_which_side_is_the_stronger():
    rng, race, gentle = np.random.default_rng(1), even_race(), np.full(2000, 1)
    for _ in range(40):
        need, they_need = rng.integers(1, 101, (2, len(gentle)))
        points = np.where(rng.random(len(gentle)) < 0.7, 20, -20)
        worth = Stakes.of(race, gentle, need, they_need).worth(points)
        fit_race(race, RaceExamples(gentle, need, they_need, worth), rate=0.5)
    start = np.full(2, 90)
    told, untold = Stakes.of(race, np.array([1, 0]), start, start).chance
    # One who wins seven hands in ten is the first to five of them in nine games out of ten.
    assert 0.82 < told < 0.95
    assert untold == 0.5


def test_reassessing_a_weak_level_finds_the_expert_ahead_and_changes_no_weight():
    expert = trained()._replace(networks=trained().networks._replace(race=[even_race()]))
    own, theirs = race_against("gentle", expert, 60, np.random.default_rng(1))
    assert own @ STRETCHES[100] < theirs @ STRETCHES[100] - 1
    assert np.array_equal(expert.networks.race[0], even_race())


def test_the_shipped_belief_reads_the_other_hand_better_than_an_even_guess():
    networks = trained().networks
    seen = play_round(networks, networks, 100, [4]).beliefs
    seats = Knowledge(*seen.seats.T)
    unseen, held = has(seats.unseen), has(seen.hands[:, 0])
    even = (held & unseen).sum(axis=1, keepdims=True) / unseen.sum(axis=1, keepdims=True)
    guess = infer(networks.belief, seats).holds
    assert ((guess - held) ** 2)[unseen].mean() < 0.95 * ((even - held) ** 2)[unseen].mean()


def test_a_close_knock_is_learned_as_a_mix_of_knocking_and_playing_on():
    seats = knowledge_of(positions.MAY_KNOCK.state.position(Seat.SOUTH))
    expert = Expert(network.load(), counts=False)
    options = expert.weigh_throws(seats, expert.context(seats), shortlist(seats))
    best = options.select(options.best())

    def learned(gain):
        knocking = best.knocking.copy()
        knocking[:, WORTH] = best.playing_on[:, WORTH] + gain
        [row] = learner._estimates_when_counting(best._replace(knocking=knocking), seats)
        assert row[0] == pytest.approx(best.playing_on[0, WORTH] + max(gain, 0), abs=1e-5)
        return row[1:]

    assert not learned(2)[~AFTER_KNOCK].round(4).any()
    assert learned(-2)[~AFTER_KNOCK].sum() > 0.05
    assert learned(0) == pytest.approx((learned(2) + learned(-2)) / 2, abs=1e-4)

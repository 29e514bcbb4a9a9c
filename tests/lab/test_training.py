"""The parts of training that need no PyTorch."""

import numpy as np
import pytest

from game.engine import Rules
from game.engine.moves import Seat
from game.lab.refit.race import fit_against
from game.lab.simulator import Tables, rule_rows, shuffled_decks
from game.lab.training import learner
from game.lab.training.examples import final_targets
from game.lab.training.league import EVALUATION_RIVALS, OPPONENT_SHARES, play_round
from game.lab.training.win_model import WinExamples, even_parameters, update_parameters
from game.opponent.batch.masks import to_bools
from game.opponent.batch.observations import Observations, observe
from game.opponent.batch.showdown import Ending, Results
from game.opponent.expert import network, trained
from game.opponent.expert.belief import infer
from game.opponent.expert.policy import AFTER_KNOCK, Expert, shortlist
from game.opponent.expert.utility import (
    ENDINGS,
    POINTS,
    TO_GO_BASIS,
    UTILITY,
    WinModel,
    expected_values,
)
from tests import positions


def test_a_results_target_keeps_its_ending_and_its_points():
    points = np.array([25, 63, 1, 19, 27, 0, -35, -44, -30])
    endings = np.array([0, 0, 1, 1, 2, Ending.DEAD, 4, 5, 6])
    decks = shuffled_decks(len(points), np.random.default_rng(1))
    obs, _ = Tables(decks, np.full((2, 1), 100), rule_rows(Rules(), decks), [0, 0]).sides
    win_model = trained().win_model(obs)
    chances = final_targets(Results(points, endings), obs, win_model)[:, 1:]
    rows = expected_values(chances, win_model.outcome_values(obs))
    assert rows[:, POINTS] == pytest.approx(points, abs=1e-4)
    assert rows[:, ENDINGS] == pytest.approx(np.eye(len(Ending))[endings])


def test_some_rivals_are_kept_out_of_the_league():
    assert set(EVALUATION_RIVALS) - set(OPPONENT_SHARES) == {"five", "cautious"}


def test_the_win_model_learns_which_side_is_the_stronger():
    rng, race, gentle = np.random.default_rng(1), even_parameters(), np.full(2000, 1)
    for _ in range(40):
        need, they_need = rng.integers(1, 101, (2, len(gentle)))
        points = np.where(rng.random(len(gentle)) < 0.7, 20, -20)
        worth = WinModel.at(race, gentle, need, they_need).utility(points)
        update_parameters(race, WinExamples(gentle, need, they_need, worth), rate=0.5)
    start = np.full(2, 90)
    told, untold = WinModel.at(race, np.array([1, 0]), start, start).chance
    # Five wins of 20 points end the game. A player who wins 70% of hands gets there first in about
    # 90% of games.
    assert 0.82 < told < 0.95
    assert untold == 0.5


def test_reassessing_a_weak_level_finds_the_expert_ahead_and_changes_no_weight():
    expert = trained()._replace(networks=trained().networks._replace(race=[even_parameters()]))
    own, theirs = fit_against(expert, 60, "gentle")
    assert own @ TO_GO_BASIS[100] < theirs @ TO_GO_BASIS[100] - 1
    assert np.array_equal(expert.networks.race[0], even_parameters())


def test_the_shipped_belief_reads_the_other_hand_better_than_an_even_guess():
    networks = trained().networks
    seen = play_round(networks, networks, 100, [4]).beliefs
    obs = Observations(*seen.obs.T)
    unseen, held = to_bools(obs.unseen), to_bools(seen.hands[:, 0])
    even = (held & unseen).sum(axis=1, keepdims=True) / unseen.sum(axis=1, keepdims=True)
    guess = infer(networks.belief, obs).holds
    assert ((guess - held) ** 2)[unseen].mean() < 0.95 * ((even - held) ** 2)[unseen].mean()


def test_a_close_knock_is_learned_as_a_mix_of_knocking_and_playing_on():
    obs = observe(positions.MAY_KNOCK.state.position(Seat.SOUTH))
    expert = Expert(network.load(), exact_knocks=False)
    options = expert.evaluate_discards(obs, expert.context(obs), shortlist(obs))
    best = options.best()

    def learned(gain):
        knocking = best.knock_values.copy()
        knocking[:, UTILITY] = best.play_on_values[:, UTILITY] + gain
        [row] = learner._estimates_with_exact_knocks(best._replace(knock_values=knocking), obs)
        assert row[0] == pytest.approx(best.play_on_values[0, UTILITY] + max(gain, 0), abs=1e-5)
        return row[1:]

    assert not learned(2)[~AFTER_KNOCK].round(4).any()
    assert learned(-2)[~AFTER_KNOCK].sum() > 0.05
    assert learned(0) == pytest.approx((learned(2) + learned(-2)) / 2, abs=1e-4)

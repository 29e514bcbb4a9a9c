from itertools import pairwise

import numpy as np
import pytest

from game.lab.training import compiled, schedule
from game.lab.training.examples import RaceExamples
from game.lab.training.league import play_round
from game.lab.training.optimiser import Optimiser, gradients
from game.lab.training.race import even_race, fit_race
from game.lab.training.reassess import race_against
from game.opponent.batch.masks import has
from game.opponent.expert import features, network
from game.opponent.expert.appraisal import trained
from game.opponent.expert.belief import infer
from game.opponent.expert.stakes import STRETCHES, Stakes


def new_network(sizes, rng):
    layers = [(rng.normal(0, m**-0.5, (m, n)), np.zeros(n)) for m, n in pairwise(sizes)]
    return [array.astype(np.float32) for layer in layers for array in layer]


def test_the_compiled_features_are_the_ones_that_the_site_computes():
    compared = []

    def describe(*hands):
        rows = features.describe_hands(*hands)
        np.testing.assert_allclose(compiled.describe_hands(*hands), rows, atol=1e-4)
        compared.append(rows)
        return rows

    play_round(trained()._replace(describe=describe), 60, np.random.default_rng(1))
    assert np.vstack(compared)[:, features.SITUATION_COUNT :].std(axis=0).all()


def test_the_optimiser_fits_a_simple_function():
    rng = np.random.default_rng(1)
    optimiser = Optimiser(new_network([3, 16, 1], rng))
    inputs = rng.normal(size=(200, 3)).astype(np.float32)
    wanted = abs(inputs[:, :1] - inputs[:, 1:2])
    for _ in range(500):
        layers = network.activations(optimiser.network, inputs)
        optimiser.step(layers, (layers[-1] - wanted) / len(inputs), rate=0.01)
    assert abs(network.outputs(optimiser.average, inputs) - wanted).mean() < 0.05


def test_no_step_leaps_when_the_optimiser_turns_its_axes(monkeypatch):
    rng = np.random.default_rng(1)
    optimiser = Optimiser(new_network([12, 12], rng))
    monkeypatch.setattr("game.lab.training.optimiser._STEPS_TO_WARM_UP", 1)
    # The slope vanishes before the axes first turn, so only the running mean is left.
    for error in np.diag(np.float32([1, 2, 3, *[0] * 9])):
        before = optimiser.network[0].copy()
        optimiser.step([error[None]] * 2, error[None], rate=1)
        assert np.sqrt(np.mean((optimiser.network[0] - before) ** 2)) < 3.2


def test_back_propagation_agrees_with_finite_differences():
    rng = np.random.default_rng(2)
    net = [array.astype(float) for array in new_network([4, 6, 5, 2], rng)]
    inputs, pull = rng.normal(size=(8, 4)), rng.normal(size=(8, 2))
    layers = network.activations(net, inputs)
    for array, slope in zip(net, gradients(net, layers, pull), strict=True):
        array.flat[1] += 1e-6
        change = ((network.activations(net, inputs)[-1] - layers[-1]) * pull).sum()
        array.flat[1] -= 1e-6
        assert change / 1e-6 == pytest.approx(slope.flat[1], abs=1e-4)


def test_a_run_that_is_stopped_and_resumed_ends_with_the_weights_of_an_unbroken_one(tmp_path):
    def run(hands, checkpoint):
        trainer = schedule.Trainer(schedule.starting_from(network.WEIGHTS), seed=3, tables=8)
        schedule.train(trainer, hands, tmp_path / "out.npz", checkpoint)
        return [array for net in network.load(tmp_path / "out.npz") for array in net]

    half = run(8, tmp_path / "run")
    resumed, unbroken = run(16, tmp_path / "run"), run(16, None)
    assert all(map(np.array_equal, resumed, unbroken))
    assert not any(map(np.array_equal, half, unbroken))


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
    seen = play_round(trained(), 100, np.random.default_rng(4)).beliefs
    unseen, held = has(seen.seats.unseen), has(seen.other_hands)
    even = (held & unseen).sum(axis=1, keepdims=True) / unseen.sum(axis=1, keepdims=True)
    guess = infer(trained().networks.belief, seen.seats).holds
    assert ((guess - held) ** 2)[unseen].mean() < 0.95 * ((even - held) ** 2)[unseen].mean()

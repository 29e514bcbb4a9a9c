import numpy as np
import pytest

from game.lab.training import compiled, schedule
from game.lab.training.league import League
from game.lab.training.optimiser import Optimiser, gradients, new_network
from game.opponent.batch.masks import has
from game.opponent.expert import features, network
from game.opponent.expert.appraisal import trained
from game.opponent.expert.belief import infer


def test_the_compiled_features_are_the_ones_that_the_site_computes():
    compared = []

    def describe(*hands):
        rows = features.describe_hands(*hands)
        np.testing.assert_allclose(compiled.describe_hands(*hands), rows, atol=1e-4)
        compared.append(rows)
        return rows

    League(60, np.random.default_rng(1)).play_round(trained()._replace(describe=describe))
    assert np.vstack(compared)[:, features.SITUATION_COUNT :].std(axis=0).all()


def test_the_optimiser_fits_a_simple_function():
    rng = np.random.default_rng(1)
    optimiser = Optimiser(new_network([3, 16, 1], rng))
    inputs = rng.normal(size=(200, 3)).astype(np.float32)
    wanted = abs(inputs[:, :1] - inputs[:, 1:2])
    for _ in range(300):
        layers = network.activations(optimiser.network, inputs)
        optimiser.step(layers, (layers[-1] - wanted) / len(inputs), rate=0.01)
    assert abs(network.outputs(optimiser.average, inputs) - wanted).mean() < 0.05


def test_no_step_leaps_when_the_optimiser_turns_its_axes():
    rng = np.random.default_rng(1)
    optimiser = Optimiser(new_network([12, 12], rng))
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


def test_a_seed_gives_the_same_weights_in_the_shape_of_the_shipped_ones(tmp_path):
    runs = []
    for name in ("first.npz", "second.npz"):
        schedule.train(hands=8, seed=3, path=tmp_path / name, tables=8)
        runs.append([array for net in network.load(tmp_path / name) for array in net])
    assert all(map(np.array_equal, *runs))
    shipped = [array.shape for net in trained().networks for array in net]
    assert [array.shape for array in runs[0]] == shipped


def test_the_shipped_belief_reads_the_other_hand_better_than_an_even_guess():
    _, seen = League(100, np.random.default_rng(4)).play_round(trained())
    unseen, held = has(seen.seats.unseen), has(seen.other_hands)
    even = (held & unseen).sum(axis=1, keepdims=True) / unseen.sum(axis=1, keepdims=True)
    guess = infer(trained().networks.belief, seen.seats).holds
    assert ((guess - held) ** 2)[unseen].mean() < 0.95 * ((even - held) ** 2)[unseen].mean()

"""Training runs. They need the lab extra, which `make test-lab` installs."""

import json
from dataclasses import replace

import numpy as np
import pytest

from game.lab.training.league import play_round
from game.lab.training.settings import Settings
from game.opponent.batch.masks import select
from game.opponent.batch.observations import Observations
from game.opponent.expert import network, trained
from game.opponent.expert.network import sigmoid
from game.opponent.expert.policy import shortlist

torch = pytest.importorskip("torch")

from game.lab.training import losses, run  # noqa: E402
from game.lab.training.__main__ import main  # noqa: E402
from game.lab.training.trainer import Trainer  # noqa: E402

SMALL = Settings(tables=8, width=24, suit_units=4)


@pytest.fixture(scope="module")
def played():
    return play_round(trained().networks, trained().networks, 150, [1])


def tensors(arrays):
    return [torch.tensor(array, device=losses.DEVICE) for array in arrays]


def test_pytorch_computes_what_the_site_does(played):
    expert, obs = trained(), Observations(*played.beliefs.obs[:50].T)
    obs = select(obs, obs.top != 0).after_take()
    context, (beliefs, values, suits, _) = expert.context(obs), expert.networks
    estimates, terms = (each.cpu().numpy() for each in losses.belief_outputs(tensors(beliefs), obs))
    assert sigmoid(estimates) == pytest.approx(np.hstack(context.belief[:-1]), abs=1e-4)
    assert terms == pytest.approx(context.belief.hand_weights, abs=1e-3)
    options = expert.evaluate_discards(obs, context, shortlist(obs))
    raw = losses.value_outputs(tensors(values), tensors(suits), *tensors([options.inputs]))
    assert raw.cpu().numpy() == pytest.approx(options.outputs, abs=1e-3)


@pytest.mark.parametrize("optimiser", ["soap", "adamw"])
def test_every_loss_falls_from_random_weights(played, optimiser):
    trainer = Trainer(replace(SMALL, optimiser=optimiser, rate=0.02))
    first, *_, last = (trainer.learn(played) for _ in range(8))
    del first["unplanned_terms"]
    assert {name for name in first if last[name] < first[name]} == set(first)


def test_a_run_that_is_stopped_and_resumed_ends_with_the_weights_of_an_unbroken_one(tmp_path):
    def weights_after(hands, name):
        main([str(tmp_path / name), "--hands", str(hands), "--tables", "8", "--width", "24"])
        return [array for net in network.load(tmp_path / name / run.WEIGHTS) for array in net]

    half = weights_after(8, "stopped")
    resumed, unbroken = weights_after(16, "stopped"), weights_after(16, "unbroken")
    assert all(map(np.array_equal, resumed, unbroken))
    assert not any(map(np.array_equal, half, unbroken))
    settings, _, last = map(json.loads, (tmp_path / "stopped" / run.LOG).read_text().splitlines())
    assert (settings["settings"]["width"], last["hands"]) == (24, 16)
    assert set(last["points_a_hand"]) == {"patient", "five", "cautious"}
    assert last["losses"]["worth"] > 0
    with pytest.raises(SystemExit):
        main([str(tmp_path / "stopped"), "--seed", "2"])


def test_a_run_can_start_from_the_weights_of_another():
    with pytest.raises(ValueError, match="keep their own width"):
        Trainer(replace(SMALL, start_from=str(network.WEIGHTS)))
    started = Trainer(Settings(start_from=str(network.WEIGHTS))).networks
    for new, old in zip(started, trained().networks, strict=True):
        assert all(map(np.array_equal, new, old))


@pytest.mark.parametrize(
    ("option", "value", "reason"),
    [
        ("--tables", "0", "--tables must be 8 or more"),
        ("--suit-units", "-1", "--suit-units must be 0 or more"),
        ("--start-from", "no/such.npz", "There is no file"),
        ("--start-from", "{}/cut.npz", "does not hold weights"),
    ],
)
def test_a_run_that_cannot_work_is_refused_with_the_reason(tmp_path, capsys, option, value, reason):
    (tmp_path / "cut.npz").write_bytes(network.WEIGHTS.read_bytes()[:50])
    with pytest.raises(SystemExit):
        main([str(tmp_path), option, value.format(tmp_path)])
    assert reason in capsys.readouterr().err

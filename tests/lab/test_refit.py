"""Each stage of game.lab.refit, run on very few hands, writes a file that the site can read."""

import json

import numpy as np
import pytest

from game.coach import move_puzzles
from game.lab.refit import marks, puzzles, worths
from game.lab.refit.__main__ import main
from game.lab.training.league import load_and_check
from game.opponent.expert import network, trained
from game.opponent.principles.gains import WORTH_FILE
from tests.lab.test_fitting import names_in


def test_the_worths_are_written_for_every_principle_and_tip(tmp_path):
    worths.rewrite(2, tmp_path / "worth.json")
    written = json.loads((tmp_path / "worth.json").read_text())
    assert names_in(written) == names_in(json.loads(WORTH_FILE.read_text()))
    assert written["make-melds"]["points_in_ten_hands"][0] > 0


def test_the_marks_find_more_fault_with_gentle_than_with_the_expert(tmp_path):
    marks.rewrite(8, tmp_path / "marks.json")
    written = json.loads((tmp_path / "marks.json").read_text())
    assert names_in(written) == names_in(json.loads(marks.FILE.read_text()))
    gentle, expert = (written["levels"][each]["to_100"]["points"] for each in ("gentle", "expert"))
    assert gentle > expert


def test_old_puzzles_are_kept_unless_they_no_longer_hold_and_new_ones_are_added(
    tmp_path, monkeypatch
):
    old = move_puzzles.collection()[::100]
    no_puzzle = old[0]._replace(short_form="ACTCJCQCAD4D7D4S5S6S-KH")
    monkeypatch.setattr(move_puzzles, "collection", lambda: [*old, no_puzzle])
    puzzles.rewrite(20, 20, tmp_path / "puzzles.txt")
    written = set(
        map(move_puzzles.Puzzle.read, (tmp_path / "puzzles.txt").read_text().splitlines())
    )
    forms, old_forms = ({each.short_form for each in found} for found in (written, old))
    assert forms > old_forms
    assert no_puzzle.short_form not in forms


@pytest.mark.parametrize("arguments", [["sharpe"], ["--weights", "no/such.npz"]])
def test_the_command_refuses_what_cannot_work_before_it_starts(arguments, capsys):
    with pytest.raises(SystemExit):
        main(arguments)
    assert arguments[-1] in capsys.readouterr().err


def test_checking_new_weights_leaves_no_old_ones_cached_for_the_stages_to_inherit():
    trained.cache_clear()
    load_and_check(network.WEIGHTS)
    assert trained.cache_info().currsize == 0


@pytest.mark.parametrize("bytes_kept", [None, 0, 50])
def test_foreign_or_damaged_weights_do_not_replace_those_that_ship(
    tmp_path, monkeypatch, capsys, bytes_kept
):
    np.savez(path := tmp_path / "other.npz", layer_0=np.zeros(3))
    path.write_bytes(path.read_bytes()[:bytes_kept])
    monkeypatch.setattr(network, "WEIGHTS", shipped := tmp_path / "shipped.npz")
    with pytest.raises(SystemExit):
        main(["--weights", str(path)])
    assert "does not hold weights" in capsys.readouterr().err
    assert not shipped.exists()

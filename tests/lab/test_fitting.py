import json
from math import inf, log

import pytest

from game.lab.fitting import main
from game.lab.logit import ConditionalLogit
from game.opponent.sharp import WEIGHTS_FILE


def chosen_three_times_in_four(value):
    choices = ConditionalLogit()
    for number in range(400):
        options = [{"measure": value}, {"measure": 0}]
        choices.add(options if number % 4 else options[::-1])
    return choices


def test_a_weight_is_the_log_of_the_odds_of_being_chosen():
    assert chosen_three_times_in_four(1).fit() == {"measure": [pytest.approx(log(3), abs=0.02)]}


def test_a_weight_is_negative_only_where_that_is_allowed():
    assert chosen_three_times_in_four(-1).fit() == {"measure": [0]}
    assert chosen_three_times_in_four(-1).fit(-inf)["measure"][0] < -1


def names_in(values):
    return {key: names_in(each) for key, each in values.items()} if type(values) is dict else None


def test_the_command_writes_the_weights_that_sharp_reads(tmp_path):
    main(["--hands", "20", "--output", str(tmp_path / "weights.json")])
    written = json.loads((tmp_path / "weights.json").read_text())
    assert names_in(written) == names_in(json.loads(WEIGHTS_FILE.read_text()))
    assert written["playing"]["make-melds"]["cards"][0] > 0


@pytest.mark.parametrize("arguments", [["--hands", "0"], ["--output", "no/such/folder.json"]])
def test_the_command_refuses_what_cannot_work_before_it_starts(arguments, capsys):
    with pytest.raises(SystemExit):
        main(arguments)
    assert f"{arguments[0]} must" in capsys.readouterr().err

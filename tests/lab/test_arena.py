import shlex
import sys
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from game.engine.cards import DECK
from game.engine.moves import Seat
from game.engine.state import deal
from game.lab import bots
from game.lab.margins import win_rate_with_interval
from tests.servers import COMMAND


def arena(*arguments):
    output = StringIO()
    call_command("arena", *arguments, stdout=output)
    return output.getvalue()


def results(report):
    return [line for line in report.splitlines()[2:] if not line.startswith("ms a turn")]


def python(*arguments):
    return shlex.join([sys.executable, *arguments])


def share_won(games_won_in_each_pair):
    return win_rate_with_interval([won / 2 for won in games_won_in_each_pair])


def test_both_seats_get_the_same_cards_so_a_player_draws_with_itself():
    report = arena("steady", "steady", "--games", "20")
    assert "A won 50.0% of 20 games to 100" in report
    assert all(len(set(line.split()[-2:])) == 1 for line in results(report)[4:])


def test_a_level_as_an_outside_program_gets_the_same_results_on_any_number_of_cores():
    match = ["simple", "--games", "20", "--target", "0"]
    outside = arena(shlex.join([*COMMAND, "bot", "--level", "gentle"]), *match, "--jobs", "1")
    assert results(outside) == results(arena("gentle", *match, "--jobs", "2"))
    assert results(outside) != results(arena("gentle", *match, "--seed", "other"))


def test_open_spiels_bot_plays_through_its_adapter():
    bot = python("-m", "tests.benchmarks.open_spiel_bot")
    assert "of 4 games to 100" in arena("steady", bot, "--games", "4", "--jobs", "1")


def test_the_interval_is_over_pairs_and_never_claims_certainty():
    assert share_won([2, 0, 1, 1] * 500) == pytest.approx((0.5, 0.4845, 0.5155), abs=1e-4)
    assert share_won([2] * 10) == pytest.approx((1, 0.7225, 1), abs=1e-4)


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        (["stedy"], "'stedy' is neither a program nor one of these players: gentle"),
        (["'unclosed"], "neither a program"),
        (["simple", "--games", "0"], "--games must be"),
        (["simple", "--target", "501"], "from 1 to 500"),
        ([python("-c", "pass")], "exited with status 0 before it answered"),
        ([python("-c", "input(); exit(3)")], "exited with status 3 before it answered"),
        (["sh -c 'kill -9 $$'"], "was killed by signal 9"),
        ([python("-c", "input(); print()")], "answered with a blank line. It was sent {"),
        ([python("-c", "input(); print('fold')")], "answered 'fold', which is not a move"),
        ([python("-c", "input(); print('draw')")], "played 'draw' when sent .* take the upcard"),
    ],
)
def test_a_match_that_cannot_be_played_says_why(arguments, reason):
    with pytest.raises(CommandError, match=reason):
        arena("steady", "--games", "2", *arguments)


@pytest.mark.parametrize(
    ("script", "reason"),
    [
        ("read a; read b", "was silent for 0.2 seconds.*flush"),
        ("printf dr; read a; read b", "wrote only 'dr' for 0.2 seconds.*newline"),
        ("exec >&-; sleep 60", "closed its output"),
    ],
)
def test_a_program_that_stalls_is_stopped(monkeypatch, script, reason):
    monkeypatch.setattr(bots, "MOVE_TIMEOUT_SECONDS", 0.2)
    monkeypatch.setattr(bots, "EXIT_TIMEOUT_SECONDS", 0.05)
    bot = bots.Program(shlex.join(["sh", "-c", script]))
    with pytest.raises(bots.PlayerError, match=reason):
        bot(deal(DECK, Seat.NORTH).position(Seat.SOUTH))
    bot.stop()
    assert bot.bot.returncode is not None

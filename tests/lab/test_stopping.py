"""The `arena` command leaves no process running, whether it finishes or is stopped.

Its child processes inherit its stderr, so that pipe closes only when all of them have exited.
"""

import os
import shlex
import signal
import subprocess

import pytest

from tests.servers import COMMAND


def arena_against(script, *options):
    command = [*COMMAND, "arena", "steady", shlex.join(["sh", "-c", script]), *options]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    return subprocess.Popen(command, start_new_session=True, **pipes)


@pytest.mark.parametrize(
    ("send", "number"),
    [(os.killpg, signal.SIGINT), (os.kill, signal.SIGKILL)],
    ids=["Ctrl-C", "kill -9"],
)
def test_a_stopped_arena_leaves_nothing_running_and_no_traceback(send, number):
    with arena_against("sleep 60 & echo started >&2; wait", "--games", "8", "--jobs", "2") as arena:
        assert arena.stderr.readline() == "started\n"
        send(arena.pid, number)
        assert arena.communicate(timeout=20) == ("", "")
    assert arena.returncode == -number


def test_a_finished_arena_lets_a_bot_finish_and_then_kills_what_is_left():
    bot = f"{shlex.join(COMMAND)} bot; echo finished >&2; sleep 60"
    with arena_against(bot, "--games", "2", "--target", "0", "--jobs", "1") as arena:
        report, errors = arena.communicate(timeout=30)
    assert "A won 50.0%" in report
    assert (arena.returncode, errors) == (0, "finished\n")

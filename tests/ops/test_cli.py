"""What `gin-rummy` adds to Django's command line: its version, and messages for errors."""

import os
import subprocess
import sys
from importlib.metadata import version

import pytest
from django.core.management import CommandError

from gin_site import cli
from tests.servers import COMMAND


@pytest.mark.parametrize("arguments", [["--version"], ["version"], ["backup", "--version"]])
def test_the_version_is_this_packages(arguments, monkeypatch, capsys):
    monkeypatch.setattr(sys, "argv", ["gin-rummy", *arguments])
    # `cli.main` overwrites this variable, so have monkeypatch restore it afterwards.
    monkeypatch.setenv("DJANGO_SETTINGS_MODULE", "tests.settings")
    cli.main()
    assert capsys.readouterr().out == f"gin-rummy {version('gin-rummy')}\n"


def test_a_reader_that_has_left_ends_the_command_quietly(used_site):
    reader, writer = os.pipe()
    os.close(reader)
    environment = {"GIN_DATA_DIR": used_site.data}
    result = subprocess.run(
        [*COMMAND, "feedback"], env=environment, stdout=writer, stderr=subprocess.PIPE
    )
    os.close(writer)
    assert (result.returncode, result.stderr) == (141, b"")
    assert "Très bien" in used_site.run("feedback")


@pytest.mark.parametrize(
    ("env", "reason"),
    [
        ({"GIN_DATA_DIR": "~nosuchuser/x"}, "GIN_DATA_DIR is '~nosuchuser/x'"),
        ({"GIN_SITE_URL": "example"}, "GIN_SITE_URL is 'example'"),
        ({"GIN_DATA_DIR": "/dev/null/data"}, "Cannot write to the data folder"),
    ],
)
def test_a_wrong_start_is_explained_and_leaves_nothing_behind(new_site, env, reason):
    site = new_site("sqlite")
    site.env |= env
    result = site.run()
    assert result.returncode == 1
    assert reason in result.stderr
    assert "Traceback" not in result.stderr
    assert not site.data.exists()


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        (["serve", "--bind", "8000"], "is not HOST:PORT"),
        (["serve", "--workers", "0"], "1 or more"),
        (["backup", "site.zip"], "Set GIN_DATA_DIR"),
    ],
)
def test_a_wrong_command_is_explained_and_leaves_nothing_behind(new_local_site, arguments, reason):
    site = new_local_site("sqlite")
    with pytest.raises(CommandError, match=reason):
        site.run(*arguments)
    assert not site.data.exists()


@pytest.mark.skipif(sys.platform != "linux", reason="It counts threads through /proc.")
def test_numpy_starts_no_threads_under_the_command():
    code = (
        "import os, gin_site.cli; gin_site.cli.main(); import game.opponent.levels; "
        "print(len(os.listdir('/proc/self/task')))"
    )
    command, env = [sys.executable, "-c", code, "--version"], {"OPENBLAS_NUM_THREADS": "8"}
    assert subprocess.check_output(command, env=env, text=True).endswith("\n1\n")

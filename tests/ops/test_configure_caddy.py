"""The installer's changes to the site owner's Caddyfile, checked by running Caddy."""

import json
import subprocess

import pytest

from tests.programs import program
from tests.proxies import DEPLOY

OTHER_SITE = "other.example {\n\trespond hello\n}\n"


def configure(folder, *address):
    program("caddy")
    command = [DEPLOY / "configure-caddy.sh", folder, *address]
    return subprocess.run(command, capture_output=True, text=True)


def contents(folder):
    return {path.name: path.read_text() for path in folder.iterdir()}


@pytest.mark.parametrize(
    "caddyfile",
    ["", f"# Mine.\n\n{OTHER_SITE}", f"# Mine.\n{{\n\temail me@other.example\n}}\n{OTHER_SITE}"],
    ids=["empty", "another site", "global options"],
)
def test_the_site_and_its_options_are_added_once_and_the_owners_lines_stay(tmp_path, caddyfile):
    (tmp_path / "Caddyfile").write_text(caddyfile)
    assert configure(tmp_path, "https://cards.example").returncode == 0
    installed = contents(tmp_path)
    assert set(caddyfile.splitlines()) <= set(installed["Caddyfile"].splitlines())
    adapted = subprocess.check_output(["caddy", "adapt"], cwd=tmp_path, stderr=subprocess.DEVNULL)
    logs = json.loads(adapted)["logging"]["logs"]
    assert logs["default"]["exclude"] == ["http.handlers.reverse_proxy"]
    assert b'"cards.example"' in adapted

    assert configure(tmp_path).returncode == 0
    assert contents(tmp_path) == installed


def test_options_that_clash_with_the_owners_leave_caddy_as_it_was(tmp_path):
    caddyfile = f"{{\n\tlog {{\n\t\tlevel WARN\n\t}}\n}}\n{OTHER_SITE}"
    (tmp_path / "Caddyfile").write_text(caddyfile)
    refusal = configure(tmp_path, "https://cards.example")
    assert (refusal.returncode, "merge" in refusal.stderr) == (1, True)
    assert contents(tmp_path) == {"Caddyfile": caddyfile}

    (tmp_path / "Caddyfile").write_text(f"# import gin-rummy-options.caddy\n{caddyfile}")
    assert configure(tmp_path, "https://cards.example").returncode == 0

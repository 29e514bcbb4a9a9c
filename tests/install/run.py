"""Installs, upgrades and restores the site under systemd. Run `make test-install`, as root.

The tests run in order on one machine. They install the committed code, not the working tree.
"""

import os
import shutil
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest

from tests.install.machine import OLD_DJANGO, booted, build
from tests.servers import Caller, wait_for

SITE = SimpleNamespace(url="https://localhost")
UPGRADE = "/srv/new/gin_site/deploy/install.sh"
AUTHORITY = "var/lib/caddy/.local/share/caddy/pki/authorities/local/root.crt"


@pytest.fixture(scope="module")
def machine(tmp_path_factory):
    tree = tmp_path_factory.mktemp("install") / "debian"
    build(tree)
    with booted(tree) as machine:
        machine.copy_source(os.environ.get("GIN_TEST_FROM") or "HEAD", "srv/old")
        machine.copy_source("HEAD", "srv/new")
        yield machine
    shutil.rmtree(tree)


@pytest.fixture(scope="module")
def visitor(machine):
    """Install the site, and yield an HTTP client that has started a game on it."""
    assert "The site is up" in machine.run(f"/srv/old/gin_site/deploy/install.sh {SITE.url}")
    wait_for(lambda: list(machine.tree.glob("var/lib/caddy/**/localhost.crt")))
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SSL_CERT_FILE", str(machine.tree / AUTHORITY))
        visitor = Caller(SITE)
        visitor.opener.addheaders.append(("Origin", SITE.url))
        assert visitor.new_game().phase
        yield visitor


def play(visitor):
    """Make a move, and return the turn counter after it."""
    page = visitor.get("/")
    assert page.phase, "The visitor's game is gone."
    following = visitor.new_game() if page.phase == "game-over" else visitor.move(page)
    assert (following.status, following.notice) == (200, "")
    return int(following.turn)


def restart(machine):
    machine.run("systemctl reset-failed; systemctl restart gin-rummy")
    wait_for(lambda: Caller(SITE).get("/healthz").status == 200)


def test_install_play_and_send_feedback(machine, visitor):
    assert play(visitor) + 1 == play(visitor)
    visitor.post("/feedback", visitor.get("/"), message="It costs $HOME & more")
    assert "| It costs $HOME & more" in machine.run("gin-rummy feedback --search '$HOME &'")


def test_an_upgrade_keeps_the_game_and_brings_djangos_patches_and_caddys_options(machine, visitor):
    machine.run(f"/opt/gin-rummy/bin/pip install django=={OLD_DJANGO}")
    turn = play(visitor)
    machine.run(UPGRADE)
    assert machine.run("/opt/gin-rummy/bin/python -m django --version").strip() != OLD_DJANGO
    assert "http.handlers.reverse_proxy" in machine.run("cd /etc/caddy; caddy adapt")
    assert play(visitor) == turn + 1


def test_a_move_made_while_the_site_is_down_waits_for_it(machine, visitor):
    page = visitor.new_game()
    machine.run("systemctl stop gin-rummy")
    with ThreadPoolExecutor() as pool:
        answer = pool.submit(visitor.move, page)
        restart(machine)
    assert int(answer.result().turn) == int(page.turn) + 1


def test_the_daily_chores_run_in_their_sandbox(machine, visitor):
    machine.run("systemctl is-active gin-rummy-daily.timer; systemctl start gin-rummy-daily")
    assert "Backed up in" in machine.run("journalctl -u gin-rummy-daily")
    assert "daily.zip" in machine.run("ls /var/lib/gin-rummy/backups")


def test_a_restore_goes_back_to_the_backup(machine, visitor):
    turn = play(visitor)
    machine.run("gin-rummy backup /tmp/site.zip")
    play(visitor)
    machine.run("systemctl stop gin-rummy")
    assert "restored into /var/lib/gin-rummy" in machine.run("gin-rummy restore /tmp/site.zip")
    restart(machine)
    assert int(visitor.get("/").turn) == turn


def test_the_move_to_postgresql_is_encrypted_and_commands_follow_it(machine, visitor):
    # The URL contains $ and & to check that no shell interprets it.
    url = "postgresql://gin:pa$word@localhost/gin?connect_timeout=9&application_name=gin"
    turn = play(visitor)
    machine.run(f"""
        apt-get install -y -qq postgresql
        cd /
        runuser -u postgres -- psql -c "CREATE ROLE gin LOGIN PASSWORD 'pa\\$word'"
        runuser -u postgres -- createdb --owner gin gin
        /opt/gin-rummy/bin/pip install '/srv/new[postgres]'
        systemctl stop gin-rummy
        gin-rummy backup /tmp/site.zip
        echo 'DATABASE_URL={url}' >>/etc/gin-rummy.env
    """)
    assert "restored into PostgreSQL" in machine.run("gin-rummy restore /tmp/site.zip")
    restart(machine)
    assert play(visitor) == turn + 1
    query = "SELECT DISTINCT ssl FROM pg_stat_ssl JOIN pg_stat_activity USING (pid)"
    query += " WHERE application_name = 'gin'"
    assert machine.run(f'cd /; runuser -u postgres -- psql -Atc "{query}"') == "t\n"
    visitor.post("/feedback", visitor.get("/"), message="On PostgreSQL")
    assert "| On PostgreSQL" in machine.run("DATABASE_URL=stale gin-rummy feedback")
    machine.run("systemctl start gin-rummy-daily")


def test_an_upgrade_rebuilds_an_environment_that_was_made_for_another_python(machine, visitor):
    turn = play(visitor)
    machine.run("cd /opt/gin-rummy/lib; mv python3.* python3.10")
    machine.run(UPGRADE)
    assert play(visitor) == turn + 1


def test_the_journal_names_no_page_that_was_visited(machine, visitor):
    journal = machine.run("journalctl")
    assert "Gin Rummy is ready" in journal
    assert [word for word in ("/feedback", "/move", "Traceback") if word in journal] == []

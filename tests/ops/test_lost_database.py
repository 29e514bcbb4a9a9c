"""A site that has lost its database never starts again as an empty one."""

import os
import subprocess
import time

import psycopg
import pytest
from django.core.management import CommandError

from tests import postgres
from tests.ops.conftest import BACKUP

COMMANDS = (["migrate"], ["daily"], ["feedback"], ["stats"], ["backup"])


def contents(site):
    """Return the data folder's files, except the one in which `daily` records its runs."""
    return {path: data for path, data in site.files().items() if path.name != "chores.json"}


@pytest.mark.parametrize("loss", [os.unlink, lambda path: os.truncate(path, 0)])
def test_every_command_refuses_a_lost_database_until_a_restore_brings_it_back(used_site, loss):
    used_site.run("daily")
    loss(used_site.data / "gin.sqlite3")
    before = contents(used_site)
    for command in COMMANDS:
        with pytest.raises(CommandError, match=r"missing or empty.*gin-rummy restore"):
            used_site.run(*command)
    assert contents(used_site) == before
    used_site.run("restore", *used_site.data.glob("backups/*-daily.zip"))
    assert "Très bien" in used_site.run("feedback")
    assert "missing" not in used_site.run("stats")


def test_a_database_that_was_put_back_is_no_longer_called_missing(used_site):
    aside = (used_site.data / "gin.sqlite3").rename(used_site.folder / "aside")
    with pytest.raises(CommandError, match="missing"):
        used_site.run("daily")
    aside.rename(used_site.data / "gin.sqlite3")
    assert "missing" not in used_site.run("stats")


def test_serve_refuses_a_lost_database_and_the_way_to_start_afresh_works(used_site, new_site):
    used_site.run("daily")
    (used_site.data / "gin.sqlite3").unlink()
    server = new_site("sqlite")
    server.env["GIN_DATA_DIR"] = used_site.data
    refusal = server.run("serve", "--bind", "127.0.0.1:0")
    assert (refusal.returncode, len(refusal.stderr.splitlines())) == (1, 1)
    assert not (used_site.data / "gin.sqlite3").exists()
    names = refusal.stderr.rpartition(": ")[2].strip()
    subprocess.run(f"mv {names} ..", shell=True, check=True, cwd=used_site.data)
    used_site.run("migrate")
    assert used_site.run("feedback") == "No unread messages.\n"


def test_a_look_at_the_plan_does_not_make_a_folder_count_as_used(new_local_site):
    site = new_local_site("sqlite")
    site.run("migrate", "--plan")
    assert "Applying game.0001_initial... OK" in site.run("migrate")


def test_an_emptied_postgresql_database_is_refused(new_local_site):
    site = new_local_site("postgresql")
    site.run("migrate")
    site.url = postgres.new_database()
    with pytest.raises(CommandError, match=r"missing or empty.*Check DATABASE_URL"):
        site.run("migrate")


def test_a_sqlite_site_must_be_moved_to_postgresql_and_its_file_then_expires(used_site):
    site, url = used_site, postgres.new_database()
    site.url = url
    with pytest.raises(CommandError, match="To move its SQLite site"):
        site.run("migrate")
    with psycopg.connect(url) as database:
        assert not database.execute("SELECT FROM pg_tables WHERE schemaname = 'public'").rowcount

    site.url = ""
    site.run("backup")
    site.url = url
    said = site.run("restore", *site.data.glob("backups/*-by-hand.zip"))
    site.run("daily")
    assert "Très bien" in site.run("feedback")
    site.url = ""
    with pytest.raises(CommandError, match="Check DATABASE_URL"):
        site.run("migrate")

    site.url = url
    [retired] = site.data.glob("backups/*-replaced")
    assert said.endswith(f"The one that it replaced is kept in {retired}\n")
    assert {"gin.sqlite3", "secret-key"} <= {path.name for path in retired.iterdir()}
    for path in (retired, *site.data.glob("backups/*-by-hand.zip")):
        os.utime(path, (0, time.time() - 31 * 86400))
    site.run("daily")
    assert [path for path in site.files() if "sqlite" in path.name or "hand" in path.name] == []


def test_a_sqlite_site_that_an_earlier_move_left_behind_is_retired_too(new_local_site):
    site = new_local_site("postgresql")
    site.run("restore", BACKUP)
    (site.data / "gin.sqlite3").write_text("Left behind")
    assert "will expire in" in site.run("daily", "--clock-is-right")
    assert [path.parent.parent.name for path in site.data.rglob("gin.sqlite3")] == ["backups"]

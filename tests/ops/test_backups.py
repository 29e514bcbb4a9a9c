import errno
import os
import sqlite3
import subprocess
import sys
import zipfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command
from django.db import connection

from gin_site.ops import files
from tests.ops.conftest import BACKUP, LocalSite
from tests.servers import Caller


@pytest.mark.usefixtures("local_commands")
def test_a_backup_made_during_play_brings_visitors_their_games_on_a_new_machine(running, site):
    old, new = running, site
    resting, busy, file = Caller(old), Caller(old), old.folder / "site.zip"
    left_at, page = resting.new_game(), busy.new_game()
    first_turn = int(page.turn)
    with ThreadPoolExecutor() as pool:
        backup = pool.submit(old.run, "backup", file)
        while not backup.done():
            page = busy.new_game() if page.phase == "game-over" else busy.move(page)
            assert (page.status, page.notice) == (200, "")
    assert (backup.result().returncode, file.stat().st_mode & 0o777) == (0, 0o600)
    with pytest.raises(CommandError, match="The site is running"):
        LocalSite.of(old).run("restore", file)

    LocalSite.of(new).run("restore", file)
    new.start()
    resting.site = busy.site = new
    assert resting.get("/").cards("#table") == left_at.cards("#table")
    moved = resting.move(left_at)
    assert (moved.notice, int(moved.turn)) == ("", int(left_at.turn) + 1)
    assert first_turn <= int(busy.get("/").turn) <= int(page.turn)


def test_a_restore_says_where_it_went_and_keeps_what_it_replaces(new_local_site):
    site = new_local_site(connection.vendor)
    first = site.run("restore", BACKUP)
    assert f"restored into {'PostgreSQL' if site.url else site.data}" in first
    assert "No site was there before" in first
    site.run("feedback", "--mark-read")
    kept = site.run("restore", BACKUP).split()[-1]
    with zipfile.ZipFile(kept) as archive:
        replaced = archive.extract("gin.sqlite3", site.folder)
    with closing(sqlite3.connect(replaced)) as database:
        assert database.execute("SELECT is_read FROM feedback_message").fetchall() == [(1,)]
    assert "Très bien" in site.run("feedback")


def test_a_restore_keeps_even_a_database_that_is_too_damaged_to_open(new_local_site):
    site = new_local_site("sqlite")
    site.data.mkdir()
    (site.data / "gin.sqlite3").write_text("Not a database. " * 99)
    site.run("restore", BACKUP)
    [kept] = site.data.glob("backups/*-replaced/gin.sqlite3")
    assert kept.read_text().startswith("Not a database")


def test_a_restore_that_stops_while_moving_a_damaged_site_says_where_its_files_went(
    new_local_site, monkeypatch
):
    site, rename = new_local_site("sqlite"), Path.rename
    site.data.mkdir()
    for name in ("gin.sqlite3", "secret-key"):
        (site.data / name).write_text("Not a database. " * 99)

    def failing_for_the_key(path, target):
        if path.name == "secret-key":
            raise OSError(errno.EBUSY, "Device or resource busy")
        return rename(path, target)

    monkeypatch.setattr(Path, "rename", failing_for_the_key)
    with pytest.raises(CommandError) as stopped:
        site.run("restore", BACKUP)
    [kept] = site.data.glob("backups/*-replaced/gin.sqlite3")
    assert str(kept.parent) in str(stopped.value)
    assert "Nothing was changed" not in str(stopped.value)


def rezipped(path, name, change):
    with zipfile.ZipFile(BACKUP) as whole, zipfile.ZipFile(path, "w") as archive:
        for each in whole.namelist():
            archive.writestr(each, change(whole.read(each)) if each == name else whole.read(each))


DAMAGE = {
    "missing": lambda path: None,
    "empty": lambda path: path.touch(),
    "cut short": lambda path: path.write_bytes(BACKUP.read_bytes()[:-200]),
    "another zip": lambda path: zipfile.ZipFile(path, "w").close(),
    "no key": lambda path: rezipped(path, "secret-key", lambda _: b""),
    "no tables": lambda path: rezipped(path, "gin.sqlite3", lambda _: b""),
    "bad pages": lambda path: rezipped(path, "gin.sqlite3", lambda old: old[:-8192] + bytes(8192)),
    "foreign": lambda path: rezipped(
        path, "gin.sqlite3", lambda old: old.replace(b"game0001", b"shop0001")
    ),
    "newer": lambda path: rezipped(
        path, "gin.sqlite3", lambda old: old.replace(b"0002_r", b"0009_r")
    ),
}


@pytest.mark.parametrize("damage", DAMAGE.values(), ids=DAMAGE)
def test_a_restore_checks_the_file_first(damage, tmp_path, settings, django_db_blocker):
    settings.DATA_DIR = tmp_path / "data"
    damage(tmp_path / "site.zip")
    reason = r"site.zip.*(Nothing was changed|left untouched)"
    with django_db_blocker.unblock(), pytest.raises(CommandError, match=reason):
        call_command("restore", tmp_path / "site.zip")
    assert {path.name for path in settings.DATA_DIR.rglob("*")} == {"in-use", "backups"}


@pytest.mark.django_db(transaction=True)
def test_a_backup_that_cannot_be_written_says_why(settings, tmp_path):
    with pytest.raises(CommandError, match="No such file or directory"):
        call_command("backup", tmp_path / "nowhere" / "site.zip")
    with pytest.raises(CommandError, match="part of the site itself"):
        call_command("backup", settings.DATA_DIR / "gin.sqlite3")
    os.mkfifo(tmp_path / "pipe")
    (tmp_path / "loop").symlink_to(tmp_path / "loop")
    for name in ("pipe", "loop", "."):
        with pytest.raises(CommandError, match="not an ordinary file"):
            call_command("backup", tmp_path / name)


def test_a_backup_is_written_through_a_symbolic_link(used_site, tmp_path):
    link = used_site.folder / "latest.zip"
    link.symlink_to(tmp_path / "site.zip")
    used_site.run("backup", link)
    assert (link.is_symlink(), zipfile.is_zipfile(tmp_path / "site.zip")) == (True, True)


KILLED_BEFORE_THE_RENAME = """
import os
from gin_site import cli
from gin_site.ops import files
files.move_into_place = lambda draft, path: os.kill(os.getpid(), 9)
cli.main()
"""


@pytest.mark.parametrize("is_elsewhere", [False, True])
def test_the_next_backup_removes_what_a_killed_one_left(used_site, is_elsewhere):
    command = ["backup", used_site.folder / "site.zip"] if is_elsewhere else ["backup"]
    killed = [sys.executable, "-c", KILLED_BEFORE_THE_RENAME, *command]
    subprocess.run(killed, env={"GIN_DATA_DIR": used_site.data})
    [left] = used_site.folder.rglob(".unfinished-*/gin.sqlite3")
    used_site.run(*command)
    assert not left.parent.exists()


def test_a_backup_leaves_alone_what_another_is_writing(used_site):
    with files.scratch_folder(used_site.data / "backups") as in_use:
        used_site.run("backup")
        assert in_use.exists()


def test_a_note_survives_a_backup_and_a_restore(used_site, new_local_site):
    used_site.run("note", "Très bien, merci")
    used_site.run("backup", file := used_site.folder / "site.zip")
    (new := new_local_site(connection.vendor)).run("restore", file)
    assert "| Très bien, merci" in new.run("note")
    assert new.run("note", "Another").startswith("Note 2 ")


@pytest.mark.parametrize("command", ["feedback --delete 1", "note", "stats"])
def test_a_command_that_needs_the_new_format_refuses_an_older_one(new_local_site, command):
    site = new_local_site("sqlite")
    with zipfile.ZipFile(BACKUP) as archive:
        archive.extractall(site.data)
    with pytest.raises(CommandError, match="from an older release"):
        site.run(*command.split())


@pytest.mark.parametrize("arguments", [[], ["--mark-read"], ["--delete", 1], ["--mail"]])
def test_feedback_leaves_a_newer_releases_database_untouched(new_local_site, arguments):
    site = new_local_site("sqlite")
    DAMAGE["newer"](site.folder / "newer.zip")
    with zipfile.ZipFile(site.folder / "newer.zip") as archive:
        archive.extractall(site.data)
    with pytest.raises(CommandError, match="from a newer release"):
        site.run("feedback", *arguments)


def test_going_back_a_release_keeps_the_newer_site(new_local_site):
    site = new_local_site("sqlite")
    DAMAGE["newer"](site.folder / "newer.zip")
    with zipfile.ZipFile(site.folder / "newer.zip") as archive:
        archive.extractall(site.data)
    site.run("restore", BACKUP)
    with zipfile.ZipFile(*site.data.glob("backups/*-replaced.zip")) as kept:
        assert b"0009_r" in kept.read("gin.sqlite3")

"""Restoring a backup brings back no deleted player data, revoked device or old recovery code."""

import fcntl
import os
import shutil
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta
from itertools import permutations

import psycopg
import pytest
from django.core.management import CommandError
from django.db import connection
from django.utils import timezone

from game.models import Player, Revocation
from gin_site.feedback.models import Message, Note
from gin_site.ops import backends, locks
from tests import positions
from tests.ops.conftest import BACKUP, LocalSite
from tests.servers import Caller, wait_for
from tests.visitor import Visitor
from tests.web.record.test_recovery import games_seen_by, joined_to, new_code


class Backups:
    """Backs up and restores a site whose pages are served in this process."""

    def __init__(self, site):
        self.site, self.count = site, 0

    def make(self):
        self.count += 1
        self.site.run("backup", file := self.site.folder / f"{self.count}.zip")
        return file

    def restore(self, file):
        connection.close()
        return self.site.run("restore", file)


@pytest.fixture
def backups(new_local_site, settings):
    # The ops middleware rejects requests after the database is replaced, until the server restarts.
    # These tests have no server to restart, so they remove it.
    settings.MIDDLEWARE = [each for each in settings.MIDDLEWARE if ".ops." not in each]
    site = new_local_site(connection.vendor)
    site.run("restore", BACKUP)
    with site.in_use():
        yield Backups(site)


def damage(site):
    (site.data / "gin.sqlite3").write_text("Not a database. " * 99)


MISHAPS = {
    "nothing": lambda site: None,
    "database lost": lambda site: (site.data / "gin.sqlite3").unlink(),
    "database damaged": damage,
    "done on another server": lambda site: shutil.rmtree(site.data / "revocations"),
}


@pytest.mark.parametrize("mishap", MISHAPS)
def test_a_deletion_a_shut_out_and_a_new_code_outlast_a_restore(backups, mishap):
    if backups.site.url and "database" in mishap:
        pytest.skip("PostgreSQL has no file of the site's.")
    leaving, owner, careful, bystander = (Visitor(positions.GIN) for _ in range(4))
    old_codes = [new_code(each) for each in (leaving, owner, careful)]
    thief, tablet = joined_to(old_codes[1]), joined_to(old_codes[2])
    salt = Player.objects.get(pk=leaving.client.session["player"]).hand.salt
    file = backups.make()
    leaving.post("/record/delete")
    new_codes = [new_code(owner, alone="on"), new_code(careful)]
    # A player whose row is lost, and who did not ask for deletion, must come back in the restore.
    Player.objects.filter(pk=bystander.client.session["player"]).delete()
    connection.close()
    MISHAPS[mishap](backups.site)

    assert "new codes that were kept: 3" in backups.restore(file)
    assert [games_seen_by(each) for each in (owner, careful, tablet, bystander)] == [1] * 4
    assert [games_seen_by(each) for each in (thief, *map(joined_to, old_codes))] == [0] * 4
    assert [games_seen_by(joined_to(code)) for code in new_codes] == [1, 1]
    assert owner.get("/").phase == "game-over"
    if not backups.site.url:
        assert salt.encode() not in (backups.site.data / "gin.sqlite3").read_bytes()


def test_records_that_were_joined_after_the_backup_share_their_fate(backups):
    phone, laptop, leaving, its_tablet = (Visitor(positions.GIN) for _ in range(4))
    laptops_code, tablets_code, file = new_code(laptop), new_code(its_tablet), backups.make()
    before = Player.objects.count()
    laptop.post("/recover", code=new_code(phone))
    code = new_code(laptop, alone="on")
    its_tablet.post("/recover", code=new_code(leaving))
    new_code(leaving, alone="on")
    leaving.post("/record/delete")

    backups.restore(file)
    assert [games_seen_by(each) for each in (laptop, joined_to(code))] == [2, 2]
    gone = phone, its_tablet, joined_to(laptops_code), joined_to(tablets_code)
    assert [games_seen_by(each) for each in gone] == [0] * 4
    assert Player.objects.count() == before - 3


def test_only_the_latest_code_works_whichever_backup_is_restored_and_in_any_order(backups):
    owner, files, codes = Visitor(positions.GIN), [], []
    for fields in ({}, {"alone": "on"}):
        files.append(backups.make())
        codes.append(new_code(owner, **fields))
    files.append(backups.make())
    backups.restore(files[0])
    codes.append(new_code(owner))
    for file in files[:0:-1]:
        backups.restore(file)
        assert [games_seen_by(joined_to(code)) for code in codes] == [0, 0, 1]
        assert games_seen_by(owner) == 1


def test_a_copy_that_should_have_expired_brings_back_no_old_code(backups):
    owner = Visitor(positions.GIN)
    old = new_code(owner)
    [copy] = backups.site.data.glob("revocations/*")
    only_the_first, new = copy.read_text(), new_code(owner)
    Revocation.objects.all().delete()
    copy.write_text(f'{only_the_first}{{"model": "game.revoc')
    backups.restore(backups.make())
    assert [games_seen_by(joined_to(code)) for code in (old, new)] == [0, 1]


def set_clock(monkeypatch, days):
    moment = datetime.now(UTC) + timedelta(days=days)
    monkeypatch.setattr(timezone, "now", lambda: moment)


@pytest.mark.parametrize("days", list(permutations([-730, 0, 730])), ids=str)
def test_no_clock_changes_the_order_of_codes_and_deletions(backups, monkeypatch, days):
    owner, leaving, file = Visitor(positions.GIN), Visitor(positions.GIN), backups.make()
    before, codes = Player.objects.count(), []
    for day, fields in zip(days, [{"alone": "on"}, {"alone": "on"}, {}], strict=True):
        set_clock(monkeypatch, day)
        codes.append(new_code(owner, **fields))
        new_code(leaving, **fields) if fields else leaving.post("/record/delete")
    set_clock(monkeypatch, 0)
    backups.site.run("daily", "--clock-is-right")
    backups.restore(file)
    assert [games_seen_by(each) for each in (owner, *map(joined_to, codes))] == [1, 0, 0, 1]
    assert Player.objects.count() == before - 1


def test_a_backup_from_a_year_ago_brings_back_nothing_that_was_withdrawn(backups, monkeypatch):
    owner, leaving = Visitor(positions.GIN), Visitor(positions.GIN)
    codes, file = [new_code(owner), new_code(leaving)], backups.make()
    codes.append(new_code(owner))
    leaving.post("/record/delete")
    for path in backups.site.data.glob("backups/*"):
        path.unlink()
    set_clock(monkeypatch, 365)
    backups.site.run("daily", "--clock-is-right")
    assert "older release" not in backups.restore(file)
    assert [games_seen_by(joined_to(code)) for code in codes] == [0, 0, 1]
    assert "older release, which kept no lasting note" in backups.restore(BACKUP)


def test_a_deletion_that_an_older_release_undid_is_not_repeated_on_a_later_backup(backups):
    leaving = Visitor(positions.GIN)
    tablet, before_upgrade = joined_to(new_code(leaving)), backups.make()
    leaving.post("/record/delete")
    # Simulate a restore by an older release, which ignores the revocation files but keeps them.
    notes = (backups.site.data / "revocations").rename(backups.site.folder / "aside")
    Revocation.objects.all().delete()
    backups.restore(before_upgrade)
    notes.rename(backups.site.data / "revocations")
    for _ in range(2):
        assert "were kept: 0" in backups.restore(backups.make())
        assert games_seen_by(tablet) == 1


def test_deleted_messages_and_notes_stay_deleted_and_take_no_other_with_them(backups):
    def add(text):
        return [model.objects.create(text=text).pk for model in (Message, Note)]

    def delete(message, note):
        backups.site.run("feedback", "--delete", message)
        backups.site.run("note", "--delete", note)

    empty, first, _ = backups.make(), add("Unkind"), add("Kind")
    full = backups.make()
    delete(*first)
    backups.restore(empty)
    assert add("Unkind too") == first
    delete(*add("Under the number of the kind one"))
    backups.restore(full)
    assert [each.text for each in Message.objects.order_by("pk")] == ["Très bien ♥", "Kind"]
    assert [each.text for each in Note.objects.all()] == ["Kind"]


def test_the_daily_chores_cannot_begin_while_the_site_is_being_replaced(used_site, monkeypatch):
    folder = os.open(used_site.data, os.O_RDONLY)

    def take_the_chores_turn(*files):
        fcntl.flock(folder, fcntl.LOCK_EX | fcntl.LOCK_NB)

    monkeypatch.setattr(backends.SQLite, "replace_with", take_the_chores_turn)
    with pytest.raises(BlockingIOError):
        used_site.run("restore", BACKUP)
    os.close(folder)


@pytest.mark.usefixtures("local_commands")
def test_on_postgresql_a_restore_sees_another_server_and_what_was_deleted_there(new_site):
    server, elsewhere = new_site("postgresql"), LocalSite.of(new_site("sqlite"))
    elsewhere.url = server.env["DATABASE_URL"]
    server.start()
    caller = Caller(server)
    caller.new_game()
    elsewhere.data.mkdir(exist_ok=True)
    elsewhere.run("backup", file := elsewhere.folder / "site.zip")
    caller.post("/record/delete", caller.get("/"))

    with psycopg.connect(elsewhere.url, autocommit=True) as database:
        here = "(SELECT oid FROM pg_database WHERE datname = current_database())"
        holders = f"FROM pg_locks WHERE locktype = 'advisory' AND database = {here}"
        wait_for(lambda: database.execute(f"SELECT 1 {holders}").fetchall())
        # Drop the connections that hold the lock, as a restart of PostgreSQL would.
        database.execute(f"SELECT pg_terminate_backend(pid, 60000) {holders}")
        wait_for(lambda: database.execute(f"SELECT 1 {holders}").fetchall())
        with pytest.raises(CommandError, match="Stop every server"):
            elsewhere.run("restore", file)

        server.kill()
        wait_for(lambda: not database.execute(f"SELECT 1 {holders}").fetchall())
        elsewhere.run("restore", file)
        assert database.execute("SELECT count(*) FROM game_player").fetchone() == (0,)


@pytest.mark.usefixtures("local_commands")
def test_on_postgresql_a_server_answers_nobody_during_a_restore_that_began_as_it_started(new_site):
    server = new_site("postgresql")
    LocalSite.of(server).run("migrate")
    url, waiting = server.env["DATABASE_URL"], "SELECT 1 FROM pg_locks WHERE NOT granted"
    with (
        ThreadPoolExecutor() as pool,
        psycopg.connect(url, autocommit=True) as restore,
        psycopg.connect(url) as obstacle,
    ):
        # Block the server's start-up, so that a restore can queue for the advisory lock and get it
        # as soon as the server releases it.
        obstacle.execute("LOCK TABLE django_migrations")
        start = pool.submit(server.start)
        wait_for(lambda: obstacle.execute(waiting).rowcount == 1)
        taking = pool.submit(restore.execute, "SELECT pg_advisory_lock(%s)", [locks.IN_USE_LOCK_ID])
        wait_for(lambda: obstacle.execute(waiting).rowcount == 2)
        obstacle.rollback()
        start.result()
        taking.result(timeout=30)
        assert [Caller(server).get("/healthz").status for _ in range(20)] == [503] * 20
    wait_for(lambda: Caller(server).get("/healthz").status == 200)

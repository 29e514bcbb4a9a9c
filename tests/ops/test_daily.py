"""`gin-rummy daily`: backups, expiry, a clock that jumps, and reporting errors to the owner."""

import json
import os
import shutil
import sqlite3
import time
from contextlib import closing
from datetime import timedelta
from io import StringIO
from itertools import pairwise
from unittest import mock

import pytest
from django.contrib.sessions.models import Session
from django.core.management import CommandError, call_command
from django.db import OperationalError, connection
from django.utils import timezone

from game.models import Game, Hand, Player, Revocation, SureDay
from game.store import revocations
from gin_site.ops import background, daily_status, safeguards
from gin_site.ops import backups as backup_files
from gin_site.ops.management.commands import daily as daily_command
from tests import positions
from tests.ops.conftest import BACKUP
from tests.visitor import Visitor
from tests.web.record.test_recovery import games_seen_by, new_code

pytestmark = pytest.mark.django_db(transaction=True)

DAY = 86400


@pytest.fixture(autouse=True)
def backups(settings, monkeypatch, tmp_path):
    monkeypatch.delenv("GIN_MAIL_TO", raising=False)
    settings.DATA_DIR = tmp_path
    return tmp_path / "backups"


@pytest.fixture
def set_clock(monkeypatch):
    """Return a function that sets the system clock to a number of days from the real time.

    Backups are replaced by empty files, whose modification time comes from that clock.
    """
    seconds, now = time.time, timezone.now

    def write(path):
        path.touch()
        os.utime(path, (0, time.time()))

    def set_clock(days):
        monkeypatch.setattr(time, "time", lambda: seconds() + days * DAY)
        monkeypatch.setattr(timezone, "now", lambda: now() + timedelta(days=days))

    monkeypatch.setattr(backup_files, "write", write)
    return set_clock


def daily(*arguments):
    output = StringIO()
    call_command("daily", *arguments, stdout=output)
    return output.getvalue()


def trouble():
    with pytest.raises(CommandError, match="Not every chore") as raised:
        daily()
    return str(raised.value)


def warned(command):
    errors = StringIO()
    call_command(command, stdout=StringIO(), stderr=errors)
    return errors.getvalue()


def stored():
    return [model.objects.count() for model in (Session, Player, Game, Hand)]


def test_no_backup_expires_while_the_database_is_damaged_and_the_owner_is_told(used_site):
    used_site.run("daily")
    old = used_site.data / "backups" / "99-daily.zip"
    old.touch()
    os.utime(old, (0, time.time() - 99 * DAY))
    with closing(sqlite3.connect(used_site.data / "gin.sqlite3")) as database:
        # The index no longer matches its table, which neither reading nor copying would notice.
        database.executescript(
            "CREATE INDEX broken ON feedback_message (text); PRAGMA writable_schema = ON;"
            "UPDATE sqlite_master SET sql = replace(sql, '(text)', '(day)') WHERE name = 'broken'"
        )
    with pytest.raises(CommandError, match=rf"{used_site.data} is damaged \(row 1 missing"):
        used_site.run("daily")
    assert old.exists()
    assert "is damaged" in used_site.run("stats")
    used_site.run("restore", BACKUP)
    assert "is damaged" not in used_site.run("stats")


def test_a_failed_backup_is_said_on_standard_error_until_one_succeeds(backups):
    daily()
    shutil.rmtree(backups)
    backups.touch()
    assert "File exists" in trouble()
    assert all("File exists" in warned(command) for command in ("stats", "feedback"))
    backups.unlink()
    daily()
    assert (warned("stats"), warned("feedback")) == ("", "")


def test_backups_expire_after_30_days_and_other_files_stay(backups):
    backups.mkdir()
    ages = {"29-daily.zip": 29, "31-daily.zip": 31, "32-by-hand.zip": 32, "photos.zip": 99}
    for name, days in ages.items():
        (backups / name).touch()
        os.utime(backups / name, (0, time.time() - days * DAY))
    assert "Expired backups deleted: 2" in daily()
    assert [name for name in ages if (backups / name).exists()] == ["29-daily.zip", "photos.zip"]


def test_a_quiet_site_clears_its_only_visitor_and_its_old_backups_unasked(set_clock, backups):
    gone = Visitor(positions.GIN)
    for day in range(1, 401, 21):
        set_clock(day)
        assert "visitors cleared: 0" in daily()
    set_clock(402)
    assert "visitors cleared: 1" in daily()
    assert (stored(), gone.get("/").phase) == ([0, 0, 0, 0], None)
    assert len(list(backups.iterdir())) == 3


def test_after_a_jump_nothing_expires_until_the_owner_confirms(set_clock, backups):
    Visitor(positions.GIN)
    daily()
    set_clock(500)
    assert "No visitor or backup expires" in trouble()
    assert f"clock says {timezone.localdate()}" in warned("stats")
    newcomers = [Visitor(positions.DRAW) for _ in range(2)]
    set_clock(501)
    assert "`gin-rummy daily --clock-is-right`" in trouble()
    assert (stored(), len(list(backups.iterdir()))) == ([3, 3, 3, 3], 3)
    said = daily("--clock-is-right")
    assert ("visitors cleared: 1" in said, "backups deleted: 1" in said) == (True, True)
    assert (stored(), newcomers[0].get("/").phase) == ([2, 2, 2, 2], "draw")
    daily()


@pytest.mark.parametrize("days", [3, 30])
def test_a_short_jump_that_is_mended_the_same_day_loses_nothing(set_clock, backups, days):
    absent, leaving = Visitor(positions.DRAW), Visitor(positions.GIN)
    leaving.post("/record/delete")
    Revocation.objects.update(at=timezone.now() - timedelta(days=5 * 365 + 1))
    Player.objects.update(last_played=timezone.localdate() - timedelta(days=399))
    Session.objects.update(expire_date=timezone.now() + timedelta(days=3))
    daily()
    (old := backups / "27-daily.zip").touch()
    os.utime(old, (0, time.time() - 27.5 * DAY))
    set_clock(days)
    daily()
    daily()  # After a boot, both the server and the systemd timer run `daily`.
    set_clock(0)
    assert (absent.get("/").phase, Revocation.objects.count(), old.exists()) == ("draw", 1, True)


def test_a_slow_clock_is_not_taken_for_mended_until_every_date_is(set_clock, monkeypatch):
    def locked(everything):
        raise OperationalError("database is locked")

    set_clock(-730)
    daily("--clock-is-right")
    Visitor(positions.DRAW)
    set_clock(0)
    with monkeypatch.context() as patch:
        patch.setattr(daily_command, "_redate_to_now", locked)
        with pytest.raises(CommandError, match="locked"):
            daily("--clock-was-behind")
    assert "visitors it would clear: 1" in trouble()


@pytest.mark.parametrize("days", [-730, -20_000])
def test_a_site_that_began_under_a_slow_clock_loses_nothing_when_it_is_mended(set_clock, days):
    set_clock(days)
    # Remove the trusted date that migrating the test database took from the real clock.
    SureDay.objects.all().delete()
    regular, leaving = Visitor(positions.DRAW), Visitor(positions.GIN)
    leaving.post("/record/delete")
    daily()
    set_clock(0)
    assert "visitors it would clear: 1" in trouble()
    said = daily("--clock-was-behind")
    assert ("visitors cleared: 0" in said, "backups deleted: 0" in said) == (True, True)
    assert Player.objects.get().last_played == timezone.localdate()
    assert (regular.get("/").phase, len(revocations.read_files())) == ("draw", 1)
    set_clock(403)
    assert "visitors cleared: 1" in daily("--clock-is-right")


WAYS_TO_PLAY = {
    "a move": lambda visitor, code: visitor.move("draw"),
    "a new game": lambda visitor, code: visitor.post("/new", turn=visitor.page.turn),
    "a lesson": lambda visitor, code: visitor.post("/learn/first-hand/finish"),
    "a code": lambda visitor, code: visitor.post("/recover", code=code),
    "a shut-out": lambda visitor, code: new_code(visitor, alone="on"),
}


@pytest.mark.parametrize("days", [-730, -200, 730])
@pytest.mark.parametrize("way", WAYS_TO_PLAY)
def test_play_under_a_wrong_clock_finds_the_record_and_leaves_it_its_full_life(
    set_clock, way, days
):
    regular = Visitor(positions.DRAW)
    code = new_code(regular)
    regular.get("/")
    daily()
    set_clock(days)
    WAYS_TO_PLAY[way](regular, code)
    newcomer = Visitor()
    turn = newcomer.post("/new").turn
    trouble()
    set_clock(0)
    assert "visitors cleared: 0" in daily()
    assert games_seen_by(regular) == 1 + (way == "a new game")
    assert newcomer.get("/").turn == turn
    today = timezone.localdate()
    assert [player.last_played for player in Player.objects.all()] == [today] * 2
    assert [(each.expire_date.date() - today).days for each in Session.objects.all()] == [400] * 2


@pytest.mark.parametrize("days", [-900, 900])
def test_a_backup_made_under_a_wrong_clock_lasts_its_30_days(set_clock, backups, days):
    daily()
    set_clock(days)
    trouble()
    both = set(backups.iterdir())
    for day in (0, 29):
        set_clock(day)
        daily()
    assert (len(both), both < set(backups.iterdir())) == (2, True)
    set_clock(31)
    daily()
    assert not both & set(backups.iterdir())


@pytest.mark.parametrize("clock_then", [0, -3000])
def test_a_deletion_is_noted_for_as_long_as_the_record_could_have_lasted(
    set_clock, settings, clock_then
):
    leaving = [Visitor(positions.GIN) for _ in range(2)]
    assert "note holds no games, and is kept for 5 years" in leaving[0].get("/privacy").text("dl")
    daily()
    set_clock(clock_then)
    leaving[0].post("/record/delete")
    shutil.rmtree(settings.DATA_DIR / "revocations")  # `daily` writes the missing copies.
    leaving[1].post("/record/delete")
    for day, kept in (1829, 2), (1830, 0):
        set_clock(day)
        daily("--clock-is-right")
        assert (Revocation.objects.count(), len(revocations.read_files())) == (kept, kept)


def test_an_upgrade_under_a_fast_clock_clears_nobody(new_local_site, set_clock):
    site = new_local_site(connection.vendor)
    set_clock(900)
    site.run("restore", BACKUP)
    with pytest.raises(CommandError, match="sure of is 2026-12-25"):
        site.run("daily")


def upgraded(site, last_play, cleared):
    """Simulate upgrading a site from an older release, and return the site.

    Its last move was `last_play` days ago, and it last deleted expired visitors `cleared` days ago.
    """
    site.run("restore", BACKUP)
    with site.in_use():
        today = timezone.localdate()
        Player.objects.update(last_played=today - timedelta(days=max(last_play, cleared)))
        Player.objects.create(turn=1, last_played=today - timedelta(days=last_play))
    site.run("migrate", "game", "0013")
    book = {"ran_at": time.time(), "troubles": [], "cleared_at": time.time() - cleared * DAY}
    (site.data / "chores.json").write_text(json.dumps(book))
    site.run("migrate")
    return site


def test_a_move_under_a_fast_clock_does_not_make_an_upgrade_believe_it(new_local_site, set_clock):
    set_clock(900)
    site = upgraded(new_local_site(connection.vendor), last_play=0, cleared=900)
    with pytest.raises(CommandError, match="No visitor or backup expires"):
        site.run("daily")


def test_an_upgrade_does_not_stop_expiry_on_a_quiet_site(new_local_site):
    site = upgraded(new_local_site(connection.vendor), last_play=90, cleared=1)
    assert "Expired backups deleted" in site.run("daily")


def test_the_daily_status_of_format_4_is_read(settings):
    (settings.DATA_DIR / "chores.json").write_text(
        '{"ran_at": 9, "troubles": ["No mail"], "cleared_at": 8, "is_holding_visitors": true}'
    )
    assert "1970-01-01 00:00 UTC: No mail" in warned("stats")


def test_chores_are_overdue_once_the_timer_has_missed_a_day_or_the_clock_went_back(set_clock):
    def is_done_on(day):
        set_clock(day)
        if is_overdue := daily_status.is_overdue():
            daily("--clock-is-right")
        return is_overdue

    assert [is_done_on(day) for day in (0, 1.05, 1.1, 1.2, -5)] == [True, False, True, False, True]
    set_clock(0)
    assert "The daily chores last ran at" in warned("feedback")


def test_chores_that_cannot_open_the_site_stay_overdue(set_clock, monkeypatch):
    daily()
    set_clock(2)
    away = mock.Mock(side_effect=CommandError("The database is away."))
    monkeypatch.setattr(safeguards, "require_migrated_site", away)
    assert "The database is away." in trouble()
    assert daily_status.is_overdue()


def test_only_chores_that_stay_overdue_make_the_server_wait(set_clock, monkeypatch):
    monkeypatch.setattr(background.subprocess, "Popen", start := mock.Mock())
    do_if_overdue = background._DailyCommandLauncher().launch_if_overdue
    do_if_overdue()
    do_if_overdue()
    assert start.call_count == 1
    daily()
    do_if_overdue()
    set_clock(2)  # As if the machine had been suspended: the monotonic clock does not advance.
    do_if_overdue()
    assert start.call_count == 2


def test_chores_that_stay_overdue_are_tried_again_soon_and_then_less_often(monkeypatch):
    monkeypatch.setattr(background.subprocess, "Popen", start := mock.Mock())
    do_if_overdue, minutes = background._DailyCommandLauncher().launch_if_overdue, []
    for minute in range(0, 4 * 24 * 60, 10):
        monkeypatch.setattr(time, "monotonic", lambda minute=minute: 60.0 * minute)
        do_if_overdue()
        if start.call_count > len(minutes):
            minutes.append(minute)
    pauses = [later - earlier for earlier, later in pairwise(minutes)]
    assert pauses == [10, 20, 40, 80, 160, 320, 640, 1280, 1440, 1440]

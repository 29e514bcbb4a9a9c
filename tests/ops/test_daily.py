"""The daily chores: backups, expiry, a clock that jumps, and telling the owner of trouble."""

import os
import shutil
import sqlite3
import time
from contextlib import closing
from datetime import timedelta
from io import StringIO

import pytest
from django.contrib.sessions.models import Session
from django.core.management import CommandError, call_command
from django.utils import timezone

from game.models import Game, Hand, Player, Revocation
from gin_site.ops import backups as backup_files
from gin_site.ops import logbook
from tests import positions
from tests.visitor import Visitor

pytestmark = pytest.mark.django_db(transaction=True)

DAY = 86400


@pytest.fixture(autouse=True)
def backups(settings, monkeypatch, tmp_path):
    monkeypatch.delenv("GIN_MAIL_TO", raising=False)
    settings.DATA_DIR = tmp_path
    return tmp_path / "backups"


@pytest.fixture
def set_clock(monkeypatch):
    """Moves the clock to so many days from now. A backup is an empty file that is dated by it."""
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
    for day in range(0, 400, 21):
        set_clock(day)
        assert "visitors cleared: 0" in daily()
    set_clock(402)
    assert "visitors cleared: 1" in daily()
    assert (stored(), gone.get("/").phase) == ([0, 0, 0, 0], None)
    assert len(list(backups.iterdir())) == 3


@pytest.mark.parametrize("has_run_before", [True, False])
def test_after_a_jump_most_visitors_are_kept_until_the_owner_confirms(set_clock, has_run_before):
    Visitor(positions.GIN)
    if has_run_before:
        daily()
    set_clock(500)
    assert "Most visitors would be cleared" in trouble()
    assert "500 days after" in warned("stats")
    newcomers = [Visitor(positions.DRAW) for _ in range(2)]
    set_clock(501)
    assert "`gin-rummy daily --clock-is-right`" in trouble()
    assert stored() == [3, 3, 3, 3]
    assert "visitors cleared: 1" in daily("--clock-is-right")
    assert (stored(), newcomers[0].get("/").phase) == ([2, 2, 2, 2], "draw")
    daily()


def test_a_jump_keeps_the_sessions_of_players_who_would_outlive_them(set_clock):
    Visitor(positions.GIN)
    set_clock(500)
    Player.objects.update(last_played=timezone.localdate())
    assert "Most visitors" in trouble()
    assert stored() == [1, 1, 1, 1]


def test_a_jump_holds_back_only_the_deletion_in_doubt_until_the_clock_is_mended(set_clock, backups):
    for _ in range(3):
        Visitor(positions.GIN)
    leaving = Player.objects.filter(pk=Player.objects.first().pk)
    leaving.update(last_played=timezone.localdate() - timedelta(days=390))
    daily()
    [older] = backups.iterdir()
    for day in (60, 61):
        set_clock(day)
        said = trouble()
        assert ("Every older backup" in said, "visitors" in said) == (True, False)
    assert (older.exists(), len(list(backups.iterdir())), Player.objects.count()) == (True, 3, 2)
    set_clock(1)
    assert "backups deleted: 0" in daily()
    for day in (16, 32, 48, 63):
        set_clock(day)
        daily()
    assert len(list(backups.iterdir())) == 2  # Those made under the wrong clock have gone too.


def test_a_clock_that_falls_back_for_a_while_costs_no_good_backup(set_clock, backups):
    for day in (0, 1):
        set_clock(day)
        daily()
    good = set(backups.iterdir())
    for day in (-900, -899):
        set_clock(day)
        daily()
    set_clock(4)
    assert "backups deleted: 2" in daily("--clock-is-right")
    assert good < set(backups.iterdir())


def test_a_deletion_is_remembered_for_as_long_as_a_backup_could_undo_it(set_clock):
    visitor = Visitor(positions.GIN)
    daily()
    visitor.post("/record/delete")
    set_clock(60)
    trouble()
    assert Revocation.objects.exists()
    daily("--clock-is-right")
    assert not Revocation.objects.exists()


def test_chores_are_overdue_once_the_timer_has_missed_a_day_or_the_clock_went_back(set_clock):
    def is_done_on(day):
        set_clock(day)
        if is_overdue := logbook.read().is_overdue():
            daily("--clock-is-right")
        return is_overdue

    assert [is_done_on(day) for day in (0, 1.05, 1.1, 1.2, -5)] == [True, False, True, False, True]
    set_clock(0)
    assert "The daily chores last ran at" in warned("feedback")

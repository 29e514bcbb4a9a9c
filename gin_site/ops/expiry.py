"""Deleting what has had its time, unless a jump of the clock may be what aged it."""

import time
from datetime import UTC, datetime

from django.conf import settings
from django.contrib.sessions.models import Session
from django.core.management import CommandError, call_command
from django.db import connection
from django.utils import timezone

from game.models import Player
from game.store import players, revocations
from gin_site.ops import backups, formats
from gin_site.ops.logbook import Logbook


class Expiry:
    """One run's deletions. The logbook keeps a gap open until both have been made across it."""

    def __init__(self, book: Logbook, is_clock_right: bool) -> None:
        known = [each for each in (book.cleared_at, backups.last_daily_at()) if each]
        book.cleared_at = min(known, default=None) or formats.created_at(connection).timestamp()
        self._book, self._are_visitors_cleared = book, False
        self._days = (time.time() - book.cleared_at) / backups.DAY
        # However quiet a site is, its chores run daily, so ordinary expiry comes after no such gap.
        self._is_in_doubt = self._days > settings.BACKUP_DAYS and not is_clock_right

    def clear_visitors(self) -> str:
        book = self._book
        # Once they are held, newcomers must not tip the balance.
        book.is_holding_visitors = self._is_in_doubt and (book.is_holding_visitors or _most_go())
        if book.is_holding_visitors:
            raise self._doubt("Most visitors would be cleared, so none was")
        call_command("clearsessions")
        count = players.erase_expired()
        self._are_visitors_cleared = True
        return f"Expired visitors cleared: {count}"

    def delete_backups(self) -> str:
        expired = backups.expired()
        if expired and self._is_in_doubt:
            raise self._doubt("Every older backup would be deleted, so none was")
        backups.delete(expired)
        # Until a backup has aged by this clock, it may be the clock that has fallen behind.
        if expired:
            backups.date_anew_those_from_the_future()
        revocations.forget_before(datetime.fromtimestamp(backups.oldest_at(), UTC).date())
        if self._are_visitors_cleared:
            self._book.cleared_at = time.time()
        return f"Expired backups deleted: {len(expired)}"

    def _doubt(self, outcome: str) -> CommandError:
        return CommandError(
            f"{outcome}: this machine's clock says {timezone.localdate()}, which is "
            f"{self._days:.0f} days after the chores were last done in full. "
            "If that is right, run `gin-rummy daily --clock-is-right`."
        )


def _most_go() -> bool:
    """A session counts too, since without it a visitor cannot reach the games that are kept."""
    pairs = [
        (players.expired(), Player.objects.filter(joined=None)),
        (Session.objects.filter(expire_date__lt=timezone.now()), Session.objects.all()),
    ]
    return any(2 * going.count() > everyone.count() for going, everyone in pairs)

"""The daily maintenance. docs/storage.md explains how it guards against a wrong system clock."""

from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, date, datetime, timedelta
from typing import Any

from django.conf import settings
from django.contrib.sessions.models import Session
from django.core.management import BaseCommand, CommandError
from django.db import connection
from django.utils import timezone

from game.models import Player, Revocation
from game.store import clock, players, revocations
from gin_site import environment
from gin_site.feedback import mail
from gin_site.ops import backups, daily_status, locks, safeguards
from gin_site.ops.backends import current_backend, sqlite_damage

# Runs of this command are up to 26 hours apart, which can span two midnights.
_MAX_USUAL_GAP_DAYS = 2


class Command(BaseCommand):
    help = "Back up, check the database, clear expired visitors and backups, and mail feedback."

    def add_arguments(self, parser: ArgumentParser) -> None:
        one_of = parser.add_mutually_exclusive_group().add_argument
        one_of("--clock-is-right", action="store_true", help="delete what a jump had held back")
        one_of("--clock-was-behind", action="store_true", help="date what is stored from today")

    def handle(self, *args: Any, clock_is_right: bool, clock_was_behind: bool, **_: Any) -> None:
        # With no sign of a site, GIN_DATA_DIR is probably wrong, so stop before writing anything.
        if not (safeguards.signs_of_earlier_site() or safeguards.database_has_site()):
            safeguards.require_site()
        environment.make_data_dir(settings.DATA_DIR)
        self.errors: list[str] = []
        site_opened = False
        with locks.maintenance_lock():
            with self._step("Opening the site"):
                safeguards.require_migrated_site()
                site_opened = True
                self._run_steps(clock_is_right, clock_was_behind)
            if self.errors and mail.recipients():
                with self._step("Mailing these troubles"):
                    mail.send("Gin Rummy needs your attention", "\n\n".join(self.errors))
            if site_opened:  # Otherwise the run stays overdue, and the server tries it again.
                with self._step("Writing the logbook"):
                    daily_status.record_run(self.errors)
        if self.errors:
            raise CommandError("\n".join(["Not every chore was done.", *self.errors]))

    def _run_steps(self, clock_is_right: bool, clock_was_behind: bool) -> None:
        say = self.stdout.write
        with self._step("The backup"):
            say(f"Backed up in {backups.create('daily')}")
        with self._step("Checking the database and the clock"):
            _refuse_if_damaged()
            # Redate first: a run cut off once the clock was trusted would let everything expire.
            if clock_was_behind:
                _redate_to_now(everything=True)
            now = _accept_clock(is_confirmed=clock_is_right or clock_was_behind)
            _redate_to_now(everything=False)
            with self._step("Clearing visitors"):
                Session.objects.filter(expire_date__lt=now).delete()
                revocations.delete_before(players.retention_cutoff(now.date()))
                say(f"Expired visitors cleared: {players.delete_expired(now.date())}")
            with self._step("Deleting old backups"):
                if retired := backups.retire_sqlite_site():
                    say(f"The SQLite site that PostgreSQL replaced will expire in {retired}")
                say(f"Expired backups deleted: {backups.delete_expired(now)}")
        with self._step("Mailing the feedback"):
            if mail.recipients():
                say(f"Messages mailed: {mail.send_unread()}")
            else:
                say("Feedback is not mailed, since GIN_MAIL_TO is not set.")
        with self._step("Removing traces"):
            current_backend().erase_write_order(since=date.min)

    @contextmanager
    def _step(self, name: str) -> Iterator[None]:
        """Record any error in the block for the site's owner, and carry on after the block."""
        try:
            yield
        except Exception as error:  # A damaged database can raise any kind of exception.
            message = str(error) if isinstance(error, CommandError) else f"{name} failed: {error}"
            if message not in self.errors:
                self.errors.append(message)


def _refuse_if_damaged() -> None:
    # PostgreSQL has no integrity check that an ordinary role may run.
    if connection.vendor == "sqlite" and (damage := sqlite_damage(connection)):
        raise CommandError(
            f"The database in {settings.DATA_DIR} is damaged ({damage}). No visitor is "
            "cleared and no backup expires until you restore one from before the damage."
        )


def _accept_clock(is_confirmed: bool) -> datetime:
    """Store today as the last trusted day, and return the time to use as "now" for expiry.

    Raise CommandError if the clock is far from the last trusted day, unless `is_confirmed`.
    """
    today = timezone.localdate()
    if is_confirmed:
        clock.trust_day(today)
        return timezone.now()
    trusted = clock.last_trusted_day() or today
    # One day back is allowed, since servers that share a database can disagree around midnight.
    if not -1 <= (today - trusted).days <= settings.BACKUP_DAYS:
        raise CommandError(
            f"No visitor or backup expires: this machine's clock says {today}, and the last day "
            f"that the site is sure of is {trusted}. Mend the clock or, if so long has really "
            "passed, run `gin-rummy daily --clock-is-right` (visitors it would clear: "
            f"{players.expired(today).count()}). If the clock was behind until now, run "
            "`gin-rummy daily --clock-was-behind`."
        )
    previous = clock.last_trusted_day(before=today) or today
    clock.trust_day(max(today, trusted), previous)
    # A long gap may be a clock jump, which makes this command overdue and so starts it at once.
    # Ignore the extra days until a run on a later day, so that there is time to correct the clock.
    return timezone.now() - timedelta(days=max(0, (today - previous).days - _MAX_USUAL_GAP_DAYS))


def _redate_to_now(everything: bool) -> None:
    """Reset stored dates to now: all of them after a slow clock, or else those in the future."""
    now = clock.now()
    lifetime = timedelta(seconds=settings.SESSION_COOKIE_AGE)
    after = datetime(1000, 1, 1, tzinfo=UTC) if everything else now + timedelta(days=1)
    Player.objects.filter(last_played__gt=after.date()).update(last_played=now.date())
    Session.objects.filter(expire_date__gt=after + lifetime).update(expire_date=now + lifetime)
    Revocation.objects.filter(at__gt=after).update(at=now)
    backups.redate_to_now(if_after=after)

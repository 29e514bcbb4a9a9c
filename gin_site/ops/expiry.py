"""Believing the clock, and clearing the visitors whose time is up. See game/store/clock.py."""

from datetime import UTC, datetime, timedelta

from django.conf import settings
from django.contrib.sessions.models import Session
from django.core.management import CommandError
from django.utils import timezone

from game.models import Player, Revocation
from game.store import clock, players, revocations
from gin_site.ops import backups

# The chores are up to 26 hours apart, which can span two midnights.
_USUAL_GAP_DAYS = 2


def accept_the_clock(is_confirmed: bool) -> datetime:
    """Returns the moment by which things expire in this run.

    However quiet a site is, its chores run daily, so a longer gap may be a jump. A jump also makes
    the chores overdue at once, so the days beyond the usual gap count only from a later day.
    """
    today = timezone.localdate()
    sure = clock.sure_day() or today
    gap = 0 if is_confirmed else (today - sure).days
    # Servers that share a database can disagree by a day, at midnight.
    if not -1 <= gap <= settings.BACKUP_DAYS:
        raise CommandError(
            f"No visitor or backup expires: this machine's clock says {today}, and the last day "
            f"that the site is sure of is {sure}. Mend the clock or, if so long has really passed, "
            f"run `gin-rummy daily --clock-is-right` (visitors it would clear: "
            f"{players.expired(today).count()}). If the clock was behind until now, run "
            "`gin-rummy daily --clock-was-behind`."
        )
    previous = today if is_confirmed else clock.sure_day(before=today) or today
    clock.be_sure_of(today if is_confirmed else max(today, sure), previous)
    return timezone.now() - timedelta(days=max(0, (today - previous).days - _USUAL_GAP_DAYS))


def date_from_today(everything: bool) -> None:
    """Correct the dates that a fast clock put in the future, or all of them after a slow one."""
    now, life = clock.now(), timedelta(seconds=settings.SESSION_COOKIE_AGE)
    after = datetime(1000, 1, 1, tzinfo=UTC) if everything else now + timedelta(days=1)
    Player.objects.filter(last_played__gt=after.date()).update(last_played=now.date())
    Session.objects.filter(expire_date__gt=after + life).update(expire_date=now + life)
    Revocation.objects.filter(at__gt=after).update(at=now)
    backups.date_from_today(after)


def clear_visitors(now: datetime) -> str:
    Session.objects.filter(expire_date__lt=now).delete()
    revocations.forget_before(players.last_day_too_old(now.date()))
    return f"Expired visitors cleared: {players.erase_expired(now.date())}"

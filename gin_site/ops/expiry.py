"""Believing the clock, and clearing the visitors whose time is up. See game/store/clock.py."""

from datetime import timedelta

from django.conf import settings
from django.contrib.sessions.models import Session
from django.core.management import CommandError, call_command
from django.utils import timezone

from game.models import Player
from game.store import clock, players, revocations


def accept_the_clock(is_confirmed: bool) -> None:
    """However quiet a site is, its chores run daily, so a long gap may be a jump."""
    today = timezone.localdate()
    sure = clock.sure_day() or today
    # Servers that share a database can disagree by a day, at midnight.
    if not (is_confirmed or -1 <= (today - sure).days <= settings.BACKUP_DAYS):
        raise CommandError(
            f"No visitor or backup expires: this machine's clock says {today}, and the last day "
            f"that the site is sure of is {sure}. Mend the clock or, if it is right, run "
            "`gin-rummy daily --clock-is-right`."
        )
    clock.be_sure_of(today if is_confirmed else max(today, sure))


def clear_visitors() -> str:
    # Whatever was dated while the clock ran ahead would be kept for that much longer.
    today = clock.today()
    Player.objects.filter(last_played__gt=today + timedelta(days=1)).update(last_played=today)
    latest = clock.now() + timedelta(seconds=settings.SESSION_COOKIE_AGE)
    Session.objects.filter(expire_date__gt=latest + timedelta(days=1)).update(expire_date=latest)
    call_command("clearsessions")
    revocations.forget_before(players.last_day_too_old())
    return f"Expired visitors cleared: {players.erase_expired()}"

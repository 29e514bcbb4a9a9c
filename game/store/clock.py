"""What the site makes of a machine's clock that may have jumped.

The database holds the last day that the site is sure of, which the daily chores move on. Whatever
will expire is dated no earlier than that day, so a slow clock shortens no life. Nothing expires but
in the chores, and only while the clock is near that day.
"""

from datetime import UTC, date, datetime, time

from django.db import transaction
from django.db.models import Max
from django.utils import timezone

from game.models import SureDay

# In SQL, `today()` is this, given the machine's day.
TODAY_SQL = "(SELECT max(day) FROM (SELECT day FROM game_sureday UNION ALL SELECT %s) AS days)"


def sure_day(before: date | None = None) -> date | None:
    days = SureDay.objects.filter(day__lt=before) if before else SureDay.objects
    day: date | None = days.aggregate(latest=Max("day"))["latest"]
    return day


@transaction.atomic
def be_sure_of(day: date, previous: date | None = None) -> None:
    """The previous sure day is kept beside it, to show how far the clock has just moved."""
    for pk, each in enumerate([day, previous or day], start=1):
        SureDay.objects.update_or_create(pk=pk, defaults={"day": each})


def now() -> datetime:
    return max(timezone.now(), datetime.combine(sure_day() or date.min, time.min, UTC))


def today() -> date:
    return now().date()

"""The current time for anything that will expire, protected against a wrong system clock.

The database holds the last date on which the clock was trusted, which the `daily` command advances.
`now()` is never earlier than that date, so a slow clock cannot make anything expire early. In case
the clock is fast, only `daily` deletes expired rows, and only while the clock is near that date.
"""

from datetime import UTC, date, datetime, time

from django.db import transaction
from django.db.models import Max
from django.utils import timezone

from game.models import SureDay


def last_trusted_day(before: date | None = None) -> date | None:
    """Return the last date on which the system clock was trusted, or the last before `before`."""
    days = SureDay.objects.filter(day__lt=before) if before else SureDay.objects
    day: date | None = days.aggregate(latest=Max("day"))["latest"]
    return day


@transaction.atomic
def trust_day(day: date, previous: date | None = None) -> None:
    """Store `day` as trusted, with the previous trusted date to show how far the clock moved."""
    SureDay.objects.update_or_create(pk=1, defaults={"day": day})
    SureDay.objects.update_or_create(pk=2, defaults={"day": previous or day})


def now() -> datetime:
    return max(timezone.now(), datetime.combine(last_trusted_day() or date.min, time.min, UTC))


def today() -> date:
    return now().date()

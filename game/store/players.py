"""What ends a player or a code: replacing the code, shutting devices out, deleting, expiring."""

from datetime import date, timedelta
from typing import NamedTuple

from django.conf import settings
from django.contrib.sessions.models import Session
from django.db import DEFAULT_DB_ALIAS, transaction
from django.db.models import Exists, OuterRef, Q, QuerySet

from game.guards.once import Submission
from game.models import Player, Revocation, RevocationKind
from game.store import clock, codes, current, joining, revocations

YEARS_WITH_A_CODE = 5
_BATCH = 50


class OnlyDevice(NamedTuple):
    """The session that outlasts a shut-out, and the new player that it points to."""

    player_id: int
    session_key: str
    session_data: str


def replace_code(form: Submission, loaded: Player, code: str, only: OnlyDevice | None) -> None:
    """Raises StaleTurnError if another request has replaced the code since it was loaded."""
    with form.acting_once():
        player = current.lock(loaded.pk)
        if player.recovery_hash != loaded.recovery_hash:
            raise current.StaleTurnError
        hashes = dict(_with_joiners(player).values_list("pk", "recovery_hash"))
        revocation = Revocation(
            kind=RevocationKind.NEW_CODE,
            at=clock.now(),
            players=list(hashes),
            heir=player.pk,
            old_hashes=list(filter(None, hashes.values())),
            new_hash=codes.hashed(code),
        )
        if only:
            revocation.kind = RevocationKind.SHUT_OUT
            revocation.heir, revocation.session_key, revocation.session_data = only
        carry_out(revocation)
        revocations.note(revocation)


def erase(form: Submission, loaded: Player | None) -> None:
    """With no player there is only a receipt, so that a repeat deletes no later record."""
    with form.acting_once():
        if loaded:
            numbers = _with_joiners(current.lock(loaded.pk)).values_list("pk", flat=True)
            revocation = Revocation(
                kind=RevocationKind.DELETION, at=clock.now(), players=list(numbers)
            )
            carry_out(revocation)
            revocations.note(revocation)


def carry_out(revocation: Revocation, database: str = DEFAULT_DB_ALIAS) -> None:
    """This also serves a backup, in which the players may be missing or not yet joined."""
    everyone = Player.objects.using(database)
    named = everyone.filter(pk__in=revocation.players)
    if revocation.heir is not None and named.exists():
        _hand_over(revocation, revocation.heir, database)
    if revocation.kind != RevocationKind.NEW_CODE:
        named.delete()


def expired(today: date) -> QuerySet[Player]:
    """Those that no cookie leads to any more, unless a code does and its years are not over."""
    yesterday = today - timedelta(days=1)
    codes_of_joiners = Player.objects.filter(joined=OuterRef("pk"), recovery_hash__isnull=False)
    has_no_code = Q(recovery_hash=None) & ~Exists(codes_of_joiners)
    return Player.objects.filter(
        has_no_code | Q(last_played__lte=last_day_too_old(today)),
        last_played__lt=yesterday - timedelta(seconds=settings.SESSION_COOKIE_AGE),
        joined=None,
    )


def last_day_too_old(today: date) -> date:
    """No record that was last played on this day or earlier is kept, even with a code."""
    return today - timedelta(days=365.25 * YEARS_WITH_A_CODE + 3)


def erase_expired(today: date) -> int:
    """Returns how many there were."""
    count = 0
    # Delete a few at a time, so that nobody's move waits long for the lock.
    while batch := list(expired(today).values_list("pk", flat=True)[:_BATCH]):
        with transaction.atomic():
            expired(today).filter(pk__in=batch).delete()
        count += len(batch)
    return count


def _with_joiners(player: Player) -> QuerySet[Player]:
    return Player.objects.filter(Q(pk=player.pk) | Q(joined=player))


def _hand_over(revocation: Revocation, heir_id: int, database: str) -> None:
    """Give the heir every game of the named players, and the new code in place of theirs."""
    everyone, day = Player.objects.using(database), revocation.at.date()
    everyone.filter(recovery_hash__in=revocation.old_hashes).update(recovery_hash=None)
    heir, _ = everyone.get_or_create(pk=heir_id, defaults={"turn": 0, "last_played": day})
    if heir.joined_id:  # The backup is later than this revocation.
        return
    heir.recovery_hash = heir.recovery_hash or revocation.new_hash
    heir.last_played = max(heir.last_played, day)
    heir.save()
    for player in everyone.filter(pk__in=revocation.players, joined=None).exclude(pk=heir.pk):
        joining.absorb(heir, player, database)
    if revocation.session_key:
        expiry = revocation.at + timedelta(seconds=settings.SESSION_COOKIE_AGE)
        Session(revocation.session_key, revocation.session_data, expiry).save(using=database)

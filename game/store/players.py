"""Creates, locks, merges and deletes players.

Entering a recovery code merges the device's player into the code's player. That is called a join.
The merged player's row stays as a pointer (`Player.joined`), so that its other sessions still work.
"""

import heapq
import secrets
from datetime import date, timedelta

from django.conf import settings
from django.contrib.sessions.models import Session
from django.db import DEFAULT_DB_ALIAS, connections, transaction
from django.db.models import Exists, F, OuterRef, Q, QuerySet

from game.guards.idempotency import DuplicateSubmissionError, Submission
from game.models import Hand, Player, Revocation, RevocationKind
from game.store import clock, codec, revocations

YEARS_KEPT_WITH_A_CODE = 5
_DELETE_BATCH_SIZE = 50


class ConcurrentChangeError(Exception):
    """Since the player was loaded, another request has changed, merged or deleted them."""


def new_id(form: Submission) -> int:
    """Return an unpredictable id for a new player, which a repeat of the form gets again."""
    return int.from_bytes(form.seed("player")[:8]) >> 1


def create(form: Submission) -> Player:
    # The turn counter starts at random, so that a tab left from an expired session cannot match it.
    defaults = {"turn": 1 + secrets.randbelow(10**12), "last_played": clock.today()}
    player, is_new = Player.objects.get_or_create(pk=new_id(form), defaults=defaults)
    if not is_new:
        raise DuplicateSubmissionError
    return player


def lock(player_id: int) -> Player:
    """Lock and reload the player, or raise ConcurrentChangeError if it was deleted or merged."""
    if player := Player.objects.select_for_update().filter(pk=player_id, joined=None).first():
        return player
    raise ConcurrentChangeError


def lock_if_exists(player_id: int) -> bool:
    """Lock the player's row against deletion in this transaction, and return whether it exists."""
    return Player.objects.select_for_update().filter(pk=player_id).exists()


def with_joiners(player: Player) -> QuerySet[Player]:
    """Return the player and all the players that have been merged into them."""
    return Player.objects.filter(Q(pk=player.pk) | Q(joined=player))


def join(form: Submission, target: Player, source: Player | None) -> None:
    """Merge `source`, if there is one, into `target`, whose recovery code has been entered."""
    with form.atomic_once():
        # Locking in order of id keeps two simultaneous merges from deadlocking.
        locked = {pk: lock(pk) for pk in sorted({target.pk, (source or target).pk})}
        target = locked[target.pk]
        target.last_played = clock.today()
        target.save(update_fields=["last_played"])
        if source and source.pk != target.pk:
            _merge(target, locked[source.pk], DEFAULT_DB_ALIAS)


def _merge(target: Player, source: Player, database: str) -> None:
    """Move the games and lessons of `source` to `target`. Both rows must already be locked."""
    hands = Hand.objects.using(database)
    _interleave(database, hands.filter(game__player=target), hands.filter(game__player=source))
    hands.filter(player=source).update(player=target)
    source.games.update(player=target)
    target.hand_id = max(target.hand_id, source.hand_id, key=lambda pk: _priority(hands, pk))
    target.lessons = " ".join(dict.fromkeys(f"{target.lessons} {source.lessons}".split()))
    target.last_played = max(target.last_played, source.last_played)
    # Move past both turn counters, so that a page that is open on either device is seen as stale.
    target.turn = max(target.turn, source.turn) + 1
    target.save()
    pointers = with_joiners(source).using(database)
    pointers.update(joined=target, hand=None, lessons="", turn=F("turn") + 1)


def _interleave(database: str, *histories: QuerySet[Hand]) -> None:
    """Renumber `ended_at_turn` in two players' hands, whose turn counters cannot be compared.

    Each player's hands keep their order. The lists are merged by day, and then by order of dealing.
    """
    finished = [hands.exclude(outcome="").order_by("ended_at_turn", "pk") for hands in histories]
    if not all(hands.exists() for hands in finished):
        return
    days = [hands.values_list("pk", "ended_on") for hands in finished]
    merged = [pk for pk, _ in heapq.merge(*days, key=lambda hand: (hand[1] or date.min, hand[0]))]
    # With thousands of hands, the ORM's `bulk_update` would hold the write lock for seconds.
    with connections[database].cursor() as cursor:
        cursor.executemany(
            "UPDATE game_hand SET ended_at_turn = %s WHERE id = %s",
            list(enumerate(merged, start=-len(merged))),
        )


def _priority(hands: QuerySet[Hand], hand_id: int | None) -> tuple[bool, bool, date, bool]:
    """Return the sort key that picks which of two merged players' current hands stays current.

    A game in progress wins, then the game that began on the later day, then an unfinished hand.
    """
    fields = "game_winner", "is_begun", "number", "game__day", "outcome"
    if not (hand := hands.filter(pk=hand_id or 0).select_related("game").only(*fields).first()):
        return False, False, date.min, False
    return True, codec.is_game_in_progress(hand), hand.game.day or date.min, not hand.outcome


def delete(form: Submission, player: Player | None) -> None:
    """Delete the player and their games, and log that so that no restored backup revives them."""
    # The form is marked as used even with no player, so that a repeat cannot delete a later player.
    with form.atomic_once():
        if player:
            ids = list(with_joiners(lock(player.pk)).values_list("pk", flat=True))
            revocation = Revocation(kind=RevocationKind.DELETION, at=clock.now(), players=ids)
            apply_revocation(revocation)
            revocations.record(revocation)


def apply_revocation(revocation: Revocation, database: str = DEFAULT_DB_ALIAS) -> None:
    """Apply a deletion, a new recovery code or a shut-out of other devices to a database.

    The database may be an old backup, in which the players are missing or are not yet merged.
    """
    affected = Player.objects.using(database).filter(pk__in=revocation.players)
    if revocation.heir is not None and affected.exists():
        _apply_new_code(revocation, revocation.heir, database)
    if revocation.kind != RevocationKind.NEW_CODE:
        affected.delete()


def _apply_new_code(revocation: Revocation, target_id: int, database: str) -> None:
    """Cancel the old codes, and give `target_id` the new code and the affected players' games."""
    players = Player.objects.using(database)
    day = revocation.at.date()
    players.filter(recovery_hash__in=revocation.old_hashes).update(recovery_hash=None)
    target, _ = players.get_or_create(pk=target_id, defaults={"turn": 0, "last_played": day})
    if target.joined_id:  # This backup is newer than the revocation: it has a later merge.
        return
    target.recovery_hash = target.recovery_hash or revocation.new_hash
    target.last_played = max(target.last_played, day)
    target.save()
    for player in players.filter(pk__in=revocation.players, joined=None).exclude(pk=target.pk):
        _merge(target, player, database)
    if revocation.session_key:
        expiry = revocation.at + timedelta(seconds=settings.SESSION_COOKIE_AGE)
        Session(revocation.session_key, revocation.session_data, expiry).save(using=database)


def expired(today: date) -> QuerySet[Player]:
    """Return the players whose sessions have expired, except those still kept for their code."""
    yesterday = today - timedelta(days=1)
    joiners_with_a_code = Player.objects.filter(joined=OuterRef("pk"), recovery_hash__isnull=False)
    has_no_code = Q(recovery_hash=None) & ~Exists(joiners_with_a_code)
    return Player.objects.filter(
        has_no_code | Q(last_played__lte=retention_cutoff(today)),
        last_played__lt=yesterday - timedelta(seconds=settings.SESSION_COOKIE_AGE),
        joined=None,
    )


def retention_cutoff(today: date) -> date:
    """Return the day after which a player with a recovery code must have played to be kept."""
    return today - timedelta(days=365.25 * YEARS_KEPT_WITH_A_CODE + 3)


def delete_expired(today: date) -> int:
    """Delete the expired players, and return how many there were."""
    count = 0
    # Small batches keep other players' moves from waiting long for the database's write lock.
    while batch := list(expired(today).values_list("pk", flat=True)[:_DELETE_BATCH_SIZE]):
        with transaction.atomic():
            expired(today).filter(pk__in=batch).delete()
        count += len(batch)
    return count

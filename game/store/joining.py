"""Making one record of two."""

import heapq
from datetime import date

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import F, Q, QuerySet

from game.guards.once import Submission
from game.models import Hand, Player
from game.store import clock, current, rows


def join(form: Submission, owner: Player, newcomer: Player | None) -> None:
    """Give the newcomer's games and lessons to the owner."""
    with form.acting_once():
        # Two joins that lock in the same order cannot each wait for the other.
        both = sorted({owner.pk, (newcomer or owner).pk})
        locked = {number: current.lock(number) for number in both}
        locked[owner.pk].last_played = clock.today()
        locked[owner.pk].save(update_fields=["last_played"])
        if newcomer and newcomer.pk != owner.pk:
            absorb(locked[owner.pk], locked[newcomer.pk])


def absorb(owner: Player, newcomer: Player, database: str = DEFAULT_DB_ALIAS) -> None:
    """The newcomer stays as a pointer, so that its devices follow. Both must be locked."""
    hands = Hand.objects.using(database)
    _put_in_order(database, hands.filter(game__player=owner), hands.filter(game__player=newcomer))
    hands.filter(player=newcomer).update(player=owner)
    newcomer.games.update(player=owner)
    owner.hand_id = max(owner.hand_id, newcomer.hand_id, key=lambda pk: _claim(hands.filter(pk=pk)))
    owner.lessons = " ".join(dict.fromkeys(f"{owner.lessons} {newcomer.lessons}".split()))
    owner.last_played = max(owner.last_played, newcomer.last_played)
    # Move past both counters, so that no turn is repeated on either device.
    owner.turn = max(owner.turn, newcomer.turn) + 1
    owner.save()
    followers = Player.objects.using(database).filter(Q(pk=newcomer.pk) | Q(joined=newcomer))
    followers.update(joined=owner, hand=None, lessons="", turn=F("turn") + 1)


def _put_in_order(database: str, *records: QuerySet[Hand]) -> None:
    """Merge two records by their days, each in its own order, since their turns are unrelated.

    On a day that both share, the hands are merged in the order of their deals.
    """
    finished = [hands.exclude(outcome="").order_by("ended_at_turn", "pk") for hands in records]
    if not all(hands.exists() for hands in finished):
        return
    days = [hands.values_list("pk", "ended_on") for hands in finished]
    merged = [pk for pk, _ in heapq.merge(*days, key=lambda hand: (hand[1] or date.min, hand[0]))]
    # The ORM's bulk update would hold the lock for seconds on a long record.
    with connections[database].cursor() as cursor:
        cursor.executemany(
            "UPDATE game_hand SET ended_at_turn = %s WHERE id = %s",
            list(enumerate(merged, start=-len(merged))),
        )


def _claim(hand: QuerySet[Hand]) -> tuple[bool, bool, date, bool]:
    """The table goes to a game in progress, then to the later day, then to a hand in progress."""
    fields = "game_winner", "is_begun", "number", "game__day", "outcome"
    if not (found := hand.select_related("game").only(*fields).first()):
        return False, False, date.min, False
    return True, rows.is_in_progress(found), found.game.day or date.min, not found.outcome

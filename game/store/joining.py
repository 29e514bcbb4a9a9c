"""Making one record of two."""

from datetime import date

from django.db import DEFAULT_DB_ALIAS
from django.db.models import F, Max, Min, Q, QuerySet
from django.utils import timezone

from game.guards.once import Submission
from game.models import Hand, Player
from game.store import current


def join(form: Submission, owner: Player, newcomer: Player | None) -> None:
    """Give the newcomer's games and lessons to the owner."""
    with form.acting_once():
        # Two joins that lock in the same order cannot each wait for the other.
        both = sorted({owner.pk, (newcomer or owner).pk})
        locked = {number: current.lock(number) for number in both}
        locked[owner.pk].last_played = timezone.localdate()
        locked[owner.pk].save(update_fields=["last_played"])
        if newcomer and newcomer.pk != owner.pk:
            absorb(locked[owner.pk], locked[newcomer.pk])


def absorb(owner: Player, newcomer: Player, database: str = DEFAULT_DB_ALIAS) -> None:
    """The newcomer stays as a pointer, so that its devices follow. Both must be locked."""
    hands = Hand.objects.using(database)
    _put_in_order(hands.filter(game__player=owner), hands.filter(game__player=newcomer))
    newcomer.games.update(player=owner)
    owner.hand_id = max(owner.hand_id, newcomer.hand_id, key=lambda pk: _claim(hands.filter(pk=pk)))
    owner.lessons = " ".join(dict.fromkeys(f"{owner.lessons} {newcomer.lessons}".split()))
    owner.last_played = max(owner.last_played, newcomer.last_played)
    # Move past both counters, so that no turn is repeated on either device.
    owner.turn = max(owner.turn, newcomer.turn) + 1
    owner.save()
    followers = Player.objects.using(database).filter(Q(pk=newcomer.pk) | Q(joined=newcomer))
    followers.update(joined=owner, hand=None, lessons="", turn=F("turn") + 1)


def _put_in_order(*records: QuerySet[Hand]) -> None:
    """Two turn counters are unrelated. On a day that both share, the one that dealt last wins."""
    earlier, later = sorted(records, key=lambda hands: hands.aggregate(at=Max("pk"))["at"] or 0)
    last = earlier.aggregate(turn=Max("ended_at_turn"))["turn"]
    first = later.aggregate(turn=Min("ended_at_turn"))["turn"]
    if last is not None and first is not None:
        earlier.update(ended_at_turn=F("ended_at_turn") + (first - last - 1))


def _claim(hand: QuerySet[Hand]) -> tuple[bool, bool, date, bool]:
    """The table goes to a game in progress, then to the later day, then to a hand in progress."""
    found = hand.values_list("game_winner", "is_begun", "number", "game__day", "outcome").first()
    if not found:
        return False, False, date.min, False
    winner, is_begun, number, day, outcome = found
    return True, winner is None and (is_begun or number > 1), day or date.min, not outcome

"""A player's totals by day and their bests, which the database counts. Practice is left out."""

from datetime import date
from typing import Any, NamedTuple

from django.db.models import Count, F, Q, QuerySet, Sum, Value
from django.db.models.functions import Length, Replace

from game.engine.moves import Action
from game.engine.scoring import Outcome
from game.models import Hand, Player
from game.store.snapshot import COMPUTER, VISITOR

_WON, _LOST = Q(winner=VISITOR), Q(winner=COMPUTER)


class DayTotals(NamedTuple):
    """The hands that ended on one day."""

    day: date
    won: int
    lost: int
    points_won: int
    points_lost: int


class BestHand(NamedTuple):
    hand_id: int
    figure: int


class Bests(NamedTuple):
    hand: BestHand
    """The most points."""
    gin: BestHand | None
    """The fewest turns."""
    hands_in_a_day: int


def latest_days(player: Player, how_many: int) -> list[DayTotals]:
    return [DayTotals(*row) for row in _by_day(player).order_by("-ended_on")[:how_many]]


def bests_of(player: Player) -> Bests | None:
    """None until a hand is won. Of equal hands, the first to be dealt keeps its place."""
    won = _counted(player).filter(_WON)
    if not (highest := won.order_by("-points", "pk").values_list("pk", "points").first()):
        return None
    word = str(Action.DISCARD)
    discards = (Length("moves") - Length(Replace("moves", Value(word)))) / len(word)
    # The sides discard in turn, and the knock is one more turn of the visitor's.
    gins = won.filter(outcome=Outcome.GIN).annotate(turns=discards / 2 + 1)
    quickest = gins.order_by("turns", "pk").values_list("pk", "turns").first()
    best_day = DayTotals(*_by_day(player).order_by(F("won").desc())[0])
    return Bests(BestHand(*highest), BestHand(*quickest) if quickest else None, best_day.won)


def _counted(player: Player) -> QuerySet[Hand]:
    return Hand.objects.filter(_WON | _LOST, game__player=player, game__is_practice=False)


def _by_day(player: Player) -> QuerySet[Hand, Any]:
    days = _counted(player).values_list("ended_on")
    return days.annotate(
        won=Count("pk", filter=_WON),
        lost=Count("pk", filter=_LOST),
        points_won=Sum("points", filter=_WON, default=0),
        points_lost=Sum("points", filter=_LOST, default=0),
    )

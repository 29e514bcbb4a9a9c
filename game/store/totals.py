"""A player's totals and bests, which the database counts in its indexes. Practice is left out."""

from datetime import date
from typing import NamedTuple

from django.db.models import Count, QuerySet, Sum, Value
from django.db.models.functions import Length, Replace

from game.engine.moves import Action, Seat
from game.engine.scoring import Outcome
from game.models import COUNTED, Hand, Player
from game.store.snapshot import COMPUTER, VISITOR, Endings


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


def endings_of(player: Player) -> list[Endings]:
    """Count the player's hands by how they ended."""
    kinds = _counted(player).values_list("winner", "outcome", "counts_against", "game_winner")
    return [
        Endings(level, outcome, winner, game_winner, hands)
        for winner, outcome, level, game_winner, hands in kinds.annotate(hands=Count("*"))
    ]


def latest_days(player: Player, how_many: int) -> list[DayTotals]:
    won, lost = (_latest_wins(player, seat, how_many) for seat in (VISITOR, COMPUTER))
    days = []
    for day in sorted(won | lost, reverse=True)[:how_many]:
        (yours, your_points), (theirs, their_points) = won.get(day, (0, 0)), lost.get(day, (0, 0))
        days.append(DayTotals(day, yours, theirs, your_points, their_points))
    return days


def bests_of(player: Player) -> Bests | None:
    """None until a hand is won. Of equal hands, the first to be dealt keeps its place."""
    won = _counted(player).filter(winner=VISITOR)
    if not (highest := won.order_by("-points", "pk").values_list("pk", "points").first()):
        return None
    word = str(Action.DISCARD)
    discards = (Length("moves") - Length(Replace("moves", Value(word)))) / len(word)
    # The sides discard in turn, and the knock is one more turn of the visitor's.
    gins = won.filter(outcome=Outcome.GIN).annotate(turns=discards / 2 + 1)
    quickest = gins.order_by("turns", "pk").values_list("pk", "turns").first()
    by_day = won.values("ended_on").annotate(hands=Count("*")).order_by("-hands")
    most = by_day.values_list("hands", flat=True).first() or 0
    return Bests(BestHand(*highest), BestHand(*quickest) if quickest else None, most)


def _counted(player: Player) -> QuerySet[Hand]:
    return Hand.objects.filter(COUNTED, player=player)


def _latest_wins(player: Player, seat: Seat, how_many: int) -> dict[date, tuple[int, int]]:
    """The hands and the points that a seat won on each of its latest days. Some may be damaged."""
    won = _counted(player).filter(winner=seat, ended_on__isnull=False).values_list("ended_on")
    days = won.annotate(hands=Count("*"), total=Sum("points")).order_by("-ended_on")[:how_many]
    return {day: (hands, points) for day, hands, points in days if day}

"""A player's totals and personal bests, aggregated by the database. Practice games never count."""

import json
from collections import Counter
from contextlib import suppress
from datetime import date
from typing import NamedTuple

from django.db import connection
from django.db.models import Count, QuerySet, Sum, Value
from django.db.models.functions import Length, Replace

from game.engine.moves import Action, Seat
from game.engine.rules import ONE_HAND
from game.engine.scoring import Outcome
from game.models import COUNTED, Hand, Player
from game.store import history
from game.store.snapshot import COMPUTER, VISITOR

# Every move of a one-hand game runs this, and the ORM would spend longer building than running it.
_GAMES_WON_ON_A_DAY = """
    SELECT game_game.rules, game_hand.game_winner, count(*), sum(game_hand.points)
    FROM game_hand JOIN game_game ON game_game.id = game_hand.game_id
    WHERE game_hand.player_id = %s AND game_hand.ended_on = %s
        AND NOT game_game.is_practice AND game_hand.game_winner IS NOT NULL
    GROUP BY game_game.rules, game_hand.game_winner
"""


class DayTotals(NamedTuple):
    day: date
    won: int
    lost: int
    points_won: int
    points_lost: int

    @property
    def has_results(self) -> bool:
        return bool(self.won or self.lost)


class EndingCount(NamedTuple):
    """How many of a player's hands against one level had the same outcome and winners."""

    level: str
    outcome: str
    winner: int | None
    game_winner: int | None
    hands: int


class BestHand(NamedTuple):
    hand_id: int
    points_or_turns: int


class PersonalBests(NamedTuple):
    most_points: BestHand
    quickest_gin: BestHand | None
    most_wins_in_a_day: int


def ending_counts(player: Player) -> list[EndingCount]:
    endings = _counted(player).values_list("winner", "outcome", "counts_against", "game_winner")
    return [
        EndingCount(level, outcome, winner, game_winner, hands)
        for winner, outcome, level, game_winner, hands in endings.annotate(hands=Count("*"))
    ]


def personal_bests(player: Player) -> PersonalBests | None:
    """Return the player's bests, or None if they have won no hand. Ties go to the earlier deal."""
    won = _counted(player).filter(winner=VISITOR)
    if not (highest := won.order_by("-points", "pk").values_list("pk", "points").first()):
        return None
    word = str(Action.DISCARD)
    discards = (Length("moves") - Length(Replace("moves", Value(word)))) / len(word)
    # The two sides discard alternately, and the visitor's knock is one more turn.
    gins = won.filter(outcome=Outcome.GIN).annotate(turns=discards / 2 + 1)
    quickest = gins.order_by("turns", "pk").values_list("pk", "turns").first()
    by_day = won.values("ended_on").annotate(hands=Count("*")).order_by("-hands")
    most_wins = by_day.values_list("hands", flat=True).first() or 0
    return PersonalBests(BestHand(*highest), BestHand(*quickest) if quickest else None, most_wins)


def latest_days(player: Player, max_days: int) -> list[DayTotals]:
    """Return the totals of the latest days on which either side won a hand, latest first."""
    won = _wins_by_day(player, VISITOR, max_days)
    lost = _wins_by_day(player, COMPUTER, max_days)
    days = []
    for day in sorted(won | lost, reverse=True)[:max_days]:
        hands_won, points_won = won.get(day, (0, 0))
        hands_lost, points_lost = lost.get(day, (0, 0))
        days.append(DayTotals(day, hands_won, hands_lost, points_won, points_lost))
    return days


def one_hand_games_on(player: Player, day: date) -> DayTotals:
    wins, points = Counter[int](), Counter[int]()
    with connection.cursor() as cursor:
        cursor.execute(_GAMES_WON_ON_A_DAY, [player.pk, day])
        for rules, winner, count, total in cursor.fetchall():
            with suppress(ValueError, TypeError, KeyError):  # Skip games with damaged rules.
                if json.loads(rules)["target"] == ONE_HAND:
                    wins[winner] += count
                    points[winner] += int(total)
    return DayTotals(day, wins[VISITOR], wins[COMPUTER], points[VISITOR], points[COMPUTER])


def one_hand_games_before(player: Player, day: date) -> DayTotals | None:
    """Return the totals of the last day before `day` on which either side won a one-hand game."""
    won = history.hands_of_one_hand_games(player).filter(game_winner__isnull=False)
    days = won.filter(ended_on__lt=day).order_by("-ended_on").values_list("ended_on", flat=True)
    earlier_day = days.first()
    return one_hand_games_on(player, earlier_day) if earlier_day else None


def _counted(player: Player) -> QuerySet[Hand]:
    return Hand.objects.filter(COUNTED, player=player)


def _wins_by_day(player: Player, seat: Seat, max_days: int) -> dict[date, tuple[int, int]]:
    """Return how many hands and points a seat won on each of its latest days with a win."""
    won = _counted(player).filter(winner=seat, ended_on__isnull=False).values_list("ended_on")
    days = won.annotate(hands=Count("*"), total=Sum("points")).order_by("-ended_on")[:max_days]
    return {day: (hands, points) for day, hands, points in days if day}  # A damaged date is None.

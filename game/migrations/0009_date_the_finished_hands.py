"""Give each finished hand its player's own day, and a turn that alone keeps it in its place.

Earlier formats knew the player's day only when a game began. Format 4 also noted UTC's day when a
hand ended, until a puzzle overwrote it. Every hand gets one of those recorded days.
"""

from collections.abc import Iterator
from datetime import date, timedelta
from typing import Any, NamedTuple

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models import Exists, OuterRef, Q, Subquery, TextField
from django.db.models.functions import Cast, Coalesce

A_DAY = timedelta(days=1)


class Finished(NamedTuple):
    """What the old rows say of when a hand ended. A day that is missing or damaged is None."""

    pk: int
    game: int
    is_first: bool
    earliest: date | None
    """The day of the latest game that had begun when it ended."""
    seen_in_utc: date | None
    may_have_been_a_puzzle: bool


def fill_in(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    players, games, hands = (
        apps.get_model("game", name).objects.using(editor.connection.alias)
        for name in ("Player", "Game", "Hand")
    )
    hands.update(player=Subquery(games.filter(pk=OuterRef("game")).values("player")))
    mark_waiting(games, hands)
    for player in list(players.values_list("pk", flat=True)):
        in_order = list(finished(hands.filter(game__player=player)))
        turns = range(-len(in_order), 0)
        with editor.connection.cursor() as cursor:
            cursor.executemany(
                "UPDATE game_hand SET ended_on = %s, ended_at_turn = %s WHERE id = %s",
                list(zip(days_of(in_order), turns, (hand.pk for hand in in_order), strict=True)),
            )


def mark_waiting(games: Any, hands: Any) -> None:
    for link in ("interrupted", "interrupted_replay"):
        won = hands.filter(game=OuterRef(link), game_winner__isnull=False)
        games.filter(~Exists(won), ~Q(**{link: None})).update(keeps_a_game_waiting=True)


def finished(hands: Any) -> Iterator[Finished]:
    """In the order of format 4. Days are read as text, since a damaged one may not be a date."""
    day = Coalesce("filed_under", "game__day")
    hands = hands.exclude(outcome="").annotate(judged=Cast("mistakes", TextField()))
    puzzles = hands.filter(~Q(solved="") | Q(judged__contains='"is_general": true'))
    tried = set(puzzles.values_list("pk", flat=True))
    columns = "pk", "game", "number", Cast(day, TextField()), Cast("last_seen", TextField())
    in_order = hands.order_by(day, "ended_at_turn", "pk")
    for pk, game, number, earliest, seen in in_order.values_list(*columns):
        yield Finished(pk, game, number == 1, read_day(earliest), read_day(seen), pk in tried)


def days_of(in_order: list[Finished]) -> list[date | None]:
    """The day to give each hand: its earliest, or UTC's where that is at least two days later.

    One day later shows nothing, since UTC is a day ahead on any American evening. No hand is
    dated before an earlier one of its game, or moved past the day of the next game.
    """
    days, by_game = [], dict[int, date | None]()
    for hand, latest in zip(in_order, next_games_days(in_order), strict=True):
        seen = None if hand.may_have_been_a_puzzle else hand.seen_in_utc
        by_utc = None
        if seen and seen - (hand.earliest or date.min) > A_DAY:
            by_utc = min(seen, latest)
        known = filter(None, (hand.earliest, by_utc, by_game.get(hand.game)))
        by_game[hand.game] = max(known, default=None)
        days.append(by_game[hand.game])
    return days


def next_games_days(in_order: list[Finished]) -> list[date]:
    """For each hand, the day of the next game to have a result, which it cannot come after."""
    days, following = [], date.max
    for hand in reversed(in_order):
        days.append(following)
        if hand.is_first and hand.earliest:
            following = hand.earliest
    return days[::-1]


def read_day(text: str | None) -> date | None:
    try:
        return date.fromisoformat(text or "")
    except ValueError:
        return None


class Migration(migrations.Migration):
    dependencies = [("game", "0008_the_day_of_a_hand")]

    operations = [migrations.RunPython(fill_in, migrations.RunPython.noop)]

"""Four queries of every move, in raw SQL: the ORM would spend longer building than running them.

They work on both SQLite and PostgreSQL, and the tests compare them with the ORM's equivalents.
"""

import json
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any, TypeVar

from django.db import connection
from django.utils import timezone

from game.models import Game, Hand, Player

Row = TypeVar("Row", Player, Hand, Game)

_MODELS = (Player, Hand, Game)
# A move reads none of these fields, so Django is left to load them on demand.
_DEFERRED_FIELDS = ("last_played", "lessons", "solved", "last_seen", "draws", "analysis")
_COLUMNS = {
    model: [field.attname for field in model._meta.fields if field.name not in _DEFERRED_FIELDS]
    for model in _MODELS
}
_SELECT_PLAYER = f"""
    SELECT {", ".join(f"{m._meta.db_table}.{name}" for m in _MODELS for name in _COLUMNS[m])}
    FROM game_player
    LEFT JOIN game_hand ON game_hand.id = game_player.hand_id
    LEFT JOIN game_game ON game_game.id = game_hand.game_id
    WHERE game_player.id = %s
"""
# This also sets `last_played` to `clock.today()`, which a subquery computes to save a round trip.
_INCREMENT_TURN = """
    UPDATE game_player SET turn = turn + 1, last_played = (
        SELECT max(day) FROM (SELECT day FROM game_sureday UNION ALL SELECT %s) AS days
    ) WHERE id = %s AND turn = %s
"""


def session_data(key: str | None) -> str | None:
    """Return a session's signed data even if it has expired, or None if there is no such row."""
    with connection.cursor() as cursor:
        cursor.execute("SELECT session_data FROM django_session WHERE session_key = %s", [key])
        return row[0] if (row := cursor.fetchone()) else None


def player_with_hand(player_id: int) -> Player | None:
    """Load a player like `select_related("hand__game")`. `hand` is None if either row is lost."""
    with connection.cursor() as cursor:
        cursor.execute(_SELECT_PLAYER, [player_id])
        if not (row := cursor.fetchone()):
            return None
    values = iter(row)
    player = _next_instance(Player, values)
    hand = _next_instance(Hand, values)
    hand.game = game = _next_instance(Game, values)
    with suppress(ValueError, TypeError):  # `codec.rules_of` rejects damaged rules later.
        game.rules = json.loads(game.rules)
    player.hand = hand if game.pk else None
    return player


def increment_turn(player: Player) -> bool:
    """Increment the stored turn counter if it still equals `player.turn`. Return whether it did."""
    with connection.cursor() as cursor:
        cursor.execute(_INCREMENT_TURN, [timezone.now().date(), player.pk, player.turn])
        return bool(cursor.rowcount)


def update_hand(hand: Hand, fields: Mapping[str, Any]) -> None:
    changes = ", ".join(f"{name} = %s" for name in fields)
    with connection.cursor() as cursor:
        cursor.execute(f"UPDATE game_hand SET {changes} WHERE id = %s", [*fields.values(), hand.pk])


def _next_instance(model: type[Row], values: Iterator[Any]) -> Row:
    """Build a model instance from the next columns of a result row."""
    names = _COLUMNS[model]
    return model.from_db(connection.alias, names, [next(values) for _ in names])

"""The four statements of every move, in SQL, since the ORM takes longer to build than to run them.

They are plain enough for both SQLite and PostgreSQL, and the tests compare them with the ORM.
"""

import json
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any, TypeVar

from django.db import connection
from django.utils import timezone

from game.models import Game, Hand, Player
from game.store.clock import TODAY_SQL

Row = TypeVar("Row", Player, Hand, Game)

_MODELS = (Player, Hand, Game)
# A move needs none of these fields, so they are left to load on demand.
_CACHES = "draws", "analysis"
_DEFERRED = "last_played", "lessons", "solved", "last_seen", *_CACHES
_COLUMNS = {
    model: [field.attname for field in model._meta.fields if field.name not in _DEFERRED]
    for model in _MODELS
}
_SELECT_PLAYER = f"""
    SELECT {", ".join(f"{m._meta.db_table}.{name}" for m in _MODELS for name in _COLUMNS[m])}
    FROM game_player
    LEFT JOIN game_hand ON game_hand.id = game_player.hand_id
    LEFT JOIN game_game ON game_game.id = game_hand.game_id
    WHERE game_player.id = %s
"""
_RAISE_TURN = f"""
    UPDATE game_player SET turn = turn + 1, last_played = {TODAY_SQL} WHERE id = %s AND turn = %s
"""


def session_data(key: str | None) -> str | None:
    """A session's signed data, or None if there is no such session."""
    with connection.cursor() as cursor:
        cursor.execute("SELECT session_data FROM django_session WHERE session_key = %s", [key])
        return row[0] if (row := cursor.fetchone()) else None


def player_with_hand(player_id: int) -> Player | None:
    """Load as `select_related("hand__game")` does. A hand whose row or game is lost is None."""
    with connection.cursor() as cursor:
        cursor.execute(_SELECT_PLAYER, [player_id])
        if not (row := cursor.fetchone()):
            return None
    values = iter(row)
    player, hand, game = _next(Player, values), _next(Hand, values), _next(Game, values)
    with suppress(ValueError, TypeError):  # Damaged rules are reported when they are read.
        game.rules = json.loads(game.rules)
    hand.game = game
    player.hand = hand if game.pk else None
    return player


def raise_turn(player: Player) -> bool:
    """Returns whether the turn was still the one that was loaded."""
    with connection.cursor() as cursor:
        cursor.execute(_RAISE_TURN, [timezone.now().date(), player.pk, player.turn])
        return bool(cursor.rowcount)


def update_hand(hand: Hand, fields: Mapping[str, Any]) -> None:
    changes = ", ".join(f"{name} = %s" for name in fields)
    with connection.cursor() as cursor:
        cursor.execute(f"UPDATE game_hand SET {changes} WHERE id = %s", [*fields.values(), hand.pk])


def _next(model: type[Row], values: Iterator[Any]) -> Row:
    names = _COLUMNS[model]
    return model.from_db(connection.alias, names, [next(values) for _ in names])

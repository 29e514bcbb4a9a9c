"""The three statements of every move, in SQL. The ORM takes longer to write them than to run them.

They are plain enough for both SQLite and PostgreSQL.
"""

import json
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from django.db import connection
from django.utils import timezone

from game.models import Game, Hand, Player

_MODELS = (Player, Hand, Game)
_COLUMNS = [[field.attname for field in model._meta.fields] for model in _MODELS]
_SELECT_PLAYER = f"""
    SELECT {", ".join(f"{m._meta.db_table}.{f.column}" for m in _MODELS for f in m._meta.fields)}
    FROM game_player
    LEFT JOIN game_hand ON game_hand.id = game_player.hand_id
    LEFT JOIN game_game ON game_game.id = game_hand.game_id
    WHERE game_player.id = %s
"""


def player_with_hand(player_id: int) -> Player | None:
    """As `select_related("hand__game")`."""
    with connection.cursor() as cursor:
        cursor.execute(_SELECT_PLAYER, [player_id])
        row: tuple[Any, ...] | None = cursor.fetchone()
    if not row:
        return None
    values = iter(row)
    of_player, of_hand, of_game = ([next(values) for _ in names] for names in _COLUMNS)
    player = Player.from_db(connection.alias, _COLUMNS[0], of_player)
    if of_game[0] is not None:
        game = Game.from_db(connection.alias, _COLUMNS[2], of_game)
        with suppress(ValueError, TypeError):  # What is not JSON is reported when it is read.
            game.rules = json.loads(game.rules)
        player.hand = Hand.from_db(connection.alias, _COLUMNS[1], of_hand)
        player.hand.game = game
    return player


def raise_turn(player: Player) -> bool:
    """Returns whether the turn was still the one that was loaded."""
    with connection.cursor() as cursor:
        cursor.execute(
            "UPDATE game_player SET turn = turn + 1, last_played = %s WHERE id = %s AND turn = %s",
            [timezone.now().date(), player.pk, player.turn],
        )
        return bool(cursor.rowcount)


def update_hand(hand: Hand, fields: Mapping[str, Any]) -> None:
    changes = ", ".join(f"{name} = %s" for name in fields)
    with connection.cursor() as cursor:
        cursor.execute(f"UPDATE game_hand SET {changes} WHERE id = %s", [*fields.values(), hand.pk])

"""How a player's days went, from the stored results. Practice is left out."""

import json
from collections import Counter
from contextlib import suppress
from datetime import date
from typing import NamedTuple

from django.db import connection

from game.engine.rules import ONE_HAND
from game.models import Game, Hand
from game.store.snapshot import COMPUTER, VISITOR

# This runs for every move, so it is SQL, for the reason that statements.py gives.
_WINNERS_OF_A_DAY = """
    SELECT game_game.rules, game_hand.game_winner, count(*)
    FROM game_game JOIN game_hand ON game_hand.game_id = game_game.id
    WHERE game_game.player_id = %s AND game_game.day = %s
        AND NOT game_game.is_practice AND game_hand.game_winner IS NOT NULL
    GROUP BY game_game.rules, game_hand.game_winner
"""


class Sitting(NamedTuple):
    """The games of one hand that each side won on one of the player's days."""

    day: date
    you: int
    computer: int


def of_game(game: Game) -> Sitting:
    """The sitting of the day on which the game began."""
    return _on(game.player_id, game.day)


def before(game: Game) -> Sitting | None:
    """The latest sitting before the game's day in which a game of one hand was won."""
    won = Hand.objects.filter(
        game__player=game.player_id,
        game__day__lt=game.day or date.min,  # A damaged day is read as None.
        game__is_practice=False,
        game__rules__target=ONE_HAND,
        game_winner__isnull=False,
    )
    day = won.order_by("-game__day").values_list("game__day", flat=True).first()
    return _on(game.player_id, day) if day else None


def _on(player_id: int, day: date) -> Sitting:
    won = Counter[int]()
    with connection.cursor() as cursor:
        cursor.execute(_WINNERS_OF_A_DAY, [player_id, day])
        for rules, winner, count in cursor.fetchall():
            with suppress(ValueError, TypeError, KeyError):  # Damaged rules count for nobody.
                won[winner] += count if json.loads(rules)["target"] == ONE_HAND else 0
    return Sitting(day, won[VISITOR], won[COMPUTER])

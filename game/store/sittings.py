"""How a player's days went, from the stored results. Practice is left out."""

import json
from collections import Counter
from contextlib import suppress
from datetime import date
from typing import NamedTuple

from django.db import connection

from game.engine.rules import ONE_HAND
from game.models import Hand, Player
from game.store.snapshot import COMPUTER, VISITOR

# This runs for every move, so it is SQL, for the reason that statements.py gives.
_WINNERS_OF_A_DAY = """
    SELECT game_game.rules, game_hand.game_winner, count(*), sum(game_hand.points)
    FROM game_hand JOIN game_game ON game_game.id = game_hand.game_id
    WHERE game_hand.player_id = %s AND game_hand.ended_on = %s
        AND NOT game_game.is_practice AND game_hand.game_winner IS NOT NULL
    GROUP BY game_game.rules, game_hand.game_winner
"""


class Sitting(NamedTuple):
    """The games of one hand that each side won on one of the player's days, and their points."""

    day: date
    you: int
    computer: int
    your_points: int
    computer_points: int

    @property
    def has_a_win(self) -> bool:
        return bool(self.you or self.computer)


def on(player: Player, day: date) -> Sitting:
    won, points = Counter[int](), Counter[int]()
    with connection.cursor() as cursor:
        cursor.execute(_WINNERS_OF_A_DAY, [player.pk, day])
        for rules, winner, count, total in cursor.fetchall():
            with suppress(ValueError, TypeError, KeyError):  # Damaged rules count for nobody.
                if json.loads(rules)["target"] == ONE_HAND:
                    won[winner] += count
                    points[winner] += int(total)
    return Sitting(day, won[VISITOR], won[COMPUTER], points[VISITOR], points[COMPUTER])


def before(player: Player, day: date) -> Sitting | None:
    """The latest sitting before that day in which a game of one hand was won."""
    won = Hand.objects.filter(
        player=player,
        ended_on__lt=day,
        game__is_practice=False,
        game__rules__target=ONE_HAND,
        game_winner__isnull=False,
    )
    earlier = won.order_by("-ended_on").values_list("ended_on", flat=True).first()
    return on(player, earlier) if earlier else None

"""The migration to format 4 keeps the order that was recorded, and mends that of a join."""

from importlib import import_module
from types import SimpleNamespace

from django.apps import apps
from django.db import connection

from game.models import Game, Hand, Player
from game.store import past
from tests import positions

migration = import_module("game.migrations.0006_file_hands_that_ended_late")


def test_a_game_that_was_carried_on_stays_last_and_a_joined_one_goes_to_its_day(db):
    # In the order of ending: the day of the game, and the turn, which a join made negative.
    ended = [(1, 10), (2, -5), (3, 20), (1, 30), (4, -3)]
    positions.GIN.save()
    Game.objects.update(day="2026-03-09")
    positions.GIN.save()
    player = Game.objects.latest("pk").player
    player.games.all().delete()
    for day, turn in ended:
        positions.GIN.save(Player.objects.get(pk=player.pk))
        hand = Hand.objects.latest("pk")
        Game.objects.filter(pk=hand.game_id).update(day=f"2026-03-0{day}")
        Hand.objects.filter(pk=hand.pk).update(ended_at_turn=turn, filed_under=None)
    migration.file_late_hands(apps, SimpleNamespace(connection=connection))
    found = past.finished_hands(player).values_list("game__day__day", "ended_at_turn")
    assert list(found) == ended[::-1]

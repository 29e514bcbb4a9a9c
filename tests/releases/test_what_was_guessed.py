"""The migration to format 3 derives, from older rows, the same values that play would record."""

from dataclasses import replace
from importlib import import_module
from types import SimpleNamespace

from django.apps import apps
from django.db import connection

from game.models import Game, Hand, Player
from game.store import history
from tests import positions
from tests.visitor import Visitor

migration = import_module("game.migrations.0004_fill_in_what_was_guessed")


def recorded():
    return (
        list(Game.objects.order_by("pk").values_list("is_replay", "interrupted")),
        list(Hand.objects.order_by("pk").values_list("is_begun", "game_winner")),
        [hand.pk for hand in history.finished_hands(Player.objects.get())],
    )


def test_it_finds_what_was_recorded(db, seeded_deals):
    visitor = Visitor(positions.KNOCKED)
    just_enough = replace(positions.KNOCKED, score=(46, 0))
    for setup in (
        positions.GIN,
        positions.DEAD,
        positions.DOUBLED,
        just_enough,
        positions.NO_MELDS,
    ):
        setup.save(Player.objects.get())
    visitor.post("/undo", turn=visitor.get("/").turn)
    for _ in range(6):
        visitor.post("/new")
    visitor.post(f"/hands/{Hand.objects.earliest('pk').pk}/again")
    expected = recorded()
    assert {(False, None), (True, None), (True, 0), (True, 1)} == set(expected[1])

    Game.objects.update(is_replay=False, interrupted=None)
    Hand.objects.update(is_begun=False, game_winner=None, ended_at_turn=None)
    migration.fill_in(apps, SimpleNamespace(connection=connection))
    assert recorded() == expected

from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.core.management import call_command
from django.db import connection
from django.utils import timezone

from game.models import Game, Hand, Player
from tests import positions
from tests.benchmarks.queries import count_queries
from tests.visitor import Visitor


def test_looking_stores_nothing(django_assert_num_queries):
    with django_assert_num_queries(0):
        visitor = Visitor()
        visitor.get("/rules")
    assert set(visitor.client.cookies) == {"csrftoken"}


def test_play_renews_the_session_for_400_days_with_one_write_a_day(monkeypatch):
    visitor = Visitor()
    visitor.post("/new")
    assert visitor.response.cookies["sessionid"]["max-age"] == 400 * 24 * 3600
    visitor.move("pass")
    assert "sessionid" not in visitor.response.cookies

    later = timezone.now() + timedelta(days=399)
    monkeypatch.setattr(timezone, "now", lambda: later)
    assert not visitor.move("draw").notice
    assert visitor.response.cookies["sessionid"]["max-age"] == 400 * 24 * 3600
    assert Session.objects.get().expire_date == later + timedelta(days=400)


def test_a_move_takes_the_same_few_queries_in_every_hand():
    counts = count_queries(target=100)
    assert counts == {"a move": {5}, "a move that ends a hand": {5, 6}, "the next deal": {6}}


@pytest.mark.parametrize(
    ("model", "damage"),
    [
        (Game, {"format_version": 99}),
        (Game, {"level": "cruel"}),
        (Game, {"rules": ["standard"]}),
        (Game, {"rules": {"target": "100"}}),
        (Hand, {"deck": "3C 4C"}),
        (Hand, {"moves": "pass, pa\N{REPLACEMENT CHARACTER}"}),
        (Hand, {"moves": "pass, pass, draw"}),
        (Hand, {"dealer": 7}),
        (Hand, {"game_winner": 7}),
        (Hand, {"outcome": "won"}),
    ],
    ids=str,
)
def test_a_damaged_game_is_explained_and_harms_nothing_else(model, damage):
    visitor = Visitor(positions.KNOCKED)
    model.objects.update(**damage)
    review, game = f"/hands/{Hand.objects.get().pk}", f"/games/{Game.objects.get().pk}"
    assert Visitor(positions.DRAW).move("draw").phase == "discard"

    assert "damaged" in visitor.move("next").notice
    assert "damaged" in visitor.get("/").notice
    for path in ("/record", "/record/download", "/deal", "/sheet", "/record/skill", "/hint"):
        assert visitor.client.get(path).status_code == 200
    assert visitor.client.get(review).status_code == 404
    assert "damaged" in visitor.post(f"{review}/again").notice
    assert "damaged" in visitor.post(f"{game}/carry-on").notice
    assert visitor.post("/new", turn=visitor.page.turn).phase == "offer"
    assert Player.objects.count() == 2


@pytest.mark.skipif(connection.vendor != "sqlite", reason="PostgreSQL stores no such values.")
@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE game_game SET day = 'soon'",
        "UPDATE game_hand SET analysis = x'ff', solved = x'ff', last_seen = 'soon'",
        "UPDATE game_hand SET ended_on = 'soon'",
        "UPDATE game_hand SET points = 'x'",
        "UPDATE game_hand SET moves = CAST(x'ff' AS text)",
        "UPDATE game_hand SET deck = x'00ff', moves = x'00ff'",
    ],
)
def test_a_value_of_the_wrong_kind_breaks_no_page(damage):
    visitor = Visitor(positions.KNOCKED)
    positions.GIN.save(Player.objects.get())
    with connection.cursor() as cursor:
        cursor.execute(damage)
    for path in ("/", "/record", "/record/download", "/deal", "/record/skill", "/sheet"):
        assert visitor.client.get(path).status_code == 200


def test_the_score_comes_from_the_stored_result_and_not_from_the_moves():
    visitor = Visitor(positions.KNOCKED)
    Hand.objects.update(points=3)
    assert visitor.move("next").one("#score")["data-you"] == "3"


def test_the_migrations_match_the_models():
    call_command("makemigrations", check=True, dry_run=True, verbosity=0)

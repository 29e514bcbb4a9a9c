from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.core.management import call_command
from django.utils import timezone

from game.models import Game, Hand, Player
from game.store.current import load_player, saved_for
from tests import positions
from tests.benchmarks.queries import count_queries
from tests.visitor import Visitor

# Rows as format 1 wrote them. Every release must open these: add formats, and change none.
FORMAT_1_RULES = {"target": 100, "knock_limit": 10, "gin_bonus": 25, "undercut_bonus": 25}
FORMAT_1_HAND = {
    "number": 3,
    "dealer": 1,
    "deck": "3C 4C 5C 8D 8H 8S JH QH KH TD AC 2D 4H 6S 7C 9D JS QC KD 5H 2S KS 9C 7H 2C 6C 8C TC "
    "JC KC AD 3D 4D 5D 6D 7D JD QD AH 2H 3H 6H 9H TH AS 3S 4S 5S 7S 9S TS QS",
    "salt": "0" * 32,
    "moves": "pass, pass, draw, discard KS, take, discard KD",
    "visitor_score": 12,
    "computer_score": 40,
}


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
    assert counts == {"a move": {4}, "a move that ends a hand": {5}, "the next deal": {5}}


def test_a_game_stored_in_format_1_opens():
    player = Player.objects.create(turn=7)
    game = player.games.create(number=1, format_version=1, level="steady", rules=FORMAT_1_RULES)
    player.hand = game.hands.create(**FORMAT_1_HAND)
    player.save()
    view = saved_for(load_player(player.pk)).snapshot.view
    assert str(view.hand) == "3C 4C 5C 8D TD 8H JH QH KH 8S"
    assert ([str(card) for card in view.table.pile], view.table.score) == (["2S", "KD"], (12, 40))
    assert view.table.rules.target == 100


@pytest.mark.parametrize(
    ("model", "damage"),
    [
        (Game, {"format_version": 99}),
        (Game, {"rules": ["standard"]}),
        (Game, {"rules": {"target": "100"}}),
        (Hand, {"deck": "3C 4C"}),
        (Hand, {"moves": "pass, pa\N{REPLACEMENT CHARACTER}"}),
        (Hand, {"moves": "pass, pass, draw"}),
        (Hand, {"dealer": 7}),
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
    for path in ("/record", "/record/download", "/deal", "/sheet", "/puzzles/mistakes", "/hint"):
        assert visitor.client.get(path).status_code == 200
    assert visitor.client.get(review).status_code == 404
    assert "damaged" in visitor.post(f"{review}/again").notice
    assert "damaged" in visitor.post(f"{game}/carry-on").notice
    assert visitor.post("/new", turn=visitor.page.turn).phase == "offer"
    assert Player.objects.count() == 2


def test_the_score_comes_from_the_stored_result_and_not_from_a_replay():
    visitor = Visitor(positions.KNOCKED)
    Hand.objects.update(points=3)
    assert visitor.move("next").one("#score")["data-you"] == "3"


def test_the_migrations_match_the_models():
    call_command("makemigrations", check=True, dry_run=True, verbosity=0)

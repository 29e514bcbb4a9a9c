"""An invalid request changes nothing, and the response shows the table with an explanation."""

import pytest
from django.contrib.sessions.models import Session
from django.core.management import call_command
from django.utils import timezone

from game import services
from game.models import Hand, Player
from tests import positions
from tests.visitor import Visitor
from tests.web.stored import everything_stored

pytestmark = pytest.mark.parametrize("htmx", [True, False])


def refusal(visitor, path, **fields):
    before, phase = everything_stored(), visitor.page.phase
    page = visitor.post(path, **{"turn": visitor.page.turn, **fields})
    assert (visitor.response.status_code, page.phase) == (200, phase)
    assert everything_stored() == before
    return page.notice


@pytest.mark.parametrize(
    ("setup", "fields", "reason"),
    [
        (positions.OFFER, {"action": "draw"}, "take the upcard, or pass"),
        (positions.OFFER.plus("pass, pass"), {"action": "take"}, "both passed"),
        (positions.DRAW, {"action": "discard", "card": "TD"}, "First take"),
        (positions.DRAW, {"action": "next"}, "not over yet"),
        (positions.MAY_KNOCK, {"action": "draw"}, "eleven cards"),
        (positions.MAY_KNOCK, {"action": "discard"}, "choose the card"),
        (positions.MAY_KNOCK, {"action": "discard", "card": "AS"}, "do not hold the ace of spades"),
        (positions.MAY_KNOCK, {"action": "knock", "card": "3C"}, "leaves 29 deadwood"),
        (positions.MAY_KNOCK, {"action": "discard", "card": "<b>\0"}, "not a card"),
        (positions.MAY_KNOCK, {"action": "shuffle"}, "not a move"),
        (positions.MAY_GIN, {"ask": "discard"}, "choose the card"),
        (positions.MAY_KNOCK, {}, "not a move"),
        (positions.DRAW, {"action": "draw", "turn": ""}, "which turn"),
        (positions.DRAW, {"action": "draw", "turn": "9" * 5000}, "moved on"),
        (positions.KNOCKED, {"action": "draw"}, "hand is over"),
        (positions.GIN, {"action": "next"}, "game is over"),
    ],
)
def test_a_bad_move(htmx, setup, fields, reason):
    assert reason in refusal(Visitor(setup, htmx), "/move", **fields)


@pytest.mark.parametrize("setup", [None, positions.DRAW])
@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        *(({"target": text}, "from 1 to 500") for text in ("501", "-1", "1.5", "ten", "9" * 5000)),
        ({"target": "other", "points": ""}, "from 1 to 500"),
        ({"level": "cruel"}, "level must be"),
        ({"rules": "canasta"}, "rules must be one of"),
        ({"knock_limit": "11"}, "knock limit must be a whole number from 0 to 10"),
        ({"gin_bonus": "-1"}, "gin bonus must be"),
        ({"undercut_bonus": "lots"}, "undercut bonus must be"),
    ],
)
def test_a_bad_new_game(htmx, setup, fields, reason):
    assert reason in refusal(Visitor(setup, htmx), "/new", **fields).lower()


def test_a_refusal_leaves_the_card_lifted(htmx):
    assert Visitor(positions.MAY_KNOCK, htmx).move("knock", "3C").one("[checked]")["value"] == "3C"


def test_a_card_that_was_lifted_in_an_earlier_turn_is_not_lifted_again(htmx):
    visitor = Visitor(positions.MAY_KNOCK, htmx)
    turn = visitor.page.turn
    visitor.move("discard", "KS")
    visitor.move("draw")
    page = visitor.move("discard", "TD", turn=turn)
    assert (page.phase, "TD" in page.cards("#hand")) == ("discard", True)
    assert page.all("#hand [checked]") == []


def test_a_move_sent_twice_is_played_once(htmx):
    visitor = Visitor(positions.DRAW, htmx)
    turn = visitor.page.turn
    visitor.move("draw")
    visitor.move("discard", "TD")
    assert "nothing was played twice" in refusal(visitor, "/move", action="draw", turn=turn)


def test_play_on_an_old_welcome_does_not_replace_the_game(htmx):
    visitor = Visitor(htmx=htmx)
    welcome = visitor.page.turn
    visitor.post("/new", turn=welcome)
    assert "no new game was dealt" in refusal(visitor, "/new", turn=welcome)


@pytest.mark.parametrize("path", ["/move", "/new"])
def test_a_request_that_loses_the_race_to_write_plays_nothing(htmx, path, monkeypatch):
    visitor = Visitor(positions.DRAW, htmx)
    turn, reply = int(visitor.page.turn), services._after_computer_moves

    def another_tab_moves_meanwhile(state, level):
        Player.objects.update(turn=turn + 1)
        return reply(state, level)

    monkeypatch.setattr(services, "_after_computer_moves", another_tab_moves_meanwhile)
    page = visitor.post(path, turn=turn, action="draw")
    assert (page.phase, page.turn) == ("draw", str(turn + 1))
    assert "moved on" in page.notice
    assert Hand.objects.get().moves == positions.DRAW.moves


def test_an_expired_session_gets_the_welcome_and_can_play(htmx):
    visitor = Visitor(positions.DRAW, htmx)
    Session.objects.update(expire_date=timezone.now())
    call_command("clearsessions")
    assert "expired" in visitor.move("draw").notice
    assert visitor.post("/new", turn=visitor.page.turn).phase == "offer"


def test_a_lost_csrf_cookie_gets_the_table_and_a_token_that_works(htmx):
    visitor = Visitor(positions.DRAW, htmx)
    del visitor.client.cookies["csrftoken"]
    page = visitor.move("draw")
    assert (visitor.response.status_code, page.phase) == (403, "draw")
    assert "did not go through" in page.notice
    visitor.token = page.one("[name=csrfmiddlewaretoken]")["value"]
    assert visitor.move("draw").phase == "discard"

"""A form that is sent twice acts once."""

from concurrent.futures import ThreadPoolExecutor
from copy import deepcopy

import pytest
from django.db import connections
from django.urls import resolve

from game.guards.models import Receipt
from game.models import Game, Hand, Player
from gin_site.feedback.models import Message
from tests import positions
from tests.visitor import Visitor
from tests.web.pages import post_routes, sent
from tests.web.record.test_recovery import games_seen_by, joined_to, new_code
from tests.web.stored import everything_stored


def left_a_game():
    visitor = Visitor(positions.DRAW)
    left = Game.objects.latest("pk")
    visitor.post("/new")
    return visitor, f"/games/{left.pk}", {}


def with_a_code(**fields):
    visitor = Visitor(positions.DRAW)
    new_code(visitor)
    return visitor, "/record/code", fields


# Each gives a visitor, the page with the form, and what the visitor fills in.
FORMS = {
    "first game": lambda: (Visitor(), "/", {}),
    "new game": lambda: (Visitor(positions.DRAW), "/new", {}),
    "move": lambda: (Visitor(positions.DRAW), "/", {"action": "draw"}),
    "order": lambda: (Visitor(positions.DRAW), "/order", {"card": "TD", "shift": "left"}),
    "undo": lambda: (Visitor(positions.DRAW), "/undo", {}),
    "again": lambda: (
        Visitor(positions.GIN),
        f"/hands/{Hand.objects.latest('pk').pk}",
        {"seat": "same"},
    ),
    "sent deal": lambda: (Visitor(positions.DRAW), sent(positions.GIN), {}),
    "sent deal as a first game": lambda: (Visitor(), sent(positions.GIN), {}),
    "carry on": left_a_game,
    "first code": lambda: (Visitor(positions.DRAW), "/record/code", {}),
    "another code": with_a_code,
    "shut out": lambda: with_a_code(alone="on"),
    "recover": lambda: (
        Visitor(positions.GIN),
        "/recover",
        {"code": new_code(Visitor(positions.DRAW))},
    ),
    "delete": lambda: (Visitor(positions.DRAW), "/record/delete", {}),
    "feedback": lambda: (Visitor(), "/feedback", {"message": "Hello"}),
    "pad": lambda: (Visitor(), "/score/pad", {"first": "1", "second": "2", "target": 9}),
    "first hand": lambda: (Visitor(), "/learn/first-hand", {}),
    "first lesson": lambda: (Visitor(), "/learn/first-hand/10", {}),
    "another lesson": lambda: (Visitor(positions.DRAW), "/learn/first-hand/10", {}),
    "settings": lambda: (Visitor(), "/settings", {"on": "sounds"}),
}


def filled_in(name):
    visitor, path, typed = FORMS[name]()
    form = visitor.get(path).one("main form[method=post]")
    hidden = {field["name"]: field["value"] for field in form.select("[type=hidden]")}
    assert hidden["once"]
    return visitor, form["action"], hidden | typed


def stored():
    return everything_stored(), list(Message.objects.values())


@pytest.mark.parametrize("htmx", [True, False])
@pytest.mark.parametrize("name", FORMS)
def test_a_form_whose_answer_was_lost_can_be_sent_again(name, htmx):
    visitor, address, fields = filled_in(name)
    visitor.headers = {"HX-Request": "true"} if htmx else {}
    cookies = deepcopy(visitor.client.cookies)
    first = visitor.post(address, **fields)
    after_one, visitor.client.cookies = stored(), cookies
    second = visitor.post(address, **fields)
    assert stored() == after_one
    assert (second.notice, second.soup.get_text()) == ("", first.soup.get_text())


def test_those_are_all_of_the_forms():
    assert {resolve(filled_in(name)[1]).url_name for name in FORMS} == post_routes()


@pytest.mark.parametrize("name", ["first code", "another code", "shut out"])
def test_both_of_two_taps_at_once_show_a_code_that_works(name, transactional_db):
    visitor, address, fields = filled_in(name)
    twin = Visitor()
    twin.client.cookies, twin.token = deepcopy(visitor.client.cookies), visitor.token

    def tap(each):
        try:
            return each.post(address, **fields).text("#new-code")
        finally:
            connections.close_all()

    with ThreadPoolExecutor(2) as pool:
        [code] = set(pool.map(tap, [visitor, twin]))
    assert [games_seen_by(each) for each in (visitor, twin, joined_to(code))] == [1, 1, 1]


def test_an_edited_message_is_another_message():
    visitor, address, fields = filled_in("feedback")
    visitor.post(address, **fields)
    visitor.post(address, **fields | {"message": "Hello again"})
    assert Message.objects.count() == 2


def test_a_refused_form_leaves_no_receipt_and_an_accepted_one_names_nobody():
    visitor, address, fields = filled_in("move")
    assert visitor.post(address, **fields | {"action": "pass"}).notice
    assert not Receipt.objects.exists()
    visitor.post(address, **fields)
    assert [set(row) for row in Receipt.objects.values()] == [{"slot", "digest"}]


def test_one_browser_cannot_repeat_the_first_game_of_another():
    visitor, address, fields = filled_in("first game")
    visitor.post(address, **fields)
    Visitor().post(address, **fields)
    assert Player.objects.count() == 2

"""Every POST without htmx ends at a page that the browser's Back button can fetch again."""

from random import Random
from urllib.parse import urlsplit

import pytest
from django.contrib.sessions.models import Session
from django.urls import resolve

from tests import positions
from tests.visitor import Visitor
from tests.web.forms import FORMS, filled_in
from tests.web.pages import post_routes


def test_the_list_of_forms_is_complete():
    paths = {urlsplit(filled_in(name)[1]).path for name in FORMS}
    assert {resolve(path).url_name for path in paths} == post_routes()


@pytest.mark.parametrize("name", FORMS)
def test_a_plain_form_is_redirected_when_it_is_refused_accepted_or_repeated(name):
    visitor, address, fields = filled_in(name)
    visitor.headers = {}
    wrong = [fields | {field: "?"} for field in fields if field != "once"]
    for sent in ({}, *wrong, fields, fields, fields | {"once": "another"}):
        visitor.post(address, **sent)
        assert visitor.response.redirect_chain, sent
        assert visitor.response.status_code == 200, sent


@pytest.mark.parametrize("name", FORMS)
def test_a_form_that_fails_the_csrf_check_is_told_so_and_its_address_leads_to_a_page(name):
    visitor, address, fields = filled_in(name)
    visitor.headers, visitor.token = {}, ""
    assert "did not go through" in visitor.post(address, **fields).notice
    assert visitor.response.status_code == 403
    assert visitor.client.get(address, follow=True).status_code == 200


def test_a_post_to_a_page_with_no_form_fails_the_csrf_check_in_our_words():
    visitor = Visitor()
    visitor.token = ""
    assert "did not go through" in visitor.post("/rules").text(".problem")


def test_a_reason_is_shown_once_and_stored_nowhere():
    visitor = Visitor(htmx=False)
    page = visitor.post("/recover", code="<b>é")
    assert visitor.response.redirect_chain == [("/recover", 302)]
    assert page.notice == "A code has 20 letters and digits, not 2."
    assert page.one("#code")["value"] == "<b>é"
    assert not visitor.get("/recover").notice
    assert not Session.objects.exists()


@pytest.mark.parametrize("meanwhile", ["a move", "another form's page"])
def test_a_reason_that_was_never_fetched_does_not_turn_up_later(meanwhile):
    visitor = Visitor(positions.DRAW)
    fields = {"csrfmiddlewaretoken": visitor.token, "turn": visitor.page.turn}
    visitor.client.post("/move", fields | {"action": "pass"})
    if meanwhile == "a move":
        visitor.client.post("/move", fields | {"action": "draw"})
    else:
        assert not visitor.get("/feedback").notice
    assert not visitor.get("/").notice


def test_another_tab_that_catches_up_does_not_take_the_reason():
    visitor = Visitor(positions.DRAW)
    visitor.client.post("/move", {"csrfmiddlewaretoken": visitor.token})
    assert not visitor.look_at(visitor.client.get("/", headers=visitor.headers)).notice
    assert visitor.get("/").notice.startswith("That move did not say which turn it was for")


@pytest.mark.parametrize("letters", [*range(1200, 2100, 100), 20_000])
def test_refused_text_of_any_length_comes_back_whole(letters):
    text = "".join(Random(1).choices("abcdefghijklmnopqrstuvwxyzé", k=letters)) + "." * 5000
    page = Visitor(htmx=False).post("/feedback", message=text)
    assert "too long" in page.notice
    assert page.text("textarea") == text


def test_a_refusal_is_marked_by_a_header_and_nothing_else_is(db):
    visitor = Visitor(positions.DRAW)
    for action, is_refused in (("pass", True), ("draw", False)):
        visitor.move(action)
        assert visitor.response.has_header("Gin-Refused") is is_refused
    visitor.post("/new", gin_bonus=101, **{"from": "new"})
    assert visitor.response.has_header("Gin-Refused")
    visitor.get("/nowhere")
    assert visitor.response.has_header("Gin-Refused")

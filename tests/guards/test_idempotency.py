"""A form that is submitted twice takes effect only once."""

from concurrent.futures import ThreadPoolExecutor
from copy import deepcopy

import pytest
from django.db import connections

from game.guards import idempotency
from game.guards.models import Receipt
from game.models import Player
from gin_site.feedback.models import Message
from tests.visitor import Visitor
from tests.web.forms import FORMS, filled_in
from tests.web.record.test_recovery import games_seen_by, joined_to
from tests.web.stored import everything_stored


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
    refused = visitor.post(address, **fields | {"action": "pass"})
    assert refused.notice == "First take the top discard, or draw from the stock."
    assert not Receipt.objects.exists()
    visitor.post(address, **fields)
    assert [set(row) for row in Receipt.objects.values()] == [{"slot", "digest"}]


def test_one_browser_cannot_repeat_the_first_game_of_another():
    visitor, address, fields = filled_in("first game")
    visitor.post(address, **fields)
    Visitor().post(address, **fields)
    assert Player.objects.count() == 2


def test_a_form_that_shares_a_row_with_an_older_one_is_no_repeat(monkeypatch):
    monkeypatch.setattr(idempotency, "_MAX_RECEIPTS", 1)
    for form in idempotency.Submission("first"), idempotency.Submission("second"):
        assert not form.is_repeat()
        with form.atomic_once():
            assert form.is_repeat()
        with pytest.raises(idempotency.DuplicateSubmissionError), form.atomic_once():
            pytest.fail("It acted twice.")

"""Judging moves is split over requests, each with a limit on its work. No move is judged twice."""

import pytest

from game.coach import verdicts
from game.coach.verdicts import (
    BATCH_EFFORT,
    EXPLANATION_EFFORT,
    MAX_REQUEST_EFFORT,
    effort_to_judge,
)
from game.models import Hand
from game.web import analyses
from game.web.review import findings, views
from tests import positions
from tests.coach.test_progress import verdict
from tests.visitor import Visitor
from tests.web.puzzles.test_ten import BLUNDER
from tests.web.record.test_progress import refusing_writes


@pytest.fixture
def judged(monkeypatch):
    """Return a list that collects each position that is judged during the test."""
    found, advise_all = [], verdicts.advise_all

    def noting(batch, level):
        found.extend(batch)
        return advise_all(batch, level)

    monkeypatch.setattr(verdicts, "advise_all", noting)
    return found


@pytest.fixture
def efforts(monkeypatch):
    """Return a list that collects a lower bound on the work of each batch of positions judged."""
    found, advise_all = [], verdicts.advise_all

    def noting(batch, level):
        found.append(BATCH_EFFORT + sum(map(effort_to_judge, batch)))
        return advise_all(batch, level)

    monkeypatch.setattr(verdicts, "advise_all", noting)
    return found


def long_game(hands=1):
    """Return a visitor with a game that is slow to judge, and the URL of its review.

    The visitor could have knocked in every turn of each hand, which is the slowest case.
    """
    visitor, first = Visitor(positions.DEAD.plus("", target=100)), Hand.objects.get()
    for number in range(2, hands + 1):
        first.pk, first.number = None, number
        first.save()
    return visitor, f"/games/{first.game_id}/review"


def test_a_long_review_is_judged_over_several_requests_and_reads_as_if_in_one(efforts, monkeypatch):
    # Lift the limit on explanations, so that only the judging differs between the two pages.
    monkeypatch.setattr(findings, "MAX_REQUEST_EFFORT", 10**6)
    visitor, address = long_game()
    response, by_request, asked = None, [], f"{address}?page=1"
    while not response or response.status_code == 302:
        response = visitor.client.get(response.url if response else asked)
        by_request.append(sum(efforts))
        efforts.clear()
    assert len(by_request) > 3
    assert 0.7 * MAX_REQUEST_EFFORT < max(by_request) <= MAX_REQUEST_EFFORT
    assert (by_request[-1], response.request["QUERY_STRING"]) == (0, "page=1")

    in_parts = visitor.look_at(response).text("main")
    Hand.objects.update(analysis=None)
    monkeypatch.setattr(views, "MAX_REQUEST_EFFORT", 10**6)
    assert visitor.get(address).text("main") == in_parts


def test_a_short_hand_is_judged_in_one_request_and_every_page_shares_its_analysis(judged):
    visitor, hand = Visitor(BLUNDER), Hand.objects.get()
    assert visitor.client.get(f"/hands/{hand.pk}").status_code == 200
    assert len(judged) == len(hand.moves.split(", "))
    judged.clear()
    review = f"/hands/{hand.pk}"
    for address in (review, f"{review}/4", f"/games/{hand.game_id}/review", "/record/skill"):
        assert visitor.client.get(address).status_code == 200
    assert judged == []


@pytest.mark.parametrize("step", ["", "/4"])
@pytest.mark.parametrize(("setup", "status"), [(positions.GIN, 200), (positions.BLUNDERS, 302)])
def test_a_request_draws_the_page_only_if_its_judging_left_enough(efforts, setup, status, step):
    visitor, address = Visitor(setup), f"/hands/{Hand.objects.get().pk}{step}"
    assert visitor.client.get(address).status_code == status
    judged_at_first = sum(efforts)
    assert visitor.client.get(address).status_code == 200
    assert 0 < judged_at_first == sum(efforts)


def test_a_review_explains_only_as_many_last_draws_as_one_request_can_afford():
    long_game(3)
    hands = [analyses.AnalysedHand(row) for row in Hand.objects.all()]
    for hand in hands:
        last_draw = len(hand.revealed.positions) - 2
        hand.analysis.verdicts = {last_draw: verdict(9)}
    spent, fresh = (findings.Findings(hands, "steady", each) for each in (MAX_REQUEST_EFFORT, 0))
    assert (spent.mistake_count, spent.worst, fresh.mistake_count, len(fresh.worst)) == (
        3,
        [],
        3,
        1,
    )
    [(_move, critique)] = fresh.worst
    position = critique.comparison.position
    assert 2 * (effort_to_judge(position) + EXPLANATION_EFFORT) + BATCH_EFFORT > MAX_REQUEST_EFFORT


def test_a_review_with_no_effort_left_to_explain_mistakes_still_counts_them(monkeypatch):
    visitor, address = Visitor(BLUNDER), f"/hands/{Hand.objects.get().pk}"
    assert len(visitor.get(address).all("[data-step]")) == 1
    monkeypatch.setattr(findings.EffortBudget, "batch_size", lambda self, efforts: 0)
    text = visitor.get(address).text("main")
    assert "It marks 1 mistake as you step through." in text
    assert "No mistakes" not in text


@pytest.mark.parametrize("change", [{"visitor_score": 99}, {"analysis": "00000000 [[],[0,1],0]"}])
def test_an_analysis_of_other_facts_or_a_damaged_one_is_made_again(judged, change):
    visitor, hand = Visitor(positions.BLUNDERS), Hand.objects.get()
    visitor.get(f"/hands/{hand.pk}")
    first = len(judged)
    Hand.objects.update(**change)
    assert visitor.get(f"/hands/{hand.pk}").one("[data-step='4']")["data-move"] == "discard 8D"
    assert len(judged) == 2 * first


def test_damaged_hands_are_left_out_and_do_not_hold_up_the_rest():
    visitor, address = long_game(15)
    Hand.objects.filter(number__lt=15).update(moves="draw")
    assert [link.text for link in visitor.get(address).all("#by-hand a")] == ["Review hand 15"]


def test_a_browser_is_not_redirected_more_often_than_it_allows_and_is_led_to_the_rest():
    visitor, address = long_game(4)
    response = visitor.client.get(address, follow=True)
    page = visitor.look_at(response)
    assert len(response.redirect_chain) < 16
    assert 0 < (done := len(page.all("#by-hand a"))) < 4
    assert f"covers hands 1 to {done}." in page.text("#summary")
    page = visitor.get(address + page.one("a[href='?page=1']")["href"])
    assert (len(page.all("#by-hand a")), page.one(".links a[href^='?page']")) == (4, None)


def test_reloading_the_page_after_the_last_redirect_gets_further():
    visitor, _ = long_game()
    address = f"/hands/{Hand.objects.get().pk}/4?judging=14"
    pages = (visitor.look_at(visitor.client.get(address)) for _ in range(99))
    assert next(pages).one("#ask-again")["href"] == address.removesuffix("?judging=14")
    assert "That was the coach's move." in (page.text("#verdict") for page in pages)


def test_a_hand_that_outlasts_the_redirects_offers_to_go_on(monkeypatch):
    monkeypatch.setattr(views, "MAX_REQUEST_EFFORT", 60)
    visitor, _ = long_game()
    address = f"/hands/{Hand.objects.get().pk}/4"
    assert visitor.get(address, truth=1).one("#ask-again")["href"] == f"{address}?truth=1"
    monkeypatch.undo()
    assert visitor.get(address, truth=1).text("#verdict") == "That was the coach's move."


def test_when_nothing_can_be_stored_a_request_judges_no_more_than_usual(transactional_db, efforts):
    visitor, address = long_game(2)
    Hand.objects.filter(number=1).update(moves="pass, pass, draw, knock KS", outcome="knock")
    visitor.client.raise_request_exception = False
    with refusing_writes():
        page = visitor.look_at(visitor.client.get(address))
        assert sum(efforts) <= MAX_REQUEST_EFFORT
        assert "covers hands 1 to 1." in page.text("#summary")
        assert visitor.client.get(f"/hands/{Hand.objects.get(number=2).pk}").status_code == 503
        assert "too early" not in visitor.get("/record/skill").text("#plot")

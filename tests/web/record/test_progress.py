"""Am I getting better?"""

import re
from contextlib import contextmanager
from itertools import pairwise

import pytest
from django.db import connection

from game.coach.costs import JUDGE_VERSION
from game.coach.progress import Decision
from game.models import Game, Hand, Player
from game.web import judging
from tests import positions
from tests.web.record.test_record import with_games


def rate(page):
    return int(re.search(r"(\d+) in all", page.one("#plot svg")["aria-label"])[1])


def with_cached(count, by_principle):
    """Hands of one turn each, whose costs are cached as given."""
    visitor = with_games(*[positions.GIN] * count)
    cache(by_principle)
    return visitor


def cache(by_principle, luck=0):
    mistakes = [
        judging.Mistake(4, cost, decision, principle or None, is_general=True)._asdict()
        for decision, (principle, cost) in zip(Decision, by_principle.items(), strict=False)
    ]
    cost = sum(by_principle.values())
    Hand.objects.update(
        cost=cost, mistakes=mistakes, own_turns=1, luck=luck, cost_version=JUDGE_VERSION
    )


@pytest.fixture
def judging_at_once(monkeypatch):
    monkeypatch.setattr(judging, "_EFFORT_AT_ONCE", 1000)


@contextmanager
def refusing_writes():
    on, off = {
        "sqlite": ("PRAGMA query_only = ON", "PRAGMA query_only = OFF"),
        "postgresql": ("SET default_transaction_read_only = on", "RESET ALL"),
    }[connection.vendor]
    with connection.cursor() as cursor:
        cursor.execute(on)
        try:
            yield
        finally:
            cursor.execute(off)


@pytest.mark.usefixtures("judging_at_once")
def test_a_hinted_turn_counts_neither_as_a_mistake_nor_as_good_play():
    with_games(positions.BLUNDERS)

    def judged(hinted):
        Hand.objects.update(hinted=hinted, cost=None)
        return [each.judged for each in judging.judge_latest(Player.objects.get()).hands]

    [whole], [first], [second] = judged("1"), judged("1 8"), judged("1 3")
    assert (whole.turns, first.turns, second.turns) == (2, 1, 1)
    assert min(first.cost, second.cost) > 0
    assert first.cost + second.cost == pytest.approx(whole.cost)
    assert judged("4 8") == []


@pytest.mark.usefixtures("judging_at_once")
def test_the_mistakes_add_up_to_the_whole():
    with_games(positions.BLUNDERS).get("/record")
    hand = Hand.objects.get()
    assert sum(each["cost"] for each in hand.mistakes) == pytest.approx(hand.cost)
    assert (hand.mistakes[0]["number"], hand.mistakes[0]["principle"]) == (4, "make-melds")


def test_one_figure_has_its_margin_its_level_and_its_parts_beside_the_result_without_luck():
    visitor = with_cached(2, {})
    assert "most like the Expert level. Within the margin" in visitor.get("/record").text(
        "#nearest"
    )
    cache({"": 5.004, "knock-early": 3.004, "dont-feed": 2.004}, luck=100)
    page = visitor.get("/record")
    parts = {row["data-decision"]: row.td.text for row in page.all("#decisions tr")}
    assert parts == {"taking": "50.0", "discarding": "30.0", "knocking": "20.0"}
    assert page.text("#cost dd") == "100.0 ± 109.6"
    assert page.text("#nearest").startswith("You play most like the Gentle level.")
    assert "2 hands was +89.0 points" in page.text("#result-a-hand")
    assert page.text("#without-luck dd").startswith("\N{MINUS SIGN}11.0 ± ")
    assert visitor.get("/de/record").text("#cost dd") == "100,0 ± 109,6"


def test_the_costliest_principle_leads_to_its_lesson_and_puzzles():
    visitor = with_cached(2, {"": 5, "knock-early": 3, "dont-feed": 2})
    page = visitor.get("/record")
    rows = [(row["data-principle"], row.td.text) for row in page.all("#habits tr")]
    assert rows == [("", "50%"), ("knock-early", "30%"), ("dont-feed", "20%")]
    puzzles, lesson = (link["href"] for link in page.all("#to-study a"))
    assert lesson.endswith("/knock-early")
    assert puzzles.endswith("/ten/knock-early")
    assert visitor.client.get(lesson, follow=True).status_code == 200
    assert rate(page) == 100
    assert [mark.text for mark in page.all("#plot .name")] == [
        "Gentle",
        "Steady",
        "Sharp",
        "Expert",
    ]
    heights = [float(name["y"].rstrip("%")) for name in page.all("#plot .name")]
    assert all(lower - upper > 7 for upper, lower in pairwise(heights)), "The names overlap."
    assert not page.one("#suggestion")


def test_a_level_is_suggested_and_the_computer_stays_as_it_was():
    visitor = with_cached(30, {})
    page = visitor.get("/record")
    assert "better than Steady. You might enjoy Sharp." in page.text("#suggestion")
    assert "never changes its level" in page.text("main")
    assert set(Game.objects.values_list("level", flat=True)) == {"steady"}
    cache({"": 50})
    assert "Gentle would give you a closer game" in visitor.get("/record").text("#suggestion")


@pytest.mark.parametrize(
    "stale",
    [
        {"cost_version": JUDGE_VERSION - 1},
        {"mistakes": None},
        {"mistakes": [{"cost": "x"}]},
        {"mistakes": "x"},
        {"luck": None},
        {"cost": -1},
        {"own_turns": None},
    ],
    ids=str,
)
def test_a_cost_from_an_older_judge_or_a_damaged_one_is_worked_out_again(stale):
    visitor = with_cached(2, {"": 99})
    assert rate(visitor.get("/record")) == 990
    Hand.objects.update(**stale)
    assert "still going through your moves" in visitor.get("/record").text("#plot")
    assert rate(visitor.get("/record")) < 100
    assert all(h.cost < 10 and h.cost_version == JUDGE_VERSION for h in Hand.objects.all())


def test_the_record_opens_when_its_costs_cannot_be_cached(transactional_db, monkeypatch, caplog):
    monkeypatch.setattr(judging, "_EFFORT_AT_ONCE", 200)
    visitor = with_games(positions.DEAD, positions.BLUNDERS, positions.GIN)
    with refusing_writes():
        page = visitor.get("/record")
    assert visitor.response.status_code == 200
    assert rate(page) > 0
    assert not page.one("#plot").has_attr("hx-get"), "It would ask for the same hands for ever."
    assert "could not be cached" in caplog.text
    assert not Hand.objects.filter(cost__isnull=False)

"""Am I getting better?"""

import json
import re
from contextlib import contextmanager
from itertools import pairwise

import pytest
from django.db import connection

from game.coach.verdicts import HandAnalysis
from game.engine.moves import Seat
from game.models import Game, Hand, Player
from game.store import analyses
from game.web import analyses as judging
from tests import positions
from tests.coach.test_progress import verdict
from tests.web.record.test_record import with_games


def latest():
    return judging.analyse_latest(Player.objects.get(), judging.own_moves).done


def rate(page):
    return int(re.search(r"(\d+) in all", page.one("#plot svg")["aria-label"])[1])


def with_cached(count, by_principle):
    """Hands of two turns, whose costs a turn are cached as given."""
    visitor = with_games(*[positions.GIN] * count)
    cache(by_principle)
    return visitor


def cache(by_principle, luck=0):
    # These are mistakes in taking, in discarding and in knocking.
    kinds = ("draw", "take"), ("discard 2C", "discard 3C"), ("discard 2C", "knock 2C")
    costs = [*by_principle.items(), *[("", 0)] * (3 - len(by_principle))]
    verdicts = {
        number: verdict(2 * cost, *kind, principle=principle or None)
        for number, (kind, (principle, cost)) in enumerate(zip(kinds, costs, strict=False), start=3)
    }
    analysis = HandAnalysis(verdicts, set(Seat), luck)
    analyses.store([(hand, analysis) for hand in Hand.objects.all()])


@pytest.fixture
def judging_at_once(monkeypatch):
    monkeypatch.setattr(judging, "_EFFORT_FOR_THE_LATEST", 1000)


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
        Hand.objects.update(hinted=hinted)
        return [each.judged for each in latest() if each.judged.turns]

    [whole], [first], [second] = judged("1"), judged("1 8"), judged("1 3")
    assert (whole.turns, first.turns, second.turns) == (2, 1, 1)
    assert min(first.cost, second.cost) > 0
    assert first.cost + second.cost == pytest.approx(whole.cost)
    assert judged("4 8") == []


@pytest.mark.usefixtures("judging_at_once")
def test_the_record_and_the_download_have_the_mistakes_of_the_review():
    visitor = with_games(positions.BLUNDERS)
    visitor.get("/record")
    [game] = json.loads(visitor.client.get("/record/download").getvalue())["games"]
    stored = {each["number"]: each["cost"] for each in game["hands"][0]["mistakes"]}
    items = visitor.get(f"/hands/{Hand.objects.get().pk}").all("[data-step]")
    assert {int(each["data-step"]): float(each["data-cost"]) for each in items} == stored != {}
    assert latest()[0].judged.cost == pytest.approx(sum(stored.values()))


def test_one_figure_has_its_margin_its_level_and_its_parts_beside_the_result_without_luck():
    visitor = with_cached(2, {})
    assert "most like the Expert level. Within the margin" in visitor.get("/record").text(
        "#nearest"
    )
    cache({"": 5.004, "knock-early": 3.004, "dont-feed": 2.004}, luck=100)
    page = visitor.get("/record")
    parts = {row["data-decision"]: row.td.text for row in page.all("#decisions tr")}
    assert parts == {"taking": "50.0", "discarding": "30.0", "knocking": "20.0"}
    assert page.text("#cost dd") == "100.0 ± 73.5"
    assert page.text("#nearest").startswith("You play most like the Gentle level.")
    assert "2 hands was +89.0 points" in page.text("#result-a-hand")
    assert page.text("#without-luck dd").startswith("\N{MINUS SIGN}11.0 ± ")
    assert visitor.get("/de/record").text("#cost dd") == "100,0 ± 73,5"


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


@pytest.mark.usefixtures("judging_at_once")
@pytest.mark.parametrize("is_damaged", [False, True])
def test_a_cost_from_an_older_judge_or_a_damaged_one_is_worked_out_again(is_damaged, monkeypatch):
    visitor = with_cached(2, {"": 99})
    assert rate(visitor.get("/record")) == 990
    if is_damaged:
        Hand.objects.update(analysis=Hand.objects.first().analysis.replace("198", "197"))
    else:
        monkeypatch.setattr(analyses, "_CACHE", analyses._CACHE._replace(version=0))
    assert rate(visitor.get("/record")) < 100


def test_the_record_opens_when_its_costs_cannot_be_cached(transactional_db, monkeypatch, caplog):
    monkeypatch.setattr(judging, "_EFFORT_FOR_THE_LATEST", 200)
    visitor = with_games(positions.DEAD, positions.BLUNDERS, positions.GIN)
    with refusing_writes():
        page = visitor.get("/record")
    assert visitor.response.status_code == 200
    assert rate(page) > 0
    assert not page.one("#plot").has_attr("hx-get"), "It would ask for the same hands for ever."
    assert "could not be cached" in caplog.text
    assert not Hand.objects.filter(analysis__isnull=False)

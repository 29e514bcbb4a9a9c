"""The pages that show a player's mistakes and whether their play is improving."""

import json
import re
from contextlib import contextmanager
from itertools import pairwise

import pytest
from django.db import connection

from game.coach.verdicts import HandAnalysis
from game.engine.moves import Seat
from game.models import Game, Hand, Player
from game.store import caches
from game.web import analyses
from tests import positions
from tests.coach.test_progress import verdict
from tests.web.record.test_record import with_games


def latest():
    return analyses.analyse_latest(Player.objects.get(), analyses.judge_own_moves).done


def rate(page):
    return int(re.search(r"(\d+) in all", page.one("#plot svg")["aria-label"])[1])


def with_cached(count, by_principle):
    """Return a visitor with `count` two-turn hands, whose cached analyses are made up.

    `by_principle` gives the cost per turn of the mistakes against each principle.
    """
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
    caches.save_analyses([(hand, analysis) for hand in Hand.objects.all()])


@pytest.fixture
def judging_at_once(monkeypatch):
    monkeypatch.setattr(analyses, "_LATEST_HANDS_EFFORT", 1000)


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
        return [each.performance for each in latest() if each.performance.turns]

    [whole], [first], [second] = judged("1"), judged("1 8"), judged("1 3")
    assert (whole.turns, first.turns, second.turns) == (2, 1, 1)
    assert min(first.cost, second.cost) > 0
    assert first.cost + second.cost == pytest.approx(whole.cost)
    assert judged("4 8") == []


@pytest.mark.usefixtures("judging_at_once")
def test_the_record_and_the_download_have_the_mistakes_of_the_review():
    visitor = with_games(positions.BLUNDERS)
    visitor.get("/record/skill")
    [game] = json.loads(visitor.client.get("/record/download").getvalue())["games"]
    stored = {each["number"]: each["cost"] for each in game["hands"][0]["mistakes"]}
    items = visitor.get(f"/hands/{Hand.objects.get().pk}").all("[data-step]")
    assert {int(each["data-step"]): float(each["data-cost"]) for each in items} == stored != {}
    assert latest()[0].performance.cost == pytest.approx(sum(stored.values()))


def test_my_games_opens_on_the_games_and_judges_nothing():
    page = with_games(positions.BLUNDERS, positions.GIN, positions.GIN).get("/record")
    assert page.one("h1 + #bests + #games")
    assert page.text("[data-best=games] dd") == "2"
    assert not Hand.objects.exclude(analysis=None)


def test_nothing_is_said_until_there_is_something_to_say():
    page = with_cached(4, {"": 5}).get("/record/skill")
    assert page.text("#plot").startswith("It is too early to say. Finish 1 more hand,")
    visitor = with_cached(5, {"": 1})
    cache({"": 1}, luck=89)
    page = visitor.get("/record/skill")
    assert not page.one("#nearest, #without-luck, #trend, .skill-chart")
    assert "±" not in page.text("main")


def test_skill_is_told_in_plain_words():
    visitor = with_cached(20, {})
    cache({"": 3, "knock-early": 5, "dont-feed": 2}, luck=119)
    page = visitor.get("/record/skill")
    assert page.text("#nearest") == "You play most like the Gentle level."
    assert page.text("#costliest") == "You lose most in choosing what to discard."
    # Each hand was won by 89 points, which is 30 less than its luck.
    assert "the computer scores about 30 points a hand more" in page.text("#without-luck")
    cache({}, luck=69)
    page = visitor.get("/record/skill")
    assert "you score about 20 points a hand more" in page.text("#without-luck")
    assert "Expert" in page.text("#nearest")


def test_the_costliest_principle_leads_to_its_lesson():
    visitor = with_cached(20, {"": 5, "knock-early": 3, "dont-feed": 2})
    page = visitor.get("/record/skill")
    rows = [(row["data-principle"], row.td.text) for row in page.all("#habits tr")]
    assert rows == [("", "50%"), ("knock-early", "30%"), ("dont-feed", "20%")]
    assert page.one("#to-study a")["href"] == "/learn/knock-early"
    assert rate(page) == 100
    assert [mark.text for mark in page.all("#plot .level-name")] == [
        "Gentle",
        "Steady",
        "Sharp",
        "Expert",
    ]
    heights = [float(name["y"].rstrip("%")) for name in page.all("#plot .level-name")]
    assert all(lower - upper > 7 for upper, lower in pairwise(heights)), "The names overlap."
    assert not page.one("#suggestion")


def test_a_level_is_suggested_and_the_computer_stays_as_it_was():
    visitor = with_cached(30, {})
    page = visitor.get("/record/skill")
    assert "better than Steady. You might enjoy Sharp." in page.text("#suggestion")
    assert "never changes its level" in page.text("main")
    assert set(Game.objects.values_list("level", flat=True)) == {"steady"}
    cache({"": 50})
    assert "Gentle would give you a closer game" in visitor.get("/record/skill").text("#suggestion")


@pytest.mark.usefixtures("judging_at_once")
@pytest.mark.parametrize("is_damaged", [False, True])
def test_a_cost_from_an_older_judge_or_a_damaged_one_is_worked_out_again(is_damaged, monkeypatch):
    with_cached(2, {"": 99})
    assert latest()[0].performance.cost == 198
    if is_damaged:
        Hand.objects.update(analysis=Hand.objects.first().analysis.replace("198", "197"))
    else:
        monkeypatch.setattr(caches, "_ANALYSIS", caches._ANALYSIS._replace(version=0))
    assert [each.performance.cost < 10 for each in latest()] == [True, True]


def test_the_record_opens_when_its_costs_cannot_be_cached(transactional_db, monkeypatch, caplog):
    monkeypatch.setattr(analyses, "_LATEST_HANDS_EFFORT", 400)
    visitor = with_games(positions.DEAD, positions.BLUNDERS, *[positions.GIN] * 4)
    with refusing_writes():
        page = visitor.get("/record/skill")
    assert visitor.response.status_code == 200
    assert "your last 5 hands" in page.text("#counted")
    assert not page.one("#plot").has_attr("hx-get"), "It would ask for the same hands for ever."
    assert "could not be cached" in caplog.text
    assert not Hand.objects.filter(analysis__isnull=False)

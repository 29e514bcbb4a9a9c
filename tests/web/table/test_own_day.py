"""Every page dates a hand by the day on which it ended in the player's time zone."""

import json
import re
from dataclasses import replace
from datetime import UTC, date, datetime

import pytest
from django.utils import timezone

from game.models import Game, Hand, Player
from game.store import history
from tests import positions
from tests.visitor import Visitor
from tests.web.puzzles.test_ten import BLUNDER, answer, coming_back, is_due

CALIFORNIA, NEW_ZEALAND = -480, 780


@pytest.fixture
def clock(monkeypatch):
    """Return a function that sets the time, in UTC, to a day and an hour of December 2026."""

    def clock(day, hour):
        monkeypatch.setattr(timezone, "now", lambda: datetime(2026, 12, day, hour, tzinfo=UTC))

    clock(20, 12)
    return clock


def living_at(offset, setup=None):
    visitor = Visitor(setup)
    visitor.client.cookies["utc_offset"] = offset
    return visitor


def go_gin(visitor):
    positions.MAY_GIN.save(Player.objects.get())
    visitor.get("/")
    return visitor.move("knock", "TD")


@pytest.mark.parametrize(
    ("offset", "day"), [("-480", 24), ("780", 25), ("", 25), ("-99999999999999", 25), ("x", 25)]
)
def test_a_game_is_dated_by_the_players_own_day(clock, offset, day):
    clock(25, 3)
    living_at(offset).post("/new")
    assert Game.objects.get().day == date(2026, 12, day)


@pytest.mark.parametrize(("offset", "hour", "day"), [(CALIFORNIA, 3, 24), (NEW_ZEALAND, 20, 26)])
def test_a_hand_that_was_dealt_days_ago_is_of_the_day_that_it_ends(clock, offset, hour, day):
    visitor, name = living_at(offset, positions.MAY_GIN), f"{day} Dec 2026"
    clock(25, hour)
    assert visitor.get("/").text("[data-day]") == name
    assert visitor.move("knock", "TD").one("#today")["data-you"] == "1"

    clock(29, 12)
    assert visitor.get("/").text("[data-day]") == name
    assert visitor.get("/sheet").text(".day h2") == name
    assert visitor.get("/record").text("#days tbody th") == name
    assert name in visitor.page.text("a[href^='/games/']")
    assert name in visitor.get(f"/games/{Game.objects.get().pk}").text("main")
    assert f"ended on {name}" in visitor.get("/deal").text("#which-hand")
    assert name in visitor.client.get(f"/hands/{Hand.objects.get().pk}/text").text
    record = json.loads(visitor.client.get("/record/download").getvalue())
    [game] = record["games"]
    assert (game["day"], game["hands"][0]["day"]) == ("2026-12-20", f"2026-12-{day}")
    assert record["minutes_east_of_utc"] == offset


def test_my_games_are_in_the_order_of_the_days_that_they_show(clock):
    visitor = living_at(0, positions.MAY_GIN)
    first = f"/games/{Game.objects.get().pk}"
    clock(22, 12)
    visitor.post("/new")
    visitor.move(**visitor.get("/").sensible_move())
    clock(25, 12)
    visitor.post(visitor.get(first).one("main form")["action"])
    visitor.get("/")
    visitor.move("knock", "TD")
    listed = visitor.get("/record").all("a[href^='/games/']")
    assert [re.findall(r"(\d+) Dec", each.text) for each in listed] == [["25"], ["22"]]


def test_a_hand_in_play_overnight_starts_the_new_days_tally(clock):
    visitor = living_at(0, positions.after_others(positions.MAY_GIN, positions.UNDERCUT))
    assert visitor.page.one("#today")["data-computer"] == "1"
    clock(21, 8)
    page = visitor.get("/")
    assert (page.one("#today")["data-computer"], page.text("#last-day")[-1]) == ("0", "1")
    assert visitor.move("knock", "TD").text("#day-points") == "89\N{EN DASH}0 points"


def test_the_best_day_does_not_add_up_the_days_of_a_long_game(clock):
    visitor = living_at(0, replace(positions.GIN, target=500))
    clock(21, 12)
    visitor.move("next")
    about_to_win = Hand.objects.values("deck", "dealer").earliest("pk")
    Hand.objects.filter(number=2).update(**about_to_win, moves=positions.MAY_GIN.moves)
    visitor.move("knock", "TD")
    page = visitor.get("/record")
    assert page.text("[data-best=day] dd") == "1"
    assert [each.text for each in page.all("#days tbody th")] == ["21 Dec 2026", "20 Dec 2026"]


def test_after_a_flight_west_the_latest_hand_is_of_the_earlier_day(clock):
    visitor = living_at(NEW_ZEALAND, positions.DRAW)
    go_gin(visitor)
    visitor.client.cookies["utc_offset"] = CALIFORNIA
    go_gin(visitor)
    latest, earlier = history.finished_hands(Player.objects.get())
    assert (latest.pk > earlier.pk, latest.ended_on.day, earlier.ended_on.day) == (True, 20, 21)
    visitor.post("/new")
    assert visitor.get("/deal").one("#proof")["data-text"].startswith(latest.salt)


def test_a_mistake_comes_back_after_the_players_own_midnight(clock):
    visitor = living_at(CALIFORNIA, replace(BLUNDER, moves="pass, pass, draw"))
    visitor.move("discard", "8D")
    *_, end = visitor.pages_until("hand-over", "game-over")
    assert end.one("#result")
    clock(21, 7)
    assert not is_due(visitor)
    clock(22, 3)  # In California it is the evening of the 21st.
    [address] = coming_back(visitor)
    answer(visitor, address, rightly=False)
    assert not is_due(visitor)
    clock(22, 9)
    assert is_due(visitor)

"""Merging two players' records with a recovery code loses nothing, even if other requests race."""

from copy import deepcopy
from datetime import date

import pytest
from django.contrib.sessions.models import Session

from game.models import Game, Hand, Player
from game.store import current_game, history, learning, players, recovery_codes
from game.web.common import visitor as visitor_module
from tests import positions
from tests.store.records import rewrite
from tests.visitor import Visitor
from tests.web.record.test_record import with_games
from tests.web.record.test_recovery import games_seen_by, joined_to, new_code

NOVEMBER, DECEMBER = date(2025, 11, 3), date(2025, 12, 3)
LESSON = "/learn/first-hand/finish"


def played_on(day, *setups):
    visitor = with_games(*setups)
    rewrite(Game.objects.filter(player=visitor.client.session["player"]), day=day)
    return visitor


def another_tab(visitor):
    tab = Visitor()
    tab.client.cookies, tab.token = deepcopy(visitor.client.cookies), visitor.token
    return tab


def just_before(monkeypatch, module, name, happen):
    """Patch `module.name` to call `happen` before its next call, to simulate a racing request."""
    function = getattr(module, name)

    def interrupted(*arguments):
        monkeypatch.setattr(module, name, function)
        happen()
        return function(*arguments)

    monkeypatch.setattr(module, name, interrupted)


@pytest.mark.parametrize("typed_on_the_phone", [True, False])
def test_getting_better_goes_by_the_days_whichever_device_joins(typed_on_the_phone):
    phone = played_on(DECEMBER, *[positions.GIN] * 10)
    last = Hand.objects.latest("pk")
    laptop = played_on(NOVEMBER, *[positions.BLUNDERS] * 10)
    newcomer, owner = (phone, laptop) if typed_on_the_phone else (laptop, phone)
    newcomer.post("/recover", code=new_code(owner))
    while phone.get("/record/skill").one("#plot[hx-get]"):
        pass  # Reload, as htmx would, until every hand is judged.
    assert phone.page.text("#trend").startswith("Yes.")
    assert "Dec" in phone.get("/record").text("#games li")
    phone.post("/new")
    assert phone.get("/deal").one("#proof")["data-text"].startswith(last.salt)


@pytest.mark.parametrize("joiner", [0, 1])
def test_the_hands_of_one_day_are_ordered_hand_by_hand_and_new_hands_follow(joiner):
    devices = [with_games(positions.GIN, positions.GIN) for _ in range(2)]
    positions.GIN.save(Hand.objects.earliest("pk").player)
    devices[joiner].post("/recover", code=new_code(devices[1 - joiner]))
    positions.GIN.save(Player.objects.get(joined=None))
    order = [hand.pk for hand in history.finished_hands(Player.objects.get(joined=None))]
    assert order == sorted(Hand.objects.values_list("pk", flat=True), reverse=True)


@pytest.mark.parametrize(
    ("here", "there", "there_day", "stays"),
    [
        (positions.DRAW, positions.GIN, DECEMBER, True),
        (positions.DRAW, positions.KNOCKED, DECEMBER, True),
        (positions.DRAW, positions.OFFER, DECEMBER, True),
        (positions.DRAW, positions.MAY_KNOCK, NOVEMBER, True),
        (positions.DRAW, positions.MAY_KNOCK, DECEMBER, False),
        (positions.OFFER, positions.MAY_KNOCK, NOVEMBER, False),
        (positions.GIN, positions.KNOCKED, NOVEMBER, False),
    ],
)
def test_carry_on_playing_opens_the_game_in_progress(here, there, there_day, stays):
    this, other = played_on(DECEMBER, here), played_on(there_day, there)
    tables = [each.page.one("#fingerprint")["data-sha256"] for each in (this, other)]
    page = this.post("/recover", code=new_code(other))
    link = page.one("#set-aside a")
    assert this.get("/").one("#fingerprint")["data-sha256"] == tables[not stays]
    assert bool(link) == (here is positions.DRAW and not stays)
    if link:
        assert this.post(f"{link['href']}/carry-on").phase == "draw"


def test_a_record_of_lessons_alone_says_what_it_holds():
    student = Visitor()
    student.post(LESSON)
    page = joined_to(new_code(student)).page
    assert "Your record is on this device now" in page.text(".panel")
    assert page.text("#lessons-finished") == "You have finished 1 lesson"
    assert "Nothing is here" not in page.html


@pytest.mark.parametrize("has_record", [True, False])
def test_another_tabs_request_with_the_old_cookie_leaves_the_new_one_alone(has_record):
    code, visitor = new_code(Visitor(positions.GIN)), Visitor(positions.DRAW)
    if not has_record:
        Session.objects.filter(pk=visitor.client.cookies["sessionid"].value).delete()
    tab = another_tab(visitor)
    visitor.post("/recover", code=code)
    assert games_seen_by(tab) == 2 * has_record
    assert "sessionid" not in tab.response.cookies
    assert games_seen_by(visitor) == 1 + has_record


def test_a_browser_with_no_record_gets_a_new_key_with_the_one_that_it_opens():
    code, visitor = new_code(Visitor(positions.GIN)), Visitor(positions.DRAW)
    Player.objects.filter(pk=visitor.client.session["player"]).delete()
    copied = another_tab(visitor)
    visitor.post("/recover", code=code)
    assert (games_seen_by(visitor), games_seen_by(copied)) == (1, 0)


MOMENTS = [(current_game, "load_player"), (learning, "finish_lesson"), (visitor_module, "remember")]


@pytest.mark.parametrize("moment", MOMENTS, ids=[name for _, name in MOMENTS])
@pytest.mark.parametrize("change", ["join", "shut out"])
def test_a_lesson_that_is_finished_as_the_record_moves_is_kept(monkeypatch, moment, change):
    code, student = new_code(Visitor(positions.GIN)), Visitor(positions.DRAW)
    tab = another_tab(student)
    changes = {
        "join": lambda: tab.post("/recover", code=code),
        "shut out": lambda: new_code(tab, alone="on"),
    }
    just_before(monkeypatch, *moment, changes[change])
    student.post(LESSON)
    assert student.response.status_code == 200
    for each in student, tab:
        assert games_seen_by(each) == (2 if change == "join" else 1)
        assert each.page.text("#lessons-finished") == "You have finished 1 lesson"


def test_a_deletion_that_a_shut_out_overtakes_still_deletes(monkeypatch):
    visitor = Visitor(positions.DRAW)
    just_before(monkeypatch, players, "delete", lambda: new_code(another_tab(visitor), alone="on"))
    assert visitor.post("/record/delete").text("h1") == "It is all deleted"
    assert not Player.objects.exists()


def test_of_two_new_codes_at_once_only_the_one_that_is_shown_works(monkeypatch):
    visitor, shown = Visitor(positions.DRAW), []
    tab = another_tab(visitor)
    just_before(monkeypatch, recovery_codes, "replace", lambda: shown.append(new_code(tab)))
    assert (new_code(visitor), games_seen_by(joined_to(shown[0]))) == ("", 1)

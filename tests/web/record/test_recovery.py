"""The recovery code, which gives another device access to a player's record."""

import re
from datetime import UTC, datetime, timedelta

import pytest
import zxingcpp
from django.contrib.sessions.models import Session
from django.db import OperationalError, connection
from django.utils import timezone
from PIL import Image, ImageDraw

from game.guards import limits
from game.models import Game, Player
from game.store import players, recovery_codes
from game.store.players import ConcurrentChangeError
from tests import positions
from tests.visitor import Visitor
from tests.web.stored import everything_stored


def new_code(visitor, **fields):
    replaces = visitor.get("/record/code").one("[name=replaces]")["value"]
    return visitor.post("/record/code", replaces=replaces, **fields).text("#new-code")


def games_seen_by(visitor):
    return len(visitor.get("/record").all("#games li"))


def joined_to(code, setup=None):
    visitor = Visitor(setup, htmx=False)
    visitor.post("/recover", code=code)
    return visitor


def test_two_devices_play_one_game():
    phone = Visitor(positions.DRAW)
    laptop = joined_to(new_code(phone))
    laptop.get("/")
    drawn = laptop.move("draw")
    assert (phone.get("/").turn, phone.page.cards("#hand")) == (drawn.turn, drawn.cards("#hand"))
    assert not phone.move("discard", "TD").notice


def test_the_code_is_long_and_random_and_only_its_hash_is_stored():
    visitor = Visitor(positions.DRAW)
    first, code = new_code(visitor), new_code(visitor)
    assert re.fullmatch(r"(\w{4}-){4}\w{4}", code)
    assert first != code
    stored = str([everything_stored(), [row.get_decoded() for row in Session.objects.all()]])
    assert code not in stored
    assert code.replace("-", "") not in stored


@pytest.mark.parametrize(
    "retype",
    [
        lambda code: f" {code.lower().replace('-', ' ')}\n",
        lambda code: code.replace("-", "\N{EN DASH}").replace("0", "O").replace("1", "l"),
        lambda code: f"https://gin.example.com/recover#{code}",
    ],
    ids=["lower case", "look-alikes", "the whole address"],
)
def test_the_code_is_read_as_people_type_it(retype):
    assert games_seen_by(joined_to(retype(new_code(Visitor(positions.DRAW))))) == 1


@pytest.mark.parametrize(("code", "reason"), [("A" * 20, "No record has"), ("ABCD", "not 4")])
def test_a_wrong_code_is_explained_and_kept_in_the_box(code, reason):
    page = joined_to(code).page
    assert (reason in page.notice, page.one("#code")["value"]) == (True, code)


def test_guessing_is_limited_even_for_the_right_code(monkeypatch):
    code = new_code(Visitor(positions.DRAW))
    monkeypatch.setattr(limits.CODES, "max_per_hour", 2)
    statuses = [joined_to(each).response.status_code for each in ("A" * 20, "B" * 20, code)]
    assert statuses == [200, 200, 429]


def test_a_replaced_code_stops_working_and_a_reload_replaces_nothing():
    visitor = Visitor(positions.DRAW)
    old, new = new_code(visitor), new_code(visitor)
    assert "still works" in visitor.post("/record/code", replaces="").notice
    assert [games_seen_by(joined_to(code)) for code in (old, new)] == [0, 1]


def test_other_devices_can_be_shut_out():
    owner = Visitor(positions.DRAW)
    other = joined_to(new_code(owner))
    new_code(owner, alone="on")
    assert (games_seen_by(owner), owner.get("/").phase, games_seen_by(other)) == (1, "draw", 0)


def test_shutting_out_loses_nothing_if_the_session_cannot_be_saved():
    def fail_on_sessions(execute, sql, *rest):
        if sql.startswith('UPDATE "django_session"'):
            raise OperationalError("disk full")
        return execute(sql, *rest)

    owner = Visitor(positions.DRAW)
    code, owner.client.raise_request_exception = new_code(owner), False
    with connection.execute_wrapper(fail_on_sessions):
        assert not new_code(owner, alone="on")
    assert games_seen_by(owner) == games_seen_by(joined_to(code)) == 1


def test_a_device_with_games_loses_none_and_its_own_other_devices_follow():
    phone, laptop = Visitor(positions.DRAW), Visitor(positions.MAY_KNOCK)
    old_turns = {phone.page.turn, laptop.page.turn}
    laptops_code = new_code(laptop)
    tablet = joined_to(laptops_code)
    laptop.post("/recover", code=new_code(phone))
    assert [games_seen_by(each) for each in (phone, laptop, tablet, joined_to(laptops_code))] == [
        2
    ] * 4
    assert int(tablet.get("/").turn) > max(map(int, old_turns))
    assert laptop.post(f"/games/{Game.objects.latest('pk').pk}/carry-on").phase == "discard"


def test_entering_your_own_code_changes_no_game():
    visitor = Visitor(positions.DRAW)
    visitor.post("/recover", code=new_code(visitor))
    assert (games_seen_by(visitor), visitor.get("/").phase) == (1, "draw")


def test_deleting_on_one_device_deletes_for_all_and_kills_the_code():
    phone = Visitor(positions.DRAW)
    code = new_code(phone)
    joined_to(code, positions.GIN).post("/record/delete")
    assert not Player.objects.exists()
    assert (phone.get("/").phase, games_seen_by(joined_to(code))) == (None, 0)


def test_the_picture_decodes_to_the_address_with_the_code():
    visitor = Visitor(positions.DRAW)
    code, picture = new_code(visitor), visitor.page.one(".qr-code svg")
    size = int(picture["viewbox"].split()[-1])
    image = Image.new("L", (size, size), "white")
    # The QR code's dark squares are one SVG path of horizontal strokes, each one square thick.
    x = y = 0
    for command, numbers in re.findall(r"([Mmh])([-\d. ]+)", picture.select("path")[-1]["d"]):
        first, *rest = map(float, numbers.replace("-", " -").split())
        if command == "h":
            ImageDraw.Draw(image).line([(x, int(y)), (x + first - 1, int(y))], "black")
        x, y = (first, rest[0]) if command == "M" else (x + first, y + sum(rest))
    [read] = zxingcpp.read_barcodes(image.resize((size * 6, size * 6), Image.Resampling.NEAREST))
    assert read.text == f"http://testserver/recover#{code}"


def test_a_device_that_was_shut_out_is_told_why_its_record_is_empty():
    owner = Visitor(positions.DRAW)
    other = joined_to(new_code(owner))
    new_code(owner, alone="on")
    assert all("shut out" in other.get(path).notice for path in ("/", "/record", "/record/code"))
    assert other.post("/new").phase == "offer"
    assert not other.get("/record").notice


def test_deleting_where_there_is_no_record_says_so_and_offers_the_code():
    code, stranger = new_code(Visitor(positions.DRAW)), Visitor()
    for page in (stranger.get("/record/delete"), stranger.post("/record/delete")):
        assert (page.text("h1"), page.one(".panel .button")["href"]) == (
            "Nothing is stored here",
            "/recover",
        )
    assert games_seen_by(joined_to(code)) == 1


def test_back_after_a_new_game_does_not_say_that_it_is_deleted():
    visitor = Visitor(positions.DRAW)
    visitor.post("/record/delete")
    visitor.post("/new")
    assert visitor.get("/record/delete", done=1).text("h1") == "Delete everything?"


@pytest.mark.parametrize("headers", [{}, {"HX-Request": "true"}], ids=["page", "fragment"])
@pytest.mark.parametrize("path", ["/rules", "/record", "/learn", "/nowhere"])
def test_a_code_that_was_never_shown_leaves_its_cookie_at_the_next_page(path, headers):
    visitor = Visitor(positions.DRAW)
    token = visitor.client.cookies["csrftoken"].value
    visitor.client.post("/record/code", {"csrfmiddlewaretoken": token, "replaces": ""})
    assert visitor.client.cookies["messages"].value
    visitor.client.get(path, headers=headers)
    assert not visitor.client.cookies["messages"].value


def on_day(monkeypatch, days):
    later = datetime.now(UTC) + timedelta(days=days)
    monkeypatch.setattr(timezone, "now", lambda: later)


def test_a_record_with_a_code_is_kept_for_five_years_as_the_pages_say(monkeypatch):
    owner, _ = Visitor(positions.DRAW), Visitor(positions.GIN)
    code = new_code(owner)
    for page in (owner.page, owner.get("/record/code"), owner.get("/privacy")):
        assert "kept for 5 years after you last play" in page.text(".panel")
    for days, cleared in (401, 0), (402, 1), (5 * 365 + 3, 0):
        on_day(monkeypatch, days)
        assert players.delete_expired(timezone.localdate()) == cleared
    assert games_seen_by(joined_to(code)) == 1
    on_day(monkeypatch, 2 * (5 * 365 + 3))
    assert players.delete_expired(timezone.localdate()) == 0
    on_day(monkeypatch, 2 * (5 * 365 + 3) + 1)
    assert players.delete_expired(timezone.localdate()) == 1


def test_expiry_keeps_the_pointer_of_a_joined_device_while_the_record_is_played():
    phone, laptop = Visitor(positions.DRAW), Visitor(positions.GIN)
    laptops_code = new_code(laptop)
    laptop.post("/recover", code=new_code(phone))
    Player.objects.exclude(joined=None).update(last_played="2000-01-01")
    cleared = players.delete_expired(timezone.localdate())
    assert (cleared, games_seen_by(joined_to(laptops_code))) == (0, 2)


def test_a_code_that_could_not_be_made_is_marked_as_refused(monkeypatch):
    def too_late(*arguments):
        raise ConcurrentChangeError

    monkeypatch.setattr(recovery_codes, "replace", too_late)
    visitor = Visitor(positions.DRAW)
    assert "nothing was done" in visitor.post("/record/code").notice
    assert visitor.response.has_header("Gin-Refused")

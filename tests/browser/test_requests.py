"""What the scripts add to a request, and what they leave out."""

from datetime import UTC, date, datetime
from urllib.parse import parse_qs, urljoin

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from game.models import Game, Hand
from tests import positions

pytestmark = pytest.mark.usefixtures("chromium_only")


def posted(table, selector):
    with table.page.expect_request(lambda request: request.method == "POST") as sent:
        table.press(selector)
    return parse_qs(sent.value.post_data)


def offset_in(table):
    cookies = table.page.context.cookies()
    return next((each["value"] for each in cookies if each["name"] == "utc_offset"), None)


@pytest.mark.parametrize(
    ("path", "zone", "minutes", "hour", "day"),
    [("/", "Asia/Kolkata", "330", 20, 26), ("/new", "Pacific/Honolulu", "-600", 4, 24)],
    ids=["htmx", "plain form"],
)
def test_the_first_deal_is_dated_by_the_browsers_offset(
    visit, monkeypatch, path, zone, minutes, hour, day
):
    monkeypatch.setattr(timezone, "now", lambda: datetime(2026, 12, 25, hour, tzinfo=UTC))
    table = visit(path=path, timezone_id=zone)
    assert offset_in(table) is None
    table.press(".game-choices > button")
    table.expect_phase("offer")
    assert (offset_in(table), Game.objects.get().day) == (minutes, date(2026, 12, day))


def test_closing_a_dialog_gives_a_reader_no_cookie(visit):
    table = visit(path="/rules")
    table.press("#open-menu")
    expect(table["dialog .languages"]).to_be_visible()
    table.press("dialog .dialog-close")
    expect(table["dialog"]).to_be_hidden()
    assert offset_in(table) is None


def test_a_visit_corrects_the_offset_and_deleting_everything_leaves_none(visit):
    table = visit(positions.GIN, timezone_id="Asia/Tokyo")
    table.page.context.add_cookies([{"name": "utc_offset", "value": "60", "url": table.page.url}])
    table.page.goto(urljoin(table.page.url, "/record/delete"))
    assert offset_in(table) == "540"
    table.follow("Delete everything", "button")
    expect(table["h1"]).to_have_text("It is all deleted")
    table.page.wait_for_load_state()
    assert offset_in(table) is None


@pytest.mark.parametrize("stays_visible", [True, False])
def test_a_tab_left_overnight_does_not_call_yesterday_today(visit, stays_visible):
    table = visit(positions.GIN, timezone_id="America/Denver")
    Hand.objects.update(ended_on="2026-03-04")
    table.page.clock.install(time="2026-03-04T23:50:00-07:00")
    table.page.reload()
    expect(table["[data-day]"]).to_have_text("Today")
    if stays_visible:
        table.page.clock.fast_forward("11:00")
    else:
        table.page.clock.pause_at("2026-03-04T23:55:00-07:00")
        table.page.clock.set_system_time("2026-03-05T08:00:00-07:00")
        table.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(table["[data-day]"]).to_have_text("4 Mar 2026")


def test_sending_again_repeats_every_field(visit):
    table = visit(positions.DRAW)
    table.page.route("**/move", lambda route: route.abort())
    first = posted(table, "#stock")
    assert posted(table, "#connection button") == first
    expect(table["#connection button"]).to_be_visible()
    table.errors.clear()  # The browser and htmx both report the failed requests.


def test_no_header_repeats_the_address_of_the_page(visit):
    """The scorer's URL contains whatever was pasted, and a server refuses an overlong header."""
    table = visit(path="/score?knocker=pasted")
    with table.page.expect_request("**/feedback") as sent:
        table.press("#open-feedback")
    expect(table["#message"]).to_be_visible()
    assert [name for name, text in sent.value.all_headers().items() if "pasted" in text] == []


def test_the_note_for_a_home_screen_icon_shows_only_there(visit):
    table = visit()
    add_note = """main => main.insertAdjacentHTML(
      "afterbegin", '<p id="probe" class="only-standalone">Note</p>')"""
    table["main"].evaluate(add_note)
    expect(table["#probe"]).to_be_hidden()
    table.page.add_init_script("navigator.standalone = true")
    table.page.reload()
    table["main"].evaluate(add_note)
    expect(table["#probe"]).to_be_visible()

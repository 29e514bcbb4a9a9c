"""Runs the site in Chromium, with the features that Safari on iOS 12 lacks disabled."""

from urllib.parse import urljoin

import pytest
from playwright.sync_api import expect

from game.models import Hand
from tests import positions
from tests.browser.test_layout import faults
from tests.old_safari import IOS_12, PARTIAL, withhold
from tests.servers import wait_for

pytestmark = pytest.mark.usefixtures("chromium_only")

SCREENS = [(768, 1024), (1024, 768), (320, 568)]

DELETE_APIS = """apis => {
  for (const [owner, name] of apis.map(api => api.split("."))) {
    const holders = owner === "Window" ? [window] : [window[owner], window[owner].prototype];
    holders.forEach(holder => holder && delete holder[name]);
  }
  for (const type of ["pointerdown", "pointermove", "pointerup"]) {
    addEventListener(type, event => event.stopImmediatePropagation(), true);
  }
}"""

# Wrappers that limit Chromium to iOS 12's partial support, for the APIs that could break a game.
CRIPPLED = {
    "XMLHttpRequest.send": """(send) => function (body) {
      send.call(this, body instanceof URLSearchParams ? new Blob([`${body}`]) : body);
    }""",
    "Element.scrollIntoView": "(scroll) => function () { scroll.call(this); }",
    "HTMLElement.focus": "(focus) => function () { focus.call(this); }",
}
CRIPPLE = "{0}.prototype.{1} = ({2})({0}.prototype.{1});"

# iOS 12 supports `gap` in a grid but not in a flex box, which rewriting the CSS cannot simulate.
# This script removes the flex gaps, and lists the boxes whose children then touch.
CLOSE_FLEX_GAPS = """() => {
  const all = [...document.querySelectorAll("body *")];
  all.forEach(each => each.style.removeProperty("gap"));
  const boxes = all.filter(each => getComputedStyle(each).display.endsWith("flex"));
  const spaced = boxes.filter(box => parseFloat(getComputedStyle(box).columnGap) >= 3);
  boxes.forEach(box => box.style.setProperty("gap", "0"));
  const touch = (a, b) => a.width > 1 && b.width > 1 && Math.abs(a.right - b.left) < 1;
  return spaced.filter(box => {
    const parts = [...box.children].map(child => child.getBoundingClientRect());
    return parts.slice(1).some((part, index) => touch(parts[index], part));
  }).map(box => `The children of ${box.cloneNode().outerHTML} touch.`);
}"""


@pytest.fixture
def old_safari(visit):
    """Return a function that opens the site as Safari on iOS 12 would.

    Safari cannot parse htmx before iOS 13.4. Pass `htmx=True` to simulate the releases that can.
    """
    styles = {}

    def serve_styles(route):
        if (address := route.request.url) not in styles:
            styles[address] = withhold(route.fetch().text())
        route.fulfill(body=styles[address], content_type="text/css")

    def old_safari(setup=None, htmx=False, size=SCREENS[0]):
        table = visit(setup, size, has_touch=True, reduced_motion="no-preference")
        table.page.add_init_script(f"({DELETE_APIS})({sorted(IOS_12['missing-apis'])})")
        for name in PARTIAL.keys() & CRIPPLED:
            table.page.add_init_script(CRIPPLE.format(*name.split("."), CRIPPLED[name]))
        table.page.route("**/*.css", serve_styles)
        if not htmx:
            table.page.route("**/htmx*.js", lambda route: route.fulfill(body=""))
        table.page.reload()
        return table

    return old_safari


def faults_on_each_screen(table):
    found = []
    for width, height in SCREENS:
        table.page.set_viewport_size({"width": width, "height": height})
        found += table.page.evaluate(CLOSE_FLEX_GAPS)
        found += faults(table, (width, height))
        assert table["#hand .card"].first.bounding_box()["width"] >= 24
    return found


@pytest.mark.parametrize("htmx", [False, True], ids=["iOS 12", "with htmx"])
def test_a_hand_is_played_out_and_the_rules_open(old_safari, htmx):
    table = old_safari(positions.DRAW, htmx)
    assert table.page.evaluate("[Boolean(window.htmx), Boolean([].at)]") == [htmx, False]
    table.play_until("game-over")
    expect(table["#result"]).to_be_visible()
    table.choose("rules")
    table.page.wait_for_url("**/rules")


def test_a_game_is_dealt_and_a_card_is_moved_and_discarded_by_finger_without_htmx(old_safari):
    table = old_safari()
    table.play(lambda: table.press("#play"))
    table.show(positions.NO_MELDS)
    with table.page.expect_navigation():
        table.swipe("[data-card=KH]", "#sentence", "[data-card='2C']")
    assert table.read().cards("#hand")[0] == "KH"
    table.play(lambda: table.swipe("[data-card=QD]", "#sentence", "#discard"))
    assert ", discard QD" in Hand.objects.latest("pk").moves


def test_the_service_worker_is_removed_where_it_would_lose_cookies(visit):
    page = visit(service_workers="allow").page
    page.evaluate("navigator.serviceWorker.ready")
    page.add_init_script("delete window.BroadcastChannel")
    page.reload()
    wait_for(
        lambda: not page.evaluate("navigator.serviceWorker.getRegistration().then(Boolean)"), 10
    )


def test_a_lost_move_is_sent_again_with_its_button(old_safari):
    table = old_safari(positions.DRAW, htmx=True)
    table.page.route("**/move", lambda route: route.abort(), times=1)
    table.press("#stock")
    table.play(lambda: table.press("#connection button"))
    table.errors.clear()  # The browser and htmx both report the failed request.
    assert Hand.objects.get().moves == f"{positions.DRAW.moves}, draw"


def test_the_table_fits_in_every_phase(old_safari):
    table = old_safari()
    for name in ("OFFER", "MAY_GIN", "WIDEST_MELDS", "LONG_RUN", "UNDERCUT", "MANY_LAYOFFS"):
        assert faults_on_each_screen(table.show(getattr(positions, name))) == [], name


def test_every_page_in_the_menus_fits_and_shows_its_cards(old_safari):
    table = old_safari(positions.BLUNDERS, size=(320, 568))
    page, addresses, found = table.page, set(), []
    for menu in ("/", "/menu"):
        page.goto(urljoin(page.url, menu))
        addresses.update(table["a[href^='/']"].evaluate_all("all => all.map(a => a.href)"))
    assert len(addresses) > 8
    for address in sorted(addresses):
        page.goto(address)
        table["details"].evaluate_all("all => all.forEach(each => each.open = true)")
        found += page.evaluate(CLOSE_FLEX_GAPS)
        assert table["html"].evaluate("e => e.scrollWidth") <= 320, address
        heights = table["#table .slot .card, .panel .card"].evaluate_all(
            "all => all.filter(card => card.offsetParent).map(card => card.offsetHeight)"
        )
        assert min(heights, default=20) >= 20, address
    assert found == []

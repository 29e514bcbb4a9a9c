"""A hand, a download and Back in WebKit, the engine of Safari."""

import json

import pytest

from tests import positions
from tests.servers import wait_for


@pytest.fixture
def webkit(webkit):
    """A WebKit driver showing a game in which the player is about to draw."""
    webkit.send("/cookie", cookie={"name": "sessionid", "value": positions.DRAW.save()})
    webkit.send("/refresh")
    return webkit


def test_a_hand_is_played_out_without_loading_a_page(webkit):
    webkit.evaluate("window.isFirstPage = true")
    while (page := webkit.read()).phase != "game-over":
        webkit.make(**page.sensible_move())
    assert webkit.evaluate("document.querySelector('#result').offsetHeight") > 0
    assert webkit.evaluate("window.isFirstPage")


def test_the_record_is_downloaded(webkit, live_server, tmp_path):
    webkit.send("/url", url=f"{live_server.url}/record")
    webkit.click("a[href='/record/download']")
    # WebKit makes an empty file first.
    wait_for(lambda: any(each.stat().st_size for each in tmp_path.rglob("gin*.json")), 10)
    (download,) = tmp_path.rglob("gin*.json")
    assert len(json.loads(download.read_text())["games"]) == 1


def test_back_shows_the_present_turn(webkit, live_server):
    webkit.make("draw")
    webkit.send("/url", url=f"{live_server.url}/rules")
    webkit.send("/back")
    wait_for(lambda: webkit.read().phase == "discard", 10)


PLACES_OF_SUITS = """[...document.querySelectorAll("#hand .card")].flatMap(card => {
  const box = card.getBoundingClientRect();
  const suit = card.querySelector(".lower").getBoundingClientRect();
  return [(suit.x - box.x) / box.width, (suit.y - box.y) / box.height];
})"""


def test_suits_keep_their_places_under_zoom(webkit):
    before = webkit.evaluate(PLACES_OF_SUITS)
    # WebDriver cannot zoom a page, and WebKit applies this property in the same way.
    webkit.evaluate("document.documentElement.style.zoom = 2")
    assert len(before) == 20
    assert webkit.evaluate(PLACES_OF_SUITS) == pytest.approx(before, abs=0.03)

import time
from datetime import date
from random import Random

import pytest
from django.core.handlers.wsgi import WSGIHandler

from game import services
from game.engine import Rules
from game.engine.moves import Seat
from game.guards.idempotency import NO_FORM
from game.lab.playing import shuffled_deck
from tests.browser.clumsy.devices import Chromium, WebKitMouse
from tests.browser.clumsy.ledger import Ledger
from tests.browser.clumsy.player import ClumsyPlayer
from tests.positions import session_of

# Each device's viewport size at the start, and after it is rotated or its window is resized.
SCREENS = {
    "phone": [(360, 640), (640, 360)],
    "upright tablet": [(820, 1180), (1180, 820)],
    "sideways tablet": [(1024, 768), (768, 1024)],
    "laptop": [(1280, 800), (1100, 700)],
}
SETTINGS = ["", "", "", "motion-off", "motion-fast", "large-print", "own-order.jumbo-deck"]


@pytest.fixture
def play_clumsily(request, visit, live_server, monkeypatch, record_property):
    """Return a function that plays hands with each request delayed by 0 to 2 s, usually near 0."""

    def play_clumsily(engine, screen, seed, hands):
        rng, deals, link = (Random(f"{seed} {use}") for use in ("player", "deals", "link"))
        answer = WSGIHandler.get_response

        def answer_slowly(handler, sent):
            delay, share = 2 * link.random() ** 8, link.random()
            time.sleep(delay * share)
            response = answer(handler, sent)
            time.sleep(delay * (1 - share))
            return response

        monkeypatch.setattr(WSGIHandler, "get_response", answer_slowly)
        monkeypatch.setattr(services, "shuffled_deck", lambda: shuffled_deck(deals))
        monkeypatch.setattr(services, "first_dealer", lambda: Seat(seed % 2))
        rules = Rules(target=rng.choice([0, 100]))
        player = services.start_game(NO_FORM, None, None, rules, "steady", date(2026, 1, 1)).player
        cookies = {"sessionid": session_of(player), "settings": SETTINGS[seed % len(SETTINGS)]}
        cookies = {name: value for name, value in cookies.items() if value}

        if engine == "webkit":
            driver = request.getfixturevalue("webkit")
            for name, value in cookies.items():
                driver.send("/cookie", cookie={"name": name, "value": value})
            device = WebKitMouse(driver)
        else:
            has_touch = screen != "laptop"
            options = {"has_touch": has_touch, "is_mobile": has_touch}
            page = visit(path="/keys", reduced_motion="no-preference", **options).page
            page.context.set_default_timeout(30_000)
            for name, value in cookies.items():
                page.context.add_cookies([{"name": name, "value": value, "url": live_server.url}])
            device = Chromium(page, has_touch)

        ledger = Ledger(player.pk)
        clumsy = ClumsyPlayer(device, ledger, rng, live_server.url, SCREENS[screen])
        clumsy.play(hands)
        counts = {**clumsy.counts, "hands": ledger.hands_finished, "moves": len(ledger.stored())}
        record_property("counts", counts)

    return play_clumsily

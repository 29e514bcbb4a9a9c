"""Drives the game table in a real browser, as a person would."""

import os
import shutil
from urllib.parse import urljoin

import pytest
from playwright.sync_api import expect

from tests.visitor import Page

BROWSER = os.environ.get("GIN_TEST_BROWSER", "chromium")
both_ways = pytest.mark.parametrize("script", [True, False], ids=["JavaScript", "no JavaScript"])


def launch(playwright, chromium_flags=()):
    """Launch the system's browser if there is one, or else the one that Playwright downloads."""
    if BROWSER == "firefox":
        path = shutil.which("firefox") or shutil.which("firefox-esr")
        return playwright.firefox.launch(channel="moz-firefox", executable_path=path)
    names = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    path = next(filter(None, map(shutil.which, names)), None)
    return playwright.chromium.launch(executable_path=path, args=chromium_flags)


class Table:
    def __init__(self, page, touch=False):
        self.page = page
        self.touch = touch
        self.errors = []
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("console", lambda line: line.type == "error" and self.errors.append(line.text))

    def __getitem__(self, selector):
        return self.page.locator(selector)

    def read(self):
        self.page.wait_for_load_state()
        return Page(self.page.content())

    @property
    def turn(self):
        return self["[name=turn]"].first.get_attribute("value")

    def press(self, selector):
        self[selector].tap() if self.touch else self[selector].click()

    def follow(self, name, role="link"):
        self.page.get_by_role(role, name=name).first.click()

    def choose(self, name):
        """Open the named item of the menu."""
        self.press("#open-menu")
        self.press(f"[data-opens={name}]")

    def show(self, setup):
        """Load another saved game, which is quicker than opening another browser profile."""
        home = urljoin(self.page.url, "/")
        self.page.context.add_cookies([{"name": "sessionid", "value": setup.save(), "url": home}])
        self.page.goto(home)
        return self

    def lift(self, card):
        self.press(f"#hand [data-card='{card}']")

    def centre(self, selector):
        box = self[selector].bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def swipe(self, *selectors):
        """Drag a finger across these elements. This works only in Chromium."""
        finger = self.page.context.new_cdp_session(self.page)
        for index, selector in enumerate(selectors):
            point = dict(zip("xy", self.centre(selector), strict=True))
            kind = "touchMove" if index else "touchStart"
            finger.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
        finger.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    def play(self, gesture):
        """Make a move by calling `gesture`, and wait until the response has been rendered."""
        turn = self.turn
        gesture()
        expect(self["[name=turn]"].first).not_to_have_attribute("value", turn)
        self.page.wait_for_load_state()

    def make(self, action, card=None):
        if card:
            self.lift(card)
        selector = {"discard": "#discard", "knock": "#knock:visible, #gin:visible"}.get(action)
        self.play(lambda: self.press(selector or f"button[value={action}]"))

    def play_until(self, phase):
        while (page := self.read()).phase != phase:
            self.make(**page.sensible_move())

    def expect_phase(self, phase):
        expect(self["#table"]).to_have_attribute("data-phase", phase)

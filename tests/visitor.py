"""A test client that plays through the site's public URLs and HTML only."""

import re
from functools import cached_property
from secrets import token_urlsafe
from urllib.parse import urlsplit

from bs4 import BeautifulSoup
from django.test import Client

from game.engine import deadwood, parse_cards


def sensible_move(phase, cards, limit=10):
    """Return a move's form fields: never take, minimise deadwood, and knock when allowed."""
    if phase != "discard":
        return {"action": {"offer": "pass", "draw": "draw", "hand-over": "next"}[phase]}
    hand = parse_cards(" ".join(cards))
    left, card = min((deadwood(hand - card), card) for card in hand)
    return {"action": "knock" if left <= limit else "discard", "card": str(card)}


class Page:
    def __init__(self, html):
        self.html = html

    @cached_property
    def soup(self):
        # The cards' SVG makes up a third of the table's tags and no test reads it, so skip it.
        html = re.sub(r'<svg viewBox="-100 .*?</svg>', "", self.without_drawings)
        return BeautifulSoup(html, "html.parser")

    @property
    def without_drawings(self):
        return re.sub(r'<svg class="suit-drawings".*?</svg>', "", self.html, flags=re.DOTALL)

    def one(self, selector):
        return self.soup.select_one(selector)

    def all(self, selector):
        return self.soup.select(selector)

    def text(self, selector):
        element = self.one(selector)
        return " ".join(element.get_text().split()) if element else ""

    def cards(self, selector):
        return [card["data-card"] for card in self.all(f"{selector} [data-card]")]

    # Parsing a page takes longer than serving it, so the values that every move needs are found
    # with regular expressions.

    @property
    def phase(self):
        return self._find('id="table"[^>]* data-phase')

    @property
    def turn(self):
        return self._find('name="turn" value')

    @property
    def notice(self):
        return self.text(".notice") if re.search(r'class="[^"]*\bnotice', self.html) else ""

    def sensible_move(self):
        held = re.findall('data-card="(..)"', self.html.partition('id="hand"')[2])
        return sensible_move(self.phase, held, int(self._find("data-knock-limit")))

    def _find(self, attribute):
        found = re.search(f'{attribute}="([^"]*)"', self.html)
        return found and found[1]


class Visitor:
    """A Django test client that keeps the last page or htmx fragment it received, as `page`."""

    def __init__(self, setup=None, htmx=True):
        self.client = Client(enforce_csrf_checks=True)
        self.headers = {"HX-Request": "true"} if htmx else {}
        if setup:
            self.client.cookies["sessionid"] = setup.save()
        self.get("/")
        self.token = self.client.cookies["csrftoken"].value

    def get(self, path, **query):
        """Fetch a page, following a redirect only if it leads to the same path.

        A page that analyses hands redirects to itself to spread the work over several requests.
        """
        response = self.client.get(path, query)
        if response.status_code == 302 and urlsplit(response.url).path == urlsplit(path).path:
            response = self.client.get(response["Location"], follow=True)
        return self.look_at(response)

    def post(self, path, **fields):
        """Post a form with the CSRF token and, as a browser would have, a new idempotency token."""
        fields = {"once": token_urlsafe(16), **fields, "csrfmiddlewaretoken": self.token}
        return self.look_at(self.client.post(path, fields, headers=self.headers, follow=True))

    def switch_to(self, language, **typed):
        """Use the language switch, after entering the `typed` values in the page's form."""
        switch = self.page.one(f".languages [lang={language}]")
        if switch.name == "a":
            return self.look_at(self.client.get(switch["href"], follow=True))
        form, fields = self.page.one(f"#{switch['form']}"), {switch["name"]: switch["value"]}
        for box in form.select("textarea, input:not([type=radio], [type=checkbox]), [checked]"):
            fields.setdefault(box["name"], []).append(box.get("value", box.text))
        send = getattr(self.client, form.get("method", "get"))
        return self.look_at(send(switch["formaction"], fields | typed, follow=True))

    def move(self, action, card="", turn=None):
        return self.post("/move", turn=turn or self.page.turn, action=action, card=card)

    def pages_until(self, *phases):
        yield self.page
        while self.page.phase not in phases:
            page = self.move(**self.page.sensible_move())
            assert not page.notice
            yield page

    def look_at(self, response):
        self.response = response
        self.page = Page(response.text)
        return self.page

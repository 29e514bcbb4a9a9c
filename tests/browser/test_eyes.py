"""No text is too small, cut off or covered, and every table colour has enough contrast."""

import re

import pytest

from game.web.common.preferences import Preference
from tests import positions
from tests.browser.axe import CONTRAST, violations
from tests.browser.legibility import FIND, TIGHT_SCREENS, resize, text_faults
from tests.web import pages

# Swapping each page's HTML into an open page is much quicker than navigating to it.
KEEP_PAGES = """async texts => {
  window.pages = texts.map(html => new DOMParser().parseFromString(html, "text/html"));
  window.has = (page, link) => page.querySelector(`link[href="${link.getAttribute("href")}"]`);
  for (const link of pages.flatMap(page => [...page.querySelectorAll("[rel=stylesheet]")])) {
    if (has(document, link)) continue;
    await new Promise(done => document.head.appendChild(link.cloneNode()).onload = done);
  }
}"""
SHOW = """page => {
  const isWhole = page.querySelector(".site-bar");
  for (const sheet of isWhole ? document.styleSheets : []) {
    sheet.disabled = !has(page, sheet.ownerNode);
  }
  const place = document.querySelector(isWhole ? "body" : "main");
  place.replaceChildren(...page.body.cloneNode(true).childNodes);
  document.querySelectorAll("details").forEach(each => each.open = true);
}"""
FIND_ON_EACH = f"() => pages.map(page => {{ ({SHOW})(page); return ({FIND})(); }})"

COLOURS = "card => [card, document.body].map(each => getComputedStyle(each).backgroundColor)"


def pages_of_each_look():
    """Return one sample page for each distinct set of CSS classes, ignoring those of cards."""
    by_look = {}
    for walk in pages.WALKS:
        for page in walk():
            classes = set(re.findall(r'class="([^"]*)"', page.html))
            look = frozenset(name for name in classes if not name.startswith("card"))
            if "offline.css" not in page.html:
                by_look[look] = page
    return list(by_look.values())


# German has the longest words, so it is checked on the narrowest screen.
@pytest.mark.parametrize(
    ("language", "screens"), [("en", TIGHT_SCREENS), ("de", TIGHT_SCREENS[:1])]
)
def test_every_page_is_legible(visit, settings, language, screens):
    settings.LANGUAGE_CODE = language
    page, found, shown = visit().page, [], pages_of_each_look()
    assert len(shown) > 40
    assert shown[0].one("html")["lang"] == language
    page.evaluate(KEEP_PAGES, [each.without_drawings for each in shown])
    for screen in screens:
        resize(page, *screen)
        for each, faults in zip(shown, page.evaluate(FIND_ON_EACH), strict=True):
            found += [f"{each.text('h1')} {screen}: {fault}" for fault in faults]
    assert not found, "\n".join(found)


def test_the_check_finds_each_kind_of_fault(visit):
    table = visit(positions.DRAW)
    table["#table"].evaluate("""table => {
      table.querySelector(".limit").style.fontSize = "14px";
      table.querySelector(".limit").style.transform = "translateY(-1em)";
      table.querySelector("#sentence").style.transform = "translateX(50vw)";
    }""")
    found = " ".join(text_faults(table.page, [(320, 500, True)]))
    assert [kind in found for kind in ("is 14.0 px", "overlaps", "is cut off")] == [True] * 3


def test_every_felt_and_back_has_enough_contrast(visit):
    table = visit(positions.MAY_KNOCK)
    felts, backs = ([w for w in Preference if w.startswith(kind)] for kind in ("felt", "back"))
    for felt, back in zip(felts, backs, strict=True):
        before = table["#stock .card"].evaluate(COLOURS)
        table["html"].evaluate("(html, words) => html.className = words", f"{felt} {back}")
        assert set(before).isdisjoint(table["#stock .card"].evaluate(COLOURS))
        assert violations(table, CONTRAST) == [], felt

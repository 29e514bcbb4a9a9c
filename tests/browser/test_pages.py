"""The pages other than the game table fit the smallest phone, and pass axe's checks."""

import pytest

from game.models import Hand, Player
from tests import positions
from tests.browser.axe import violations

OPEN_ALL = "document.querySelectorAll('details').forEach(each => each.open = true)"
HANDS = f"knocker={positions.UNDERCUT.you}&defender={positions.UNDERCUT.computer}"
ARRANGE = "/puzzles/arrange/easy/5H6H7H7C7D7S8H2C3DKS"


def assert_usable(table):
    table.page.evaluate(OPEN_ALL)
    assert table["html"].evaluate("e => e.scrollWidth") <= 320, table.page.url
    assert violations(table) == [], table.page.url


def test_the_welcome(visit):
    table = visit(size=(320, 568))
    assert table["#new-to-gin"].evaluate("e => e.getBoundingClientRect().bottom") <= 568
    assert_usable(table)


@pytest.mark.parametrize(
    "paths",
    [
        ["/hands/{}", "/hands/{}/4", f"/score?{HANDS}", "/record", "/recover", "/deal", "/privacy"],
        [
            "/puzzles/ten/mixed/1/1",
            f"{ARRANGE}?show=1",
            "/puzzles/memory/0/2",
            "/puzzles/read/29/6",
        ],
        ["/about", "/rules/oklahoma"],
    ],
    ids=["coach and record", "puzzles", "about the game"],
)
def test_it_fits_and_has_no_axe_violation(visit, paths):
    table = visit(positions.BLUNDERS, (320, 568))
    home, hand = table.page.url.rstrip("/"), Hand.objects.get().pk
    positions.GIN.save(Player.objects.get())
    for path in paths:
        table.page.goto(home + path.format(hand))
        assert_usable(table)

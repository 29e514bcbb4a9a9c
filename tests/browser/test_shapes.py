"""A hand is easy to read: there is a gap between its melds, and no card's rank is covered."""

from dataclasses import replace
from pathlib import Path

import pytest

from game.engine import parse_cards
from game.engine.cards import ALL_CARDS, Cards
from game.models import Hand
from tests import positions
from tests.browser.legibility import resize

FIND = Path(__file__).with_name("shapes.js").read_text().rstrip(";\n")
PHONES = [(320, 500), (360, 640), (390, 844), (568, 320), (844, 340), (800, 760)]
TABLETS = [(704, 864), (768, 950), (820, 1180), (896, 600), (1024, 690), (1280, 800), (2560, 1440)]
SCREENS = [(*size, is_large) for is_large in (False, True) for size in (*PHONES, *TABLETS)]

# Each hand is also tested in the order written here, as a player's own order, which can put
# unmelded cards between melds.
HELD = [
    "2C 4D 6H 8S TC QD KH 3S 9H JC TS",
    "TC TD TH 2C 4D 6H 8S QD KH 3S 9S",
    "QD 3C 4C 5C TS 8D 8H 8S JH QH KH",
    "3C 4C 5C TS 8D 8H 8S QD JH QH KH",
    "QD 3C 4C 5C 8D 8H 8S JH QH KH TS",
    "AS QD 3C 4C 5C TS KD 8D 8H 8S 2H",
    "TC TD TH TS 3D 3H 3S 3C 8H 8C 8S",
    "QD 2H 3H 4H 5H 6H 7H 8H TS TD TC",
    "QD 2S 3S 4S 5S 6S 7S 8S 9S TD KC",
    "2S 3S 4S 5S 6S 7S 8S 9S QD QH QC",
    "AS 2S 3S 4S 5S 6S 7S 8S 9S TS JS",
]


def holding(cards):
    """Return a setup in which the player has just drawn the last of these eleven cards."""
    *dealt, drawn = cards.split()
    *computer, upcard = map(str, list(ALL_CARDS - Cards.of(parse_cards(cards)))[::3][:11])
    deal = positions.Setup(" ".join(dealt), " ".join(computer), then=f"{upcard} {drawn}")
    return replace(deal, moves="pass, pass, draw")


def faults(table, hands="#hand"):
    found = []
    for screen in SCREENS:
        resize(table.page, *screen)
        found += [f"{screen}: {fault}" for fault in table.page.evaluate(FIND, hands)]
    return found


@pytest.mark.parametrize("is_own_order", [False, True])
def test_felt_shows_round_every_meld_in_play(visit, is_own_order):
    table, found = visit(), []
    for cards in HELD:
        table.show(holding(cards))
        if is_own_order:
            Hand.objects.update(own_order=cards)
            table.page.reload()
            assert table.read().cards("#hand") == cards.split()
        found += faults(table)
    assert not found, "\n".join(found)


FIVE_LAID_OFF = replace(positions.MANY_LAYOFFS, you="2H 3H 7H 8H 4S TC TD TH KD QC")
ONE_LAID_OFF = replace(positions.MANY_LAYOFFS, you="7H 2C 2D 2S TC TD TH KD QC 9D")
ALL_LAID_OFF = replace(positions.MANY_LAYOFFS, you="AH 2H 3H 7H 8H 9H 3S 4S 8S 9S")


def test_a_showdown_keeps_each_group_apart_and_the_deadwood_by_its_total(visit):
    table, found = visit(), []
    lay_offs = [ONE_LAID_OFF, FIVE_LAID_OFF, positions.MANY_LAYOFFS, ALL_LAID_OFF]
    others = [positions.KNOCKED, positions.UNDERCUT, positions.BIG_GIN, positions.DEAD]
    for setup in (*lay_offs, *others):
        table.show(setup)
        assert table[".showdown-side #hand, .showdown-side #opponent"].count() == 2
        found += faults(table, "#hand, #opponent")
    assert not found, "\n".join(found)

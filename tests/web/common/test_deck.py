"""The drawings in static/deck.svg."""

from xml.etree import ElementTree

import pytest

from game.engine.cards import DECK
from game.opponent.levels import LEVELS
from tests.helpers import ROOT

DRAWINGS = {each.get("id"): each for each in ElementTree.parse(ROOT / "static/deck.svg").getroot()}


def pips(name):
    """Return the suit and the centre coordinates of each pip (suit symbol) in a drawing."""
    if len(name) == 1:
        return [(name, 0, 0)]
    found = []
    for use in DRAWINGS[name]:
        turn = -1 if use.get("transform") == "scale(-1)" else 1
        dx, dy = int(use.get("x", 0)), int(use.get("y", 0))
        found += [(s, turn * (x + dx), turn * (y + dy)) for s, x, y in pips(use.get("href")[1:])]
    return found


def test_every_card_and_level_is_drawn_from_parts_that_exist():
    used = {use.get("href")[1:] for each in DRAWINGS.values() for use in each if use.get("href")}
    assert {*map(str, DECK), *LEVELS, *used} <= set(DRAWINGS)


@pytest.mark.parametrize("suit", "CDHS")
def test_a_number_card_has_that_many_pips_of_its_suit_and_they_are_centred(suit):
    for number, rank in enumerate("23456789T", start=2):
        shown = set(pips(rank + suit))
        assert len(shown) == number
        assert shown == {(suit, -x, y) for _, x, y in shown}
        assert (shown == {(suit, x, -y) for _, x, y in shown}) is (number != 7)

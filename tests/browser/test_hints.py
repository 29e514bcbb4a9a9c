"""A hint appears in empty space on the table, and does not move the cards."""

from dataclasses import replace

import pytest

from tests import positions
from tests.browser.test_layout import SEVERAL_SEEN, faults

# On these screens the hint also needs the message area between the piles and the hand, so the piles
# may shift by up to that area's height.
SHORT_PHONES = [(360, 640), (375, 553)]
OTHERS = [(390, 844), (844, 340), (768, 950), (820, 1180), (1024, 690), (1280, 800)]
BOXES = "all => all.map(each => each.getBoundingClientRect().toJSON())"
OUT_OF_SIGHT = "hint => hint.scrollHeight - hint.clientHeight"


def places(table, size):
    table.page.set_viewport_size({"width": size[0], "height": size[1]})
    return [table[parts].evaluate_all(BOXES) for parts in ("#hand .slot", ".table-pile")]


@pytest.mark.parametrize(
    "setup",
    [
        positions.OFFER,
        positions.MAY_KNOCK,
        positions.WIDEST_MELDS,
        SEVERAL_SEEN,
        replace(positions.NO_MELDS, rules=positions.HOUSE, then="7S TS"),
    ],
)
def test_a_hint_fits_and_moves_neither_the_hand_nor_the_piles(visit, setup):
    table = visit(setup)
    before = {size: places(table, size) for size in (*SHORT_PHONES, *OTHERS)}
    table.press("#ask-hint")
    table["#hint"].wait_for()
    for size, (hand, piles) in before.items():
        hand_now, piles_now = places(table, size)
        assert faults(table, size) == []
        assert table[".table-message"].evaluate(OUT_OF_SIGHT) <= 1, size
        for was, now in zip(hand, hand_now, strict=True):
            assert now == pytest.approx(was, abs=0.5), size
        for was, now in zip(piles, piles_now, strict=True):
            assert (now["left"], now["width"]) == pytest.approx(
                (was["left"], was["width"]), abs=0.5
            )
            most = hand[0]["top"] - was["bottom"] if size in SHORT_PHONES else 0.5
            assert abs(now["top"] - was["top"]) <= most, size

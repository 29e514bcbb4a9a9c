"""Which deck each screen gets, and how much of each card shows."""

from itertools import pairwise

import pytest

from tests import positions
from tests.browser.legibility import resize

UPRIGHT_TABLETS = [(744, 1030), (768, 950), (820, 1180), (1024, 1366)]
SIDEWAYS_TABLETS = [(1024, 600), (1024, 690), (1180, 820)]
MEASURE = """cards => cards.map(card => ({
  ...card.getBoundingClientRect().toJSON(),
  rank: parseFloat(getComputedStyle(card.querySelector("b")).fontSize),
  isClassic: card.querySelector(".face").getBoundingClientRect().width > 0,
}))"""


def cards_at(table, size, selector="#hand .card", is_large=False):
    resize(table.page, *size, is_large)
    return table[selector].evaluate_all(MEASURE)


@pytest.mark.parametrize("setup", [positions.MAY_KNOCK, positions.NO_MELDS])
def test_an_upright_tablet_holds_one_overlapping_row_with_56_px_of_each_card(visit, setup):
    table = visit(setup)
    for size in UPRIGHT_TABLETS:
        cards = cards_at(table, size)
        showing = [b["left"] - a["left"] for a, b in pairwise(cards)]
        assert len({card["top"] for card in cards}) == 1
        assert 56 <= min(showing) < cards[0]["width"], size
        assert 0 <= cards[0]["left"] < cards[-1]["right"] <= size[0]
    assert len({card["top"] for card in cards_at(table, (390, 844))}) == 2


@pytest.mark.parametrize("setup", [positions.MAY_KNOCK, positions.MANY_LAYOFFS])
def test_a_tablet_has_the_classic_deck_with_ranks_of_28_px(visit, setup):
    table = visit(setup)
    table.page.wait_for_load_state("networkidle")
    for size in (*UPRIGHT_TABLETS, *SIDEWAYS_TABLETS):
        cards = cards_at(table, size, ".full-size [data-rank]")
        assert all(card["isClassic"] for card in cards)
        assert min(card["rank"] for card in cards) >= 28, size


@pytest.mark.parametrize(
    ("size", "settings", "is_large"),
    [((390, 844), "", False), ((820, 1180), "jumbo-deck", False), ((820, 1180), "", True)],
)
def test_the_jumbo_deck_is_for_phones_large_print_and_whoever_asks(visit, size, settings, is_large):
    cards = cards_at(visit(positions.MAY_KNOCK, settings=settings), size, is_large=is_large)
    assert not any(card["isClassic"] for card in cards)
    assert min(card["rank"] / card["width"] for card in cards) > 0.35

"""Which card design each screen size gets, and how much of each card is visible."""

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


@pytest.mark.parametrize("setup", [positions.MAY_KNOCK, positions.NO_MELDS, positions.WIDEST_MELDS])
def test_a_tablet_shows_56_px_of_each_card_in_two_rows_upright_and_one_sideways(visit, setup):
    table = visit(setup)
    for size in (*UPRIGHT_TABLETS, *SIDEWAYS_TABLETS):
        cards = cards_at(table, size)
        showing = [b["left"] - a["left"] for a, b in pairwise(cards) if a["top"] == b["top"]]
        assert len({card["top"] for card in cards}) == (2 if size in UPRIGHT_TABLETS else 1)
        assert min(showing) >= 56, size


def test_a_tablets_hand_is_at_least_as_large_as_the_piles(visit):
    table = visit(positions.WIDEST_MELDS)
    for size in (*UPRIGHT_TABLETS, *SIDEWAYS_TABLETS):
        held, (top,) = cards_at(table, size), cards_at(table, size, "#discard .card")
        assert min(card["width"] for card in held) > top["width"] - 0.1, size


@pytest.mark.parametrize(
    ("setup", "least"),
    [(positions.MAY_KNOCK, 28), (positions.KNOCKED, 28), (positions.MANY_LAYOFFS, 20)],
)
def test_a_tablets_classic_deck_has_ranks_of_28_px_unless_lay_offs_crowd_it(visit, setup, least):
    table = visit(setup)
    table.page.wait_for_load_state("networkidle")
    for size in (*UPRIGHT_TABLETS, *SIDEWAYS_TABLETS):
        cards = cards_at(table, size, ".full-size [data-rank]")
        assert all(card["isClassic"] for card in cards)
        assert min(card["rank"] for card in cards) >= least, size


@pytest.mark.parametrize(
    ("size", "settings", "is_large"),
    [((390, 844), "", False), ((820, 1180), "jumbo-deck", False), ((820, 1180), "", True)],
)
def test_the_jumbo_deck_is_for_phones_large_print_and_whoever_asks(visit, size, settings, is_large):
    cards = cards_at(visit(positions.MAY_KNOCK, settings=settings), size, is_large=is_large)
    assert not any(card["isClassic"] for card in cards)
    assert min(card["rank"] / card["width"] for card in cards) > 0.35

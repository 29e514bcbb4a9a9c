"""The layout and buttons of the screen that ends a hand."""

import pytest
from playwright.sync_api import expect

from tests import positions
from tests.browser.table import both_ways


@both_ways
@pytest.mark.parametrize("setup", [positions.GIN, positions.KNOCKED, positions.MANY_LAYOFFS])
def test_a_phone_reaches_new_game_in_one_tap_and_keeps_one_main_button(visit, setup, script):
    table = visit(setup, java_script_enabled=script)
    expect(table["#table .button:not(.quiet)"]).to_have_id("next")
    expect(table.page.get_by_text("Was it the cards?")).to_be_hidden()
    expect(table["#choose-game"]).to_be_in_viewport(ratio=1)
    table.press("#choose-game")
    expect(table.page.get_by_role("button", name="Deal a new game")).to_be_visible()


def test_no_other_number_stands_between_the_two_final_scores(visit):
    table = visit(positions.MANY_LAYOFFS)
    you, computer = (each.bounding_box() for each in table["#score b"].all())
    assert you["y"] == computer["y"]
    assert table["#score small"].bounding_box()["y"] >= you["y"] + you["height"]

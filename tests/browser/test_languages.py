"""Exactly one language switch is visible, and using it keeps the page's state and unsent input."""

import pytest
from playwright.sync_api import expect

from tests import positions

# "plain footer" is the footer's switch in a browser without JavaScript.
every_way = pytest.mark.parametrize("way", ["menu", "footer", "plain footer"])


def open_page(visit, way, path, setup=None):
    return visit(setup, path=path, java_script_enabled=way != "plain footer")


def switch(table, way, language):
    if way == "menu":
        table.press("#open-menu")
        expect(table["dialog .languages"]).to_be_visible()
    expect(table[".languages:visible"]).to_have_count(1)
    table.press(f".languages [lang={language}]:visible")
    expect(table["html"]).to_have_attribute("lang", language)


@every_way
def test_cards_that_were_typed_or_tapped_but_not_sent(visit, way):
    table = open_page(visit, way, "/fr/score")
    table["#knocker"].fill("7C 8C valet de pique")
    table[".tap-deck summary"].last.click()
    table["[name=defender_taps][value=AS]"].check()
    switch(table, way, "en")
    expect(table["#knocker"]).to_have_value("7♥ 8♥ J♠")
    expect(table["[name=defender_taps]:checked"]).to_have_value("AS")
    expect(table[".notice"]).to_have_count(0)
    table.page.goto(table.page.url.partition("/en/")[0] + "/fr/analyse")
    table.press("[name=tap][value=AS]")
    expect(table["[name=hand]"]).to_have_value("A♠")
    table["[name=top]"].fill("roi de cœur")
    switch(table, way, "de")
    expect(table["[name=hand]"]).to_have_value("A♠")
    expect(table["[name=top]"]).to_have_value("K♥")
    expect(table[".notice"]).to_have_count(0)


@every_way
def test_a_new_recovery_code(visit, way):
    table = open_page(visit, way, "/record/code", positions.DRAW)
    table.follow("Make my code", "button")
    code = table["#new-code"].inner_text()
    switch(table, way, "es")
    expect(table["#new-code"]).to_have_text(code)
    assert table.page.url.endswith("/es/record/code")
    assert "messages" not in [cookie["name"] for cookie in table.page.context.cookies()]


@pytest.mark.parametrize("way", ["menu", "footer"])
def test_the_step_of_a_review(visit, way):
    table = visit(positions.BLUNDERS)
    table.press("#review")
    table["#step-4"].click()
    expect(table["h1"]).to_have_text("Move 4 of 10")
    switch(table, way, "fr")
    assert table.page.url.endswith("/4")


def test_the_step_of_the_guided_hand_where_the_menu_is_a_page_of_its_own(visit):
    table = visit(path="/learn/first-hand")
    table.page.evaluate("delete HTMLDialogElement.prototype.showModal")
    table.press("#go-on")
    expect(table[".lesson-step"]).to_have_text("Step 2 of 10")
    table.press("#open-menu")
    expect(table["main h1"]).to_have_text("Menu")
    switch(table, "footer", "de")
    assert table.page.url.endswith("/de/learn/first-hand/1")


def test_the_welcome_has_the_switch_in_view_again_once_the_menu_is_closed(visit):
    table = visit()
    for _ in range(2):
        table.press("#open-menu")
        expect(table["dialog .languages"]).to_be_visible()
        expect(table[".languages:visible"]).to_have_count(1)
        table.follow("Close", "button")
        expect(table["#main .languages:visible"]).to_be_in_viewport()

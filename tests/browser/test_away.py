"""Back, other addresses and no connection."""

from urllib.parse import urljoin

import pytest
from playwright.sync_api import expect

from tests import positions


def test_back_closes_a_dialog_and_closing_one_leaves_nothing_to_go_back_through(visit):
    table = visit(positions.DRAW, path="/keys")
    page, keys = table.page, table.page.url
    page.goto(urljoin(keys, "/"))
    table.choose("rules")
    expect(table["dialog"]).to_be_visible()
    page.go_back()
    expect(table["dialog"]).to_be_hidden()
    table.choose("settings")
    table.follow("Close", "button")
    page.wait_for_function("() => history.state === null")
    page.go_back()
    expect(page).to_have_url(keys)


def test_a_game_dealt_from_another_page_is_at_the_table_s_address_in_its_language(visit):
    table = visit(path="/es/keys")
    table.page.keyboard.press("g")
    with table.page.expect_request(lambda request: request.method == "POST") as sent:
        table.press("dialog .start > button")
    assert "utc_offset" in sent.value.post_data
    table.page.wait_for_url("**/es/")
    expect(table["#table"]).to_be_visible()


def test_with_no_javascript_back_after_a_refused_move_shows_the_table(visit):
    table = visit(positions.NO_MELDS, java_script_enabled=False)
    table.press("#discard")
    expect(table[".notice"]).to_be_visible()
    table.choose("rules")
    table.page.go_back()
    table.expect_phase("discard")


@pytest.mark.usefixtures("chromium_only")
def test_a_reload_with_no_connection_shows_our_page_and_then_the_present_turn(visit):
    table = visit(positions.DRAW, service_workers="allow")
    page = table.page
    page.evaluate("navigator.serviceWorker.ready")
    table.make("draw")
    page.context.set_offline(True)
    page.reload()
    expect(table["h1"]).to_have_text("No connection. Your game is safe.")
    expect(table["body"]).to_have_css("color", "rgb(255, 255, 255)")
    page.context.set_offline(False)
    table.follow("Back to the table")
    table.expect_phase("discard")
    table.errors.clear()  # The browser reports the failed requests.

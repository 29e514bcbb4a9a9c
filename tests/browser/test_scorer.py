"""The scorer and its pad, at a real table."""

from playwright.sync_api import expect

from tests.browser.table import both_ways
from tests.positions import UNDERCUT


@both_ways
def test_a_hand_goes_from_the_cards_to_the_pad_once_however_far_back_one_goes(visit, script):
    table = visit(path="/score/pad?do=start&rules=old", java_script_enabled=script)
    table["[name=first]"].fill("West")
    table["[name=second]"].fill("East")
    table.follow("Start the pad", "button")
    table.follow("Score it from the cards")
    table["#knocker"].fill(UNDERCUT.you)
    table["#defender"].fill(UNDERCUT.computer)
    table.follow("Score", "button")
    table.follow("West", "button")
    expect(table["tfoot td"]).to_have_text(["0", "11"])
    table.page.go_back()
    # The browser may show the page as it was, with its buttons.
    expect(table["#written, [name=by]"].first).to_be_visible()
    table["#written a, [name=by]"].first.click()
    expect(table["tfoot td"]).to_have_text(["0", "11"])

from playwright.sync_api import expect

from tests.browser.test_pages import assert_usable


def test_a_newcomer_taps_through_the_first_hand(visit, chromium_only):
    table = visit(has_touch=True)
    expect(table["#new-to-gin"]).to_be_in_viewport()
    table.press("#new-to-gin")
    for step in range(1, 11):
        expect(table[".lesson-step"]).to_have_text(f"Step {step} of 10")
        expect(table["#sentence"]).to_be_in_viewport(ratio=1)
        expect(table["#hand"]).to_be_in_viewport(ratio=1)
        if table["#hand .mark"].count():
            table.press("#hand .slot:has(.mark)")
        table.press("#table button:visible")
        if step == 2:
            expect(table[".lesson-step"]).to_have_text("Step 3 of 10")
            table.press("#open-menu")
            table.press("dialog [lang=en]")
            table.page.wait_for_url("**/en/learn/first-hand/2")
    expect(table["#result"]).to_have_attribute("data-outcome", "knock")
    table.press("#next")
    table.page.wait_for_url("**/en/")
    expect(table["#table.table-play .opponent-badge"]).to_have_text("Gentle")


def test_a_wrong_move_is_tried_again_by_keys_with_no_javascript(visit):
    table = visit(path="/learn/dont-feed/1", java_script_enabled=False)
    expect(table["[value=discard]"]).to_be_in_viewport(ratio=1)
    for card, headline in (("QD", "There is a better move"), ("8H", "That is the best move")):
        for key in ("Space", "Enter"):
            table[f"[name=card][value='{card}']"].press(key)
        expect(table["main h2"]).to_have_text(headline)
        expect(table["#verdict"]).to_be_in_viewport(ratio=1)
    expect(table["#next"]).to_be_in_viewport()


def test_the_pages_fit_the_smallest_phone_and_have_no_axe_violation(visit):
    table = visit(size=(320, 568), path="/learn/lay-offs/3")
    assert_usable(table)
    home = table.page.url.partition("/learn")[0]
    for path in ("/learn/wait-for-undercut/1?action=knock&card=JS", "/learn", "/learn/go-for-gin"):
        table.page.goto(home + path)
        assert_usable(table)

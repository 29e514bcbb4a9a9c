from playwright.sync_api import expect

from tests.browser.table import both_ways


@both_ways
def test_one_of_ten_is_answered_by_keys_and_back_returns_to_it(visit, script):
    table = visit(path="/puzzles/ten/take-only-melds/1/1", java_script_enabled=script)
    expect(table["[value=draw]"]).to_be_in_viewport(ratio=1)
    for action in ("take", "draw"):
        if table["#question"].count():
            table[f"[value={action}]"].press("Enter")
            table.page.wait_for_url(f"**action={action}*")
            expect(table["#verdict"]).to_be_in_viewport(ratio=1)
    table["#next"].press("Enter")
    expect(table["main header small"]).to_have_text("2 of 10")
    table.page.go_back()
    expect(table["main h2"]).to_contain_text("That is")


def test_an_arrangement_by_keyboard_with_no_javascript(visit):
    table = visit(path="/puzzles/arrange/easy/5H6H7H7C7D7S8H2C3DKS", java_script_enabled=False)
    for card in ("2C", "3D", "KS"):
        table[f"[name=card][value='{card}']"].press("Space")
    table["[name=check]"].press("Enter")
    expect(table["main h2"]).to_have_text("That is right")


def test_a_hand_is_watched_and_read_by_touch(visit, chromium_only):
    table = visit(path="/puzzles/read/29", has_touch=True)
    for number in range(1, 7):
        table.press("#next")
        table.page.wait_for_url(f"**/{number}")
    table.press(".card-picker label:first-child")
    table.press("[name=check]")
    table.press("[name=show]")
    expect(table["#verdict"]).to_contain_text("The computer is collecting")

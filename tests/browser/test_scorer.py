"""The scorer and the score pad, which are for games played with real cards."""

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


def start_a_pad(table, **fields):
    for name, value in {"first": "West", "second": "East", **fields}.items():
        table[f"[name={name}]"].fill(value)
    table.follow("Start the pad", "button")


def write(table, points):
    table["[name=winner][value='0']"].check()
    table["[name=points]"].fill(str(points))
    table.follow("Write it down", "button")


@both_ways
def test_the_names_the_totals_and_the_winner_are_in_view_after_each_line(visit, script):
    table = visit(path="/score/pad", java_script_enabled=script)
    start_a_pad(table)
    for total in range(10, 101, 10):
        write(table, 10)
        expect(table["#totals"]).to_have_text(f"West {total} East 0")
        for part in ("#totals", "#standing", "main .button"):
            expect(table[part].first).to_be_in_viewport(ratio=0.99)
    expect(table["#standing"]).to_have_text("West wins the game.")


@both_ways
def test_a_second_try_at_a_correction_after_back_adds_no_hand(visit, script):
    table = visit(path="/score/pad", java_script_enabled=script)
    start_a_pad(table)
    write(table, 10)
    table.follow("Correct hand 1")
    for points in (11, 12):
        expect(table["#line"]).to_have_text("Correct hand 1")
        write(table, points)
        expect(table["#totals"]).to_have_text(f"West {points} East 0")
        table.page.go_back()


def test_a_pad_that_is_started_with_a_hand_has_it(visit):
    table = visit(path=f"/score?knocker={UNDERCUT.you}&defender={UNDERCUT.computer}")
    table.follow("Start a score pad with this hand")
    expect(table["fieldset:has([name=by])"]).to_be_in_viewport(ratio=1)
    table["[name=by][value='1']"].check()
    start_a_pad(table)
    expect(table["#totals"]).to_have_text("West 26 East 0")

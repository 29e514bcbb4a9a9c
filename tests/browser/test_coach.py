"""Hints at the table, and entering hands in the scorer."""

from playwright.sync_api import expect

from tests import positions
from tests.browser.table import both_ways


@both_ways
def test_a_hint_lifts_the_coachs_card_answers_why_not_and_is_played(visit, script):
    table = visit(positions.NO_MELDS, java_script_enabled=script)
    table.press("#ask-hint")
    card = table["#hint"].get_attribute("data-move").split()[1]
    expect(table[f"[value='{card}']"]).to_be_checked()
    expect(table["#why-not"]).to_have_text("Why not another card?", use_inner_text=True)
    expect(table["#deadwood"]).to_be_in_viewport(ratio=1)

    table.lift("2C")
    expect(table["#why-not"]).to_have_text("Why not this card?", use_inner_text=True)
    table.press("#why-not")
    other = table[".two-moves [data-move]"].last
    if script:
        expect(other).to_have_attribute("data-move", "discard 2C")
    table.follow("3 of spades")
    expect(other).to_have_attribute("data-move", "discard 3S")
    table.follow("Back to the table")
    if script:
        # Closing a dialog calls history.back(), which would interrupt the reload. Wait for it.
        table.page.wait_for_function("() => !history.state")
    table.page.reload()
    expect(table[f"[value='{card}']"]).to_be_checked()
    table.play(lambda: table.press("#discard"))
    expect(table[f"#hand [data-card='{card}'], #hint"]).to_have_count(0)


def test_a_hint_by_keyboard_is_announced_and_enter_plays_it(visit):
    table = visit(positions.MAY_GIN)
    table.page.keyboard.press("i")
    expect(table["#announcer"]).to_contain_text("Discard the 10 of diamonds and go gin.")
    table.play(lambda: table.page.keyboard.press("Enter"))
    table.expect_phase("game-over")

    table.show(positions.Setup("2C 3C 4C 4D 5D AH 7H 7D 3S 2S", then="KS"))["#discard"].focus()
    table.page.keyboard.press("i")
    expect(table["#pass"]).to_be_focused()


@both_ways
def test_one_hand_is_typed_and_the_other_tapped_into_the_scorer(visit, script):
    table = visit(path="/score", java_script_enabled=script)
    table["#knocker"].fill("5♥6♥7♥ 9c 9d 9s\nJs Qs Ks five of clubs")
    table["#defender"].fill("3h 4h 2c 2d 2s qc qd qh")
    table[".tap-deck summary"].last.click()
    for card in ("AC", "3D"):
        table[f"[name=defender_taps][value='{card}']"].check()
    table.follow("Score", "button")
    expect(table["#result h2"]).to_have_text("Undercut: 26 to the defender")
    expect(table["#result h2"]).to_be_in_viewport()

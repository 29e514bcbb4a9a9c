from playwright.sync_api import expect

from tests import positions
from tests.browser.table import both_ways
from tests.browser.test_pages import assert_usable

LAPTOP = (1280, 800)


@both_ways
def test_a_position_is_typed_and_tapped_and_two_moves_are_compared(visit, script):
    table = visit(path="/analyse", java_script_enabled=script)

    def tap(card, place):
        table[f"[name=to][value={place}]"].check()
        table[f"[name=tap][value='{card}']"].click()

    table["[name=hand]"].fill("3 to 5 of clubs, 8d 8h 8s, J Q K of hearts")
    for card, place in (
        ("TD", "hand"),
        ("2S", "top"),
        ("9C", "top"),
        ("9C", "gone"),
        ("KS", "hand"),
    ):
        tap(card, place)
        expect(table[f"[name=tap][value='{card}']"]).to_have_attribute("data-place", place)
    expect(table["[data-place=top]"]).to_have_count(0)
    table["[name=top]"].fill("2s")
    table["[name=top]"].press("Enter")
    expect(table["[data-move]"]).to_have_count(13)
    assert table.page.url.endswith("KH+8S+KS&top=2S&gone=9C")
    table["[data-move='discard 3C'] a"].click()
    expect(table[".two-moves thead .card"].last).to_have_accessible_name("3 of clubs")
    expect(table["#compared .advice"]).to_be_in_viewport()
    table.follow("Change the position")
    tap("8H", "gone")
    tap("8C", "hand")
    expect(table["[name=tap][value='8C']"]).to_have_attribute("data-place", "hand")
    table.page.reload()
    table.follow("Deutsch", "button")
    expect(table["[name=gone]"]).to_have_value("9♣ 8♥")
    expect(table["[data-place=hand]"]).to_have_count(11)


@both_ways
def test_a_copied_position_takes_the_cards_as_tapped_and_asks_for_the_eleventh(visit, script):
    cards = "hand=3C+4C+5C+8D+8H+8S+JH+QH+KH+TD+KS&order=2S+QC+9C&drew=KS"
    table = visit(path=f"/analyse?{cards}", java_script_enabled=script)
    table.follow("Change the position")
    for card, place in (("QC", "gone"), ("KS", "hand"), ("KD", "hand")):
        table[f"[name=to][value={place}]"].check()
        table[f"[name=tap][value='{card}']"].click()
    table.follow("Analyse", "button")
    expect(table["#dead-cards .card"]).to_have_count(1)
    table["#question summary"].click()
    table["#question [data-took=KD]"].click()
    expect(table["#question"]).to_have_count(0)
    expect(table["[data-move]"]).to_have_count(11)


def test_keys_and_the_graph_step_through_a_hand_that_lies_in_three_columns(visit):
    table = visit(positions.BLUNDERS, LAPTOP)
    for key, heading in (
        ("v", "Review"),
        ("ArrowRight", "Move 1 of 10"),
        ("n", "Move 2 of 10"),
        ("End", "The result"),
        ("ArrowLeft", "Move 10 of 10"),
    ):
        table.page.wait_for_load_state()
        table.page.keyboard.press(key)
        expect(table["h1"]).to_have_text(heading)
    expect(table["#announcer"]).to_contain_text("The computer discarded the queen of diamonds")
    table["#would-make summary"].click()
    table.page.keyboard.press("t")
    expect(table["#opponent [data-card]"]).to_have_count(11)
    plot = table["#graph > svg"]
    plot.click(position={"x": 0.4 * plot.bounding_box()["width"], "y": 5})
    expect(table["h1"]).to_have_text("Move 4 of 10")
    expect(table["#would-make table"]).to_be_visible()
    lefts = [table[each].bounding_box()["x"] for each in ("#hand", ".move-list", "#ranking")]
    assert lefts == sorted(set(lefts))
    table.page.reload()
    expect(table["h1"]).to_have_text("Move 4 of 10")
    expect(table["#opponent [data-card]"]).to_have_count(10)
    table.page.go_back()
    table.expect_phase("hand-over")


@both_ways
def test_a_mistake_is_found_on_a_phone_and_played_another_way(visit, script):
    table = visit(positions.BLUNDERS, java_script_enabled=script)
    table.press("#review")
    table["#step-1"].click()
    table.follow("Your next mistake")
    expect(table["#hand [data-card='8D'] .tag"]).to_have_text("thrown")
    for part in ("#verdict", "#hand"):
        expect(table[part]).to_be_in_viewport(ratio=1)
    table["#play-on select"].select_option("knock KS")
    table.follow("Play on from here", "button")
    table.expect_phase("game-over")


def test_a_position_fits_the_smallest_phone_and_has_no_axe_violation(visit):
    table = visit(size=(320, 568), path="/de/analyse", settings="large-print")
    assert_usable(table)
    table.press(".lead a")
    expect(table["#ranking"]).to_be_visible()
    assert_usable(table)

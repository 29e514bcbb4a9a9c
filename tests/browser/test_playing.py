"""Play by mouse and by finger, with JavaScript and without."""

import pytest
from playwright.sync_api import expect

from game.models import Hand
from gin_site.feedback.models import Message
from tests import positions
from tests.browser.table import both_ways


@pytest.mark.usefixtures("chromium_only")
def test_a_whole_hand_by_touch(visit):
    table = visit(has_touch=True, is_mobile=True)
    table.play(lambda: table.press("#play"))
    table.play_until("game-over")
    expect(table["#result"]).to_be_in_viewport(ratio=1)


@both_ways
def test_knock_and_the_limit_are_in_sight_whichever_card_is_lifted(visit, script):
    table = visit(positions.MAY_KNOCK, java_script_enabled=script)
    for card, line in ((None, "10 after best"), ("KS", "10 after this"), ("3C", "29 after this")):
        if card:
            table.lift(card)
        expect(table[".dial-reading:has(b:visible)"]).to_contain_text(line)
        expect(table["#knock:visible, .limit:visible"]).to_have_text(
            ["Knock at 10 or less", "Knock"]
        )


@both_ways
@pytest.mark.parametrize(("answer", "phase"), [("Go gin", "game-over"), ("Discard anyway", "draw")])
def test_throwing_away_gin_asks_first(visit, script, answer, phase):
    table = visit(positions.MAY_GIN, java_script_enabled=script)
    table.lift("TD")
    expect(table[".table-actions button:visible"]).to_have_text("Gin")
    table.lift("8D")
    table.press("#discard")
    expect(table["#sentence"]).to_contain_text("this hand is gin")
    table.play(table.page.get_by_role("button", name=answer).click)
    table.expect_phase(phase)


def test_lifting_a_card_moves_no_target(visit):
    table = visit(positions.MAY_KNOCK)
    targets = "all => all.map(each => each.getBoundingClientRect().toJSON())"
    before = table[".slot, .table-pile"].evaluate_all(targets)
    table.lift("KS")
    assert table[".slot, .table-pile"].evaluate_all(targets) == before


def test_the_second_tap_of_a_double_tap_takes_nothing(visit):
    table = visit(positions.NO_MELDS)
    table.page.clock.install(time=0)
    table.page.clock.pause_at(1000)
    table.lift("KH")
    pile = table.centre("#discard")
    table.play(lambda: table.page.mouse.click(*pile))
    table.page.mouse.click(*pile)
    table.page.clock.resume()
    table.make("draw")
    assert Hand.objects.get().moves.endswith(", draw")


@pytest.mark.parametrize(("onto", "phase"), [("#discard", "draw"), ("#sentence", "discard")])
def test_a_dragged_card_is_discarded_only_on_the_pile(visit, onto, phase):
    table = visit(positions.NO_MELDS, size=(1280, 800))
    table["[data-card=KH]"].drag_to(table[onto])
    table.expect_phase(phase)
    expect(table["#hand [data-card=KH]"]).to_have_count(int(phase == "discard"))
    expect(table[".dragged"]).to_have_count(0)


@pytest.mark.usefixtures("chromium_only")
def test_a_finger_can_drag_a_card_to_the_pile(visit):
    table = visit(positions.NO_MELDS, has_touch=True, is_mobile=True)
    table.swipe("[data-card=KH]", "#sentence", "#discard")
    expect(table["#hand [data-card=KH]"]).to_have_count(0)


@both_ways
def test_leaving_a_game_asks_first(visit, script):
    table = visit(positions.MAY_KNOCK, java_script_enabled=script)
    turn = table.turn
    table.choose("new")
    table.page.get_by_role("link", name="Keep playing").click()
    assert table.turn == turn
    table.choose("new")
    table.page.get_by_label("Other", exact=True).check()
    table.page.get_by_label("Expert").check()
    table["[name=points]"].press("ControlOrMeta+a")
    table.page.keyboard.type("42")
    table.page.get_by_role("button", name="Deal").click()
    expect(table[".length, .opponent-level"]).to_have_text(["Expert", "Game to 42"])
    expect(table["dialog"]).to_be_hidden()


@both_ways
def test_feedback_leaves_the_game_as_it_is(visit, script):
    table = visit(positions.MAY_KNOCK, java_script_enabled=script)
    turn = table.turn
    table.press("#open-feedback")
    send = table.page.get_by_role("button", name="Send", exact=True)
    table["textarea"].fill("\n" + "x" * 5001)
    send.click()
    expect(table[".notice"]).to_contain_text("too long")
    expect(table["textarea"]).to_have_value("\n" + "x" * 5001)
    table["textarea"].fill("")
    table["textarea"].press_sequentially("draw, knock?")
    send.click()
    expect(table[".panel h1"]).to_have_text("Thank you")
    table.page.get_by_role("link", name="Back to the table").click()
    assert (table.turn, Message.objects.get().text) == (turn, "draw, knock?")


def test_closing_a_dialog_keeps_the_lifted_card_and_the_unsent_message(visit):
    table = visit(positions.MAY_KNOCK)
    table.lift("KS")
    table.press("#open-feedback")
    table["textarea"].fill("Half a thought")
    table.page.keyboard.press("Escape")
    table.choose("rules")
    table.page.get_by_role("button", name="Close").click()
    expect(table["[value=KS]"]).to_be_checked()
    table.press("#open-feedback")
    expect(table["textarea"]).to_have_value("Half a thought")


@both_ways
def test_settings_take_effect_and_are_remembered(visit, script):
    table = visit(positions.NO_MELDS, java_script_enabled=script)
    table.choose("settings")
    table.page.get_by_label("By suit").check()
    with table.page.expect_response(
        lambda answer: "four-colour" in (answer.request.post_data or "")
    ):
        table.page.get_by_label("Four-colour deck").check()
        if not script:
            table.page.get_by_role("button", name="Save").click()
    for _ in range(2):
        expect(table["#hand [data-card]"].nth(1)).to_have_attribute("data-card", "TC")
        expect(table["[data-card=QD] .card"]).to_have_css("color", "rgb(17, 80, 180)")
        table.page.reload()


def test_a_setting_leaves_the_choices_on_the_welcome_alone(visit):
    table = visit()
    table.page.get_by_label("Gentle").check()
    table.choose("settings")
    table.page.get_by_label("Large print").check()
    expect(table["html"]).to_have_class("large-print")
    table.page.get_by_role("button", name="Close").click()
    table.press("#play")
    expect(table[".opponent-level"]).to_have_text("Gentle")


def test_the_second_tap_of_a_double_tap_does_not_close_a_dialog(visit):
    table = visit(positions.DRAW, size=(1280, 800))
    table.page.clock.install(time=0)
    table.page.clock.pause_at(1000)
    button = table.centre("#open-new")
    for _ in range(2):
        table.page.mouse.click(*button)
        expect(table["dialog"]).to_be_visible()
    table.page.clock.run_for(1000)
    table.page.mouse.click(*button)
    expect(table["dialog"]).to_be_hidden()


def test_full_screen_from_the_menu_and_back_by_its_key(visit):
    table = visit(positions.DRAW)
    table.press("#open-menu")
    table.follow("Full screen", "button")
    expect(table[":fullscreen"]).to_have_count(1)
    table.page.keyboard.press("f")
    expect(table[":fullscreen"]).to_have_count(0)

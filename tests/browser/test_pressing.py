"""How the table handles taps, clicks and keys, especially during animations and slow requests."""

import time
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from game.models import Hand
from tests import positions
from tests.browser.clumsy.devices import Chromium
from tests.browser.table import both_ways
from tests.servers import wait_for

SCREENS = [(360, 640), (844, 340), (820, 1180), (1180, 820), (1280, 800)]
JUST_TAKEN = positions.DRAW.plus("take")

# Lists the points where a press would hit a different card from the visible one. Cards are painted
# in document order, so the visible card is the last whose box contains the point.
WRONG_POINTS = """() => {
  const slots = [...document.querySelectorAll("#hand [data-card]")];
  const boxes = slots.map(slot => slot.querySelector(".card").getBoundingClientRect());
  const holds = ({left, right, top, bottom}, x, y, margin) =>
    x > left - margin && x < right + margin && y > top - margin && y < bottom + margin;
  const wrong = new Set();
  boxes.forEach((box, index) => {
    const corner = box.width * 0.04 + 1;
    for (let across = 0; across <= 12; across++) for (let down = 0; down <= 12; down++) {
      const x = box.left + corner + (box.width - 2 * corner) * across / 12;
      const y = box.top + corner + (box.height - 2 * corner) * down / 12;
      if (boxes.slice(index + 1).some(later => holds(later, x, y, 1))) continue;
      const hit = document.elementFromPoint(x, y).closest("[data-card]");
      if (hit !== slots[index]) wrong.add(`${slots[index].dataset.card} ${hit?.dataset.card}`);
    }
  });
  return [...wrong];
}"""


@pytest.mark.parametrize("settings", ["", "large-print", "own-order.jumbo-deck"])
def test_every_visible_point_of_a_card_belongs_to_it(visit, settings):
    table = visit(settings=settings)
    for setup in (positions.DRAW, positions.NO_MELDS, positions.LONG_RUN, JUST_TAKEN):
        table.show(setup)
        table["#hand input"].evaluate_all("all => all[4] && (all[4].checked = true)")
        for width, height in SCREENS:
            table.page.set_viewport_size({"width": width, "height": height})
            assert table.page.evaluate(WRONG_POINTS) == [], (setup, width, height)


def moves_since(setup):
    return Hand.objects.get().moves.removeprefix(setup.moves).removeprefix(", ")


def hold_answers(table, address="**/move"):
    held = []
    table.page.route(address, lambda route: held.append(route), times=1)
    return held


def click_at(table, selector):
    """Click the element's centre at once. Playwright's own click would wait until it is ready."""
    table.page.mouse.click(*table.centre(selector))


def in_motion(visit, setup, **options):
    """Open a game with the clock and animations paused, so that only a press can finish them."""
    table = visit(setup, reduced_motion="no-preference", settings="motion-slow", **options)
    table.page.clock.install(time=0)
    table.page.clock.pause_at(1000)
    pause = "() => document.getAnimations().forEach(each => each.pause())"
    table.page.evaluate(f"document.addEventListener('htmx:afterSettle', {pause})")
    return table


# A press acts only on what was showing when it began.


@pytest.mark.parametrize("way", ["mouse", "key"])
def test_the_pile_offers_nothing_until_the_computers_card_has_landed(visit, way):
    table = in_motion(visit, positions.NO_MELDS)
    take = {
        "mouse": lambda: click_at(table, "#discard"),
        "key": lambda: table.page.keyboard.press("t"),
    }
    table.lift("KH")
    table.play(lambda: click_at(table, "#discard"))
    table.page.clock.run_for(700)
    expect(table["#discard .label"]).to_have_css("opacity", "0")
    take[way]()
    expect(table["#discard .label, #discard .slot"].last).to_have_css("opacity", "1")
    assert table["body"].get_attribute("data-state") == "yours"
    table.page.clock.run_for(700)
    table.play(take[way])
    assert moves_since(positions.NO_MELDS).endswith("take")


@pytest.mark.parametrize("way", ["mouse", "Enter", "n"])
def test_the_first_press_of_a_showdown_only_finishes_it_even_if_it_is_doubled(visit, way):
    table = in_motion(visit, replace(positions.MAY_KNOCK, target=100))

    def press():
        click_at(table, "#next") if way == "mouse" else table.page.keyboard.press(way)

    table.make("knock", "KS")
    table.page.clock.run_for(700)
    expect(table["#result"]).to_have_css("opacity", "0")
    press()
    press()
    expect(table["#result"]).to_have_css("opacity", "1")
    assert table["body"].get_attribute("data-state") == "yours"
    table.page.clock.run_for(700)
    table.play(press)
    assert Hand.objects.count() == 2


def test_a_press_that_began_before_the_answer_does_not_act_on_it(visit):
    table = visit(positions.NO_MELDS)
    held = hold_answers(table)
    table.lift("KH")
    table.press("#discard")
    table.page.mouse.move(*table.centre("#stock"))
    table.page.mouse.down()
    table.play(held[0].continue_)
    table.page.mouse.up()
    click_at(table, "#stock")  # The second half of a double tap.
    table.make("take")
    assert moves_since(positions.NO_MELDS).endswith("take")


# No press is lost, and a press that cannot make a move gets an explanation.


@pytest.mark.parametrize(
    ("setup", "pressed", "reason"),
    [
        (positions.OFFER, "#stock", "First take the upcard, or pass."),
        (positions.OFFER.plus("pass, pass"), "#discard", "You both passed, so you must draw"),
        (positions.DRAW, "[data-card=TD]", "First take the top discard, or draw"),
        (positions.MAY_KNOCK, "#stock", "You have eleven cards, so discard one."),
        (JUST_TAKEN, "[data-card='9C']", "You just took the 9 of clubs"),
    ],
)
def test_a_press_that_has_no_move_is_told_why_and_nothing_shifts(visit, setup, pressed, reason):
    table = visit(positions.as_nth_hand(setup, 4), has_touch=True)
    places = "all => all.map(each => each.getBoundingClientRect().toJSON())"
    before = table[".slot, .table-pile"].evaluate_all(places)
    table.press(pressed)
    expect(table[".notice"]).to_contain_text(reason)
    expect(table[".notice"]).to_be_in_viewport(ratio=1)
    expect(table["#announcer"]).to_contain_text(reason)
    assert table[".slot, .table-pile"].evaluate_all(places) == before


def test_a_key_that_has_no_move_is_told_why(visit):
    table = visit(positions.OFFER)
    table.page.keyboard.press("d")
    expect(table[".notice"]).to_have_text("First take the upcard, or pass.")


def test_a_card_that_is_moved_or_chosen_while_a_draw_is_on_its_way_stays_so(visit):
    table = visit(positions.DRAW, (1280, 800))
    held = hold_answers(table)
    table.press("#stock")
    table["[data-card=TD]"].drag_to(table["[data-card='3C']"])
    table.lift("KH")
    with table.page.expect_response("**/order"):
        held[0].continue_()
    assert Hand.objects.get().own_order.startswith("TD 3C")
    expect(table["#hand [data-card]"].first).to_have_attribute("data-card", "TD")
    expect(table["#hand :checked"]).to_have_value("KH")


def test_a_drag_outlasts_the_answer_to_a_draw(visit):
    table = visit(positions.DRAW, (1280, 800))
    held, mouse = hold_answers(table), table.page.mouse
    table.press("#stock")
    mouse.move(*table.centre("[data-card=TD]"))
    mouse.down()
    mouse.move(*table.centre("#discard"))
    carried = table.centre("[data-card=TD]")
    table.play(held[0].continue_)
    assert table.centre("[data-card=TD]") == pytest.approx(carried, abs=10)
    table.play(mouse.up)
    assert moves_since(positions.DRAW).startswith("draw, discard TD")


@pytest.mark.usefixtures("chromium_only")
def test_a_resting_finger_blocks_no_tap_and_plays_nothing(visit):
    table = visit(positions.DRAW, has_touch=True, is_mobile=True)
    fingers, resting = Chromium(table.page, has_touch=True), table.centre("#discard")
    fingers.rest_finger(resting)
    table.play(lambda: fingers.press([table.centre("#stock")], 0))
    fingers.press([table.centre("[data-card=TD]")], 0)
    expect(table["#hand :checked"]).to_have_value("TD")
    time.sleep(1)
    fingers.lift_finger(resting)
    fingers.rest_finger(resting)
    fingers.press([table.centre("#open-menu")], 0)
    expect(table["dialog"]).to_be_visible()
    assert moves_since(positions.DRAW) == "draw"


@pytest.mark.usefixtures("chromium_only")
def test_a_tap_that_another_finger_brushes_past_and_a_very_slow_drag_both_count(visit):
    table = visit(positions.DRAW, has_touch=True, is_mobile=True)
    fingers, stock = Chromium(table.page, has_touch=True), table.centre("#stock")
    fingers.rest_finger(stock)
    fingers.press([(1, 200)], 0)
    table.play(lambda: fingers.lift_finger(stock))
    way = [table.centre(each) for each in ("[data-card=TD]", "#sentence", "#discard")]
    table.play(lambda: fingers.press(way, 3.3))
    assert moves_since(positions.DRAW).startswith("draw, discard TD")


def test_a_double_tap_leaves_a_card_lifted_and_a_better_aim_counts_at_once(visit):
    table = visit(positions.NO_MELDS)
    table.page.clock.install(time=0)
    table.page.clock.pause_at(1000)
    box = table["[data-card='4D']"].bounding_box()
    for across, lifted in ((20, "4D"), (8, "4D"), (-8, "3S")):
        table.page.mouse.click(box["x"] + across, box["y"] + 30)
        expect(table["#hand :checked"]).to_have_value(lifted)


def test_a_lost_draw_can_be_sent_again_whatever_was_done_to_the_hand_meanwhile(visit):
    table, saves = visit(positions.DRAW, (1280, 800)), []
    table.page.on("request", lambda request: "/order" in request.url and saves.append(request))
    held = hold_answers(table)
    table.press("#stock")
    table["[data-card=TD]"].drag_to(table["[data-card='3C']"])
    table.lift("KH")
    held[0].abort()
    expect(table["#connection"]).to_contain_text("No connection")
    expect(table[".chosen-early"]).to_have_count(0)
    table.errors.clear()  # The browser and htmx both report the failed request.
    table.play(lambda: table.follow("Send again", "button"))
    assert (saves, Hand.objects.get().own_order[:5]) == ([], "TD 3C")


def test_two_settings_on_a_slow_link_are_both_saved_although_the_dialog_moves_on(visit):
    table = visit(positions.DRAW)
    table.choose("settings")
    expect(table["[value=large-print]"]).to_be_visible()
    held = hold_answers(table, "**/settings")
    table.page.get_by_label("Large print").check()
    with table.page.expect_response("**/settings"):
        table.page.get_by_label("Four-colour deck").check()
        table.page.keyboard.press("Escape")
        table.page.keyboard.press("r")
    expect(table["dialog h1"]).not_to_have_text("Settings")
    held[0].abort()
    table.page.goto(table.page.url)
    expect(table["html"]).to_have_class("four-colour large-print")


def test_a_setting_is_saved_although_the_page_is_left_before_the_answer(visit):
    table = visit(positions.DRAW)
    table.choose("settings")
    expect(table["[value=large-print]"]).to_be_visible()
    table.page.evaluate("XMLHttpRequest.prototype.send = () => {}; null")
    table.page.get_by_label("Large print").check()
    table.page.reload()
    wait_for(lambda: "large-print" in [each["value"] for each in table.page.context.cookies()])


def test_a_page_that_renews_the_old_cookie_does_not_undo_a_setting(visit):
    table = visit(positions.DRAW)
    table.choose("settings")
    expect(table["[value=large-print]"]).to_be_visible()
    table.page.clock.install()  # Freeze the clock, so that a busy machine changes nothing.
    table.page.clock.pause_at("2040-01-01")
    with table.page.expect_response(lambda answer: answer.status == 204):
        table.page.get_by_label("Large print").check()
    cookies = table.page.context
    cookies.add_cookies([{"name": "settings", "value": "sounds", "url": table.page.url}])
    table.page.reload()
    wait_for(lambda: "large-print" in [each["value"] for each in cookies.cookies()])


def test_quick_steps_through_a_review_add_up_and_the_focus_stays_at_either_end(visit):
    table = visit(positions.BLUNDERS, (1280, 800))
    table.press("#review")
    held = hold_answers(table, "**/hands/*/1")
    for arrow in ("#later", "#later", "#later", "#earlier", "#later", "#later"):
        click_at(table, arrow)
    held[0].continue_()
    expect(table["h1"]).to_have_text("Move 4 of 10")
    for arrow, heading in (("#last", "The result"), ("#first", "Review")):
        table[arrow].press("Enter")
        expect(table["h1"]).to_have_text(heading)
        expect(table[arrow]).to_be_focused()


@both_ways
@pytest.mark.parametrize("button", ["#play", "#play-house-rules"])
def test_the_reason_for_a_refused_house_rule_comes_into_view(visit, script, button):
    table = visit(java_script_enabled=script)
    for summary in table[".house-rules summary"].all():
        summary.click()
    table["[value=oklahoma]"].check()
    table["[name=eleven_card_deal]"].check()
    table.press(button)
    expect(table[".notice"]).to_be_in_viewport(ratio=1)


def test_feedback_that_arrives_after_its_dialog_was_closed_is_no_draft(visit):
    table = visit(positions.DRAW)
    table.press("#open-feedback")
    table["textarea"].fill("Well done")
    held = hold_answers(table, "**/feedback")
    table.follow("Send", "button")
    table.page.keyboard.press("Escape")
    with table.page.expect_event("requestfinished"):
        held[0].continue_()
    expect(table["dialog h1"]).to_have_text("Thank you")
    expect(table["dialog"]).to_be_hidden()
    table.press("#open-feedback")
    expect(table["textarea"]).to_have_value("")


# Following a hint's instructions works.


@pytest.mark.parametrize("settings", ["", "tap-discards"])
def test_hint_then_the_named_card_then_the_pile_discards_it(visit, settings):
    table = visit(positions.NO_MELDS, has_touch=True, settings=settings)
    table.press("#ask-hint")
    move = table["#hint"].get_attribute("data-move")
    table.lift(move.split()[1])
    table.play(lambda: table.press("#discard"))
    assert moves_since(positions.NO_MELDS).startswith(move)


def test_a_hint_outlasts_a_refusal_and_a_rearranged_hand_and_never_changes_the_lifted_card(visit):
    table = visit(positions.MAY_KNOCK, (1280, 800))
    table.press("#ask-hint")
    expect(table["#hint"]).to_be_visible()
    table.lift("3C")
    table.press("#knock")
    expect(table[".notice"]).to_contain_text("That leaves 29")
    expect(table["#hint"]).to_be_visible()
    table.page.keyboard.press("Shift+ArrowRight")
    expect(table["#sort"]).to_be_visible()
    expect(table["#hint"]).to_be_visible()
    expect(table["#hand :checked"]).to_have_value("3C")

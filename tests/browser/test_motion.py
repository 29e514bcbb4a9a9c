from dataclasses import replace

import pytest
from playwright.sync_api import expect

from tests import positions

# Records each animation as it starts, so that no test depends on catching one in progress.
RECORD = """() => {
  window.moved = [];
  const animate = Element.prototype.animate;
  Element.prototype.animate = function (frames, timing) {
    const card = this.closest(".card") ?? this.querySelector(".card");
    const name = card && (card.getAttribute("aria-label") ?? "back");
    const part = [".knock-call", ".added-card", "#result"].find(each => this.closest(each));
    moved.push({name, part, start: timing.delay, end: timing.delay + timing.duration});
    return animate.call(this, frames, timing);
  };
}"""

FINISH = "document.getAnimations().forEach(each => each.finish())"
PAUSE = "document.getAnimations().map(each => each.pause()).length"
ABOUT_TO_BE_UNDERCUT = replace(positions.UNDERCUT, moves="pass, pass, draw")


def watch(visit, setup, reduced_motion="no-preference", **options):
    table = visit(setup, reduced_motion=reduced_motion, **options)
    table.page.evaluate(RECORD)
    return table


def last_starts(table):
    return {each["name"]: each["start"] for each in table.page.evaluate("moved")}


def hold_the_answer(table):
    """Intercept the next move's request. Return a list that will hold its Playwright route."""
    held = []
    table.page.route("**/move", lambda route: held.append(route), times=1)
    return held


def test_the_deal_comes_card_by_card(visit):
    table = watch(visit, None)
    table.play(lambda: table.press("#play"))
    starts = [last_starts(table)[card["aria-label"]] for card in table.read().all("#hand .card")]
    assert starts == sorted(set(starts))


def test_the_computers_turn_is_shown_in_steps_and_stays_as_text(visit):
    table = watch(visit, positions.NO_MELDS)
    table.make("discard", "2C")
    starts, reply = last_starts(table), table["#discard .card"].get_attribute("aria-label")
    assert starts["2 of clubs"] < starts["back"] < starts[reply]
    expect(table[".in-flight"]).to_have_count(0)
    expect(table["#last-move"]).to_contain_text("discarded")


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
def test_a_discard_is_on_the_pile_before_the_server_answers_and_goes_back_if_lost(visit, motion):
    table = watch(visit, positions.NO_MELDS, motion)
    held = hold_the_answer(table)
    table.lift("KH")
    # The animated copy of the card exists as soon as the click returns, before any response.
    click = "pile => (pile.click(), document.querySelector('.in-flight b').textContent)"
    assert table["#discard"].evaluate(click) == "K"
    table.page.evaluate(FINISH)
    assert table.centre(".in-flight") == pytest.approx(table.centre("#discard .pile-place"), abs=1)
    expect(table["#hand [data-card=KH] .card"]).to_be_hidden()

    held[0].abort()
    expect(table["#connection"]).to_contain_text("No connection")
    expect(table[".in-flight"]).to_have_count(0)
    expect(table["#hand [data-card=KH] .card"]).to_be_visible()
    table.errors.clear()  # The browser and htmx both report the failed request.


def test_a_drawn_card_travels_face_down_until_the_answer_and_a_refused_one_goes_back(visit):
    table = watch(visit, positions.DRAW)
    held = hold_the_answer(table)
    table.press("#stock")
    expect(table[".in-flight .back"]).to_be_visible()
    table.play(held[0].continue_)
    expect(table[".in-flight"]).to_have_count(0)

    table.lift("TD")
    table["#discard"].evaluate("pile => (pile.form.turn.value = 'old', pile.click())")
    expect(table[".notice"]).to_be_visible()
    expect(table[".in-flight"]).to_have_count(0)
    expect(table["#hand [data-card=TD] .card"]).to_be_visible()


def test_the_computers_pace_is_drawn_by_lot_and_tells_nothing_of_its_cards(visit):
    table = watch(visit, positions.NO_MELDS)

    def draws_after(computer, server_ms, lot):
        table.show(replace(positions.NO_MELDS, computer=computer)).page.evaluate(RECORD)
        table.page.evaluate(f"Math.random = () => {lot}; performance.now = () => 0")
        held = hold_the_answer(table)
        table.lift("KH")
        table.press("#discard")
        table.page.evaluate(f"performance.now = () => {server_ms}")
        table.play(held[0].continue_)
        return server_ms + last_starts(table)["back"]

    two_melds = "AC AD AH 5C 5D 5H 9D JS QC 7C"
    usual = draws_after(positions.SCATTERED, server_ms=10, lot=0.5)
    assert draws_after(two_melds, server_ms=400, lot=0.5) == pytest.approx(usual)
    assert usual < draws_after(two_melds, server_ms=10, lot=0.9) < usual * 1.3


@pytest.mark.parametrize(("settings", "pace"), [("", 1), ("motion-fast", 0.5)])
def test_the_showdown_is_staged_in_about_three_seconds(visit, settings, pace):
    table = watch(visit, ABOUT_TO_BE_UNDERCUT, settings=settings)
    table.make("knock", "KC")
    moved = table.page.evaluate("moved")
    knock, layoff, points = (
        min(each["start"] for each in moved if each["part"] == part)
        for part in (".knock-call", ".added-card", "#result")
    )
    assert knock < last_starts(table)["queen of hearts"] < layoff < points
    assert 2500 < max(each["end"] for each in moved) / pace < 3500


def test_a_tap_skips_the_showdown(visit):
    table = watch(visit, ABOUT_TO_BE_UNDERCUT, settings="motion-slow")
    table.page.evaluate(f"document.addEventListener('htmx:afterSettle', () => {PAUSE})")
    table.make("knock", "KC")
    expect(table["#result"]).to_have_css("opacity", "0")
    expect(table["#opponent .back"]).to_have_count(10)
    table.page.mouse.click(*table.centre("#result"))
    expect(table["#result"]).to_have_css("opacity", "1")
    expect(table["#opponent .back, [data-counted]"]).to_have_count(0)


def test_motion_holds_up_no_move(visit):
    table = watch(visit, positions.NO_MELDS, settings="motion-slow")
    table.make("discard", "2C")
    assert table.page.evaluate(PAUSE)
    table.make("draw")
    table.expect_phase("discard")
    expect(table[".in-flight"]).to_have_count(0)


@pytest.mark.usefixtures("chromium_only")
@pytest.mark.parametrize("off", [{"reduced_motion": "reduce"}, {"settings": "motion-off"}])
def test_motion_can_be_off(visit, off):
    table = watch(visit, positions.NO_MELDS, **off)
    table.make("discard", "2C")
    assert table.page.evaluate("moved") == []


@pytest.mark.parametrize(("settings", "is_heard"), [("", False), ("sounds", True)])
def test_sounds_play_only_when_asked_for(visit, settings, is_heard):
    table = visit(positions.DRAW, settings=settings)
    table.page.evaluate("() => { AudioBufferSourceNode.prototype.start = () => window.rang = 1 }")
    table.make("draw")
    assert table.page.evaluate("Boolean(window.rang)") is is_heard

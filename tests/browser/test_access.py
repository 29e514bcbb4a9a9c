"""The keyboard, screen readers, and WCAG 2.2 AA as far as axe-core can judge it."""

from dataclasses import replace

import pytest
from playwright.sync_api import expect

from tests import positions
from tests.browser.axe import violations

DESKTOP = (1280, 800)
AIDS = "show-pile.show-taken"

RECORD_ANNOUNCEMENTS = """() => {
  window.heard = [];
  const announcer = document.querySelector("#announcer");
  new MutationObserver(() => heard.push(announcer.textContent))
    .observe(announcer, {childList: true, characterData: true, subtree: true});
}"""

FOCUS_IS_VISIBLE = """() => {
  const focused = document.activeElement;
  const ringed = focused.matches("input") ? focused.nextElementSibling : focused;
  const hasRing = getComputedStyle(ringed).outlineStyle != "none";
  return focused.matches("#table :focus-visible") && hasRing;
}"""


def test_no_phase_has_an_axe_violation(visit):
    table = visit(positions.MAY_KNOCK.plus("discard KS, take, discard KD"), settings=AIDS)
    assert violations(table) == []
    table.page.set_viewport_size({"width": 1280, "height": 800})
    for setup in (positions.MANY_LAYOFFS, positions.MAY_GIN):
        assert violations(table.show(setup)) == []
    table.lift("TD")
    table.press("#discard")
    expect(table[".anyway"]).to_be_visible()
    assert violations(table) == []


def test_no_dialog_has_an_axe_violation(visit):
    table = visit(positions.DRAW, settings=AIDS)
    for key in "r?lsogecum":
        table.page.keyboard.press(key)
        expect(table["dialog h1"]).to_be_visible()
        assert violations(table) == [], key
        table.page.keyboard.press("Escape")


def test_a_whole_game_by_keyboard_with_the_focus_kept_and_each_turn_announced_once(visit):
    table = visit(size=DESKTOP)
    keyboard = table.page.keyboard
    table["[name=target]"].last.press("Space")
    keyboard.press("Tab")
    keyboard.press("Control+a")
    keyboard.type("15")
    table.play(lambda: keyboard.press("Enter"))
    table.page.evaluate(RECORD_ANNOUNCEMENTS)

    sentences = []
    while (page := table.read()).phase != "game-over":
        assert table.page.evaluate(FOCUS_IS_VISIBLE), page.phase
        move = page.sensible_move()
        while "card" in move and not table[f"[value='{move['card']}']"].is_checked():
            keyboard.press("ArrowRight")
        key = {"discard": "Enter"}.get(move["action"], move["action"][0])
        table.play(lambda key=key: keyboard.press(key))
        sentences.append(table.read().text("#sentence"))

    heard = [line for line in table.page.evaluate("heard") if ", leaves " not in line]
    assert len(heard) == len(sentences) > 10
    assert all(sentence in line for sentence, line in zip(sentences, heard, strict=True))


def test_a_turn_with_no_javascript_and_no_mouse(visit):
    table = visit(positions.NO_MELDS, java_script_enabled=False)
    table["#hand input"].first.press("Space")
    table.play(lambda: table.page.keyboard.press("Enter"))
    expect(table["#hand [data-card='2C']"]).to_have_count(0)


def test_cards_and_melds_have_spoken_names(visit):
    table = visit(positions.MAY_KNOCK)
    run = table.page.get_by_role("group", name="Run, jack to king of hearts")
    expect(run.get_by_role("radio")).to_have_count(3)
    name = "king of spades, new, leaves 10, allows knock"
    expect(table.page.get_by_role("radio", name=name, exact=True)).to_have_count(1)
    table.page.keyboard.press("h")
    expect(table["#announcer"]).to_have_text(
        "Run, 3 to 5 of clubs. Set of 8s. Run, jack to king of hearts. "
        "Loose: 10 of diamonds, king of spades. Deadwood 10 after best discard."
    )


def test_escape_puts_the_card_back_and_a_dialog_returns_the_focus(visit):
    table = visit(positions.MAY_KNOCK, DESKTOP)
    keyboard = table.page.keyboard
    keyboard.press("ArrowLeft")
    keyboard.press("?")
    expect(table["dialog h1"]).to_be_focused()
    keyboard.press("Escape")
    expect(table["[value=KS]"]).to_be_focused()
    expect(table["[value=KS]"]).to_be_checked()
    keyboard.press("Escape")
    expect(table["#hand :checked"]).to_have_count(0)


def test_every_key_on_the_page_is_in_the_list(visit):
    table = visit(path="/keys", settings=AIDS)
    listed = set(table["dt kbd"].all_inner_texts())
    for setup in (positions.OFFER, positions.DRAW, positions.MAY_KNOCK, positions.GIN):
        controls = table.show(setup).read().all("[aria-keyshortcuts]")
        assert {control["aria-keyshortcuts"] for control in controls} <= listed


def test_a_doubled_enter_does_not_skip_the_result(visit):
    table = visit(positions.MAY_GIN)
    table.page.clock.install(time=0)
    table.page.clock.pause_at(1000)
    table.play(lambda: table["#gin"].press("Enter"))
    table.page.keyboard.press("Enter")
    assert table["body"].get_attribute("data-state") == "yours"
    table.page.clock.run_for(1000)
    table.play(lambda: table.page.keyboard.press("Enter"))


def test_k_says_why_the_lifted_card_cannot_knock(visit):
    table = visit(positions.MAY_KNOCK)
    table.lift("3C")
    table.page.keyboard.press("k")
    expect(table["#announcer"]).to_contain_text("That leaves 29 deadwood")


def test_letter_keys_can_be_turned_off(visit):
    table = visit(positions.DRAW, settings="no-letter-keys")
    table.page.keyboard.press("d")
    table.make("take")
    expect(table[".new-card"]).to_have_attribute("data-card", "9C")


@pytest.mark.usefixtures("chromium_only")
def test_forced_colours_keep_suits_melds_and_the_lifted_card(visit):
    table = visit(positions.MAY_KNOCK, forced_colors="active")
    table.lift("KS")
    expect(table["[data-card=TD] .card"]).to_have_css("color", "rgb(179, 20, 28)")
    expect(table[".meld"].first).to_have_css("border-top-style", "solid")
    expect(table[":checked + .lift"]).to_have_css("outline-style", "solid")


def test_a_new_hand_is_read_out_and_a_learned_instruction_is_not(visit):
    table = visit(positions.as_nth_hand(positions.GIN, 4))
    table.play(lambda: table.press("#next"))
    heard = table["#announcer"].text_content()
    loose = table.read().all("#hand .hand-row > .slot .card")
    assert [card["aria-label"] in heard for card in loose] == [True] * len(loose) != []

    table.show(positions.as_nth_hand(replace(positions.NO_MELDS, moves="pass, pass"), 4))
    table.make("draw")
    expect(table["#announcer"]).to_have_text(
        "You drew the 10 of spades. Deadwood 72 after best discard."
    )
    expect(table.page.get_by_role("toolbar").get_by_role("radio")).to_have_count(11)

"""Selecting cards, and reordering the hand by mouse, touch and keyboard."""

import pytest
from playwright.sync_api import expect

from game.models import Hand
from tests import positions


def held(table):
    return " ".join(table.read().cards("#hand"))


def redrawn(table, gesture):
    """Call `gesture` to rearrange the hand, and wait until the server's response replaces it."""
    table["#hand"].evaluate("hand => hand.classList.add('old')")
    gesture()
    expect(table["#hand.old"]).to_have_count(0)


def drag(table, card, onto):
    table[f"[data-card='{card}']"].drag_to(table[f"[data-card='{onto}']"])


def test_a_mouse_and_the_keys_reorder_the_hand_and_sort_undoes_it(visit):
    table = visit(positions.MAY_KNOCK, (1280, 800))
    turn = table.turn
    redrawn(table, lambda: drag(table, "KS", "4C"))
    assert held(table) == "3C KS 4C 5C 8D 8H 8S JH QH KH TD"
    expect(table["#hand [data-meld]"]).to_have_count(2)
    expect(table["#hand :checked"]).to_have_count(0)

    table.lift("KS")
    redrawn(table, lambda: table.page.keyboard.press("Shift+ArrowLeft"))
    expect(table["#announcer"]).to_have_text("king of spades: place 1.")
    expect(table["#hand :checked:focus"]).to_have_value("KS")
    table.page.reload()
    assert (held(table)[:8], table.turn) == ("KS 3C 4C", turn)

    redrawn(table, lambda: table.press("#sort"))
    assert held(table).endswith("TD KS")

    table.page.keyboard.press("a")
    table["dialog [value=KS]"].check()
    redrawn(table, lambda: table.follow("Put first", "button"))
    expect(table["dialog [value=first]"]).to_be_focused()
    assert held(table).startswith("KS 3C")


def test_before_the_draw_the_arrows_walk_along_the_hand_and_arrange_it(visit):
    table = visit(positions.DRAW, (1280, 800))
    for key, card in (("Left", "TD"), ("Right", "3C"), ("Right", "4C")):
        table.page.keyboard.press(f"Arrow{key}")
        expect(table[f"[data-card='{card}'] .card"]).to_be_focused()
    for _ in range(2):
        redrawn(table, lambda: table.page.keyboard.press("Shift+ArrowRight"))
    assert held(table).startswith("3C 5C 8D 4C")
    table.play(lambda: table.page.keyboard.press("d"))


def test_a_slow_or_lost_answer_undoes_no_drag(visit):
    table, waiting = visit(positions.DRAW, (1280, 800)), []
    table.page.route("**/order", lambda route: waiting.append(route), times=1)
    drag(table, "TD", "3C")
    drag(table, "KH", "TD")
    redrawn(table, waiting[0].continue_)
    assert Hand.objects.get().own_order.startswith("KH TD 3C")

    table.page.route("**/order", lambda route: route.abort())
    drag(table, "QH", "KH")
    table.make("take")
    assert held(table) == "QH KH TD 3C 4C 5C 8D 8H 8S JH 9C"
    table.errors.clear()  # The browser and htmx both report the failed request.


@pytest.mark.usefixtures("chromium_only")
def test_a_finger_moves_a_card_to_the_other_row_and_never_takes_from_the_pile(visit):
    table = visit(positions.DRAW, has_touch=True, is_mobile=True)
    turn = table.turn
    table.swipe("[data-card=TD]", "#sentence", "#discard")
    redrawn(table, lambda: table.swipe("[data-card=TD]", "#sentence", "[data-card='3C']"))
    expect(table[".hand-row:first-child [data-card]"].first).to_have_attribute("data-card", "TD")
    assert table.turn == turn


def test_a_second_tap_puts_the_card_back_or_with_a_setting_discards_it(visit):
    table = visit(positions.NO_MELDS, has_touch=True)
    for card, lifted in (("KH", 1), ("QD", 1), ("QD", 0), ("QD", 1)):
        table.lift(card)
        expect(table["#hand :checked"]).to_have_count(lifted)
    table["html"].evaluate("html => html.classList.add('tap-discards')")
    table.play(lambda: table.lift("QD"))
    assert "discard QD" in Hand.objects.get().moves


def test_the_cards_that_may_knock_are_marked_and_a_hint_to_knock_rings_knock(visit):
    table = visit(positions.MAY_KNOCK)
    marked = """all => all.filter(lift => getComputedStyle(lift, '::after').content != 'none')
      .map(lift => lift.parentNode.dataset.card)"""
    assert table["#hand .lift"].evaluate_all(marked) == ["TD", "KS"]
    table.press("#ask-hint")
    expect(table["#table"]).to_have_attribute("data-hint", "knock")
    expect(table["#knock"]).to_have_css("outline-color", "rgb(127, 212, 255)")
    expect(table["#discard .pile-place"]).to_have_css("outline-style", "none")

"""The order of the cards in the player's hand, which is stable and which the player can change."""

from random import Random

import pytest

from game.engine.cards import DECK, Cards
from game.models import Game, Hand
from game.web.common.hands import MAX_CARDS_PER_ROW
from game.web.common.preferences import Preference
from game.web.table.layout import CardOrder, lay_out
from tests import positions
from tests.helpers import meld_heavy_hand
from tests.visitor import Visitor
from tests.web.table.test_table import melds

# A custom order, with a slash between the two rows. The cards of the run of clubs are adjacent, as
# are the 8s, but those of the run of hearts are not.
OWN = "KH 5C 3C 4C TD / JH QH 8S 8D 8H"


def lying(page):
    rows = page.all("#hand .hand-row")
    return " / ".join(" ".join(c["data-card"] for c in row.select("[data-card]")) for row in rows)


def arranged(setup=positions.DRAW, order=OWN):
    visitor = Visitor(setup)
    visitor.post("/order", turn=visitor.page.turn, order=order)
    return visitor


def changed_rows(before, after):
    return set(before.top) & set(after.bottom) | set(before.bottom) & set(after.top)


@pytest.mark.parametrize("settings", [[], [Preference.BY_SUIT], [Preference.OWN_ORDER]])
def test_a_card_changes_rows_only_for_a_meld_or_when_a_discard_leaves_a_row_full(settings):
    rng, checked = Random(13), 0
    for _ in range(60):
        held = meld_heavy_hand(rng, 10) if rng.random() < 0.5 else Cards.of(rng.sample(DECK, 10))
        layout = lay_out(held, "", settings)
        for _ in range(10):
            is_draw, before = len(held) == 10, layout
            card = rng.choice([each for each in DECK if (each in held) != is_draw])
            held = Cards.of([*held, card]) if is_draw else held - card
            layout = lay_out(held, str(before.order), settings)
            outlined = [{g.meld for row in each.rows for g in row} for each in (before, layout)]
            if outlined[0] - {None} != outlined[1] - {None}:
                continue
            rows = [set(row) - {card} for row in (before.order.top, before.order.bottom)]
            if is_draw or max(map(len, rows)) < MAX_CARDS_PER_ROW:
                assert not changed_rows(before.order, layout.order), (before.order, card)
                checked += 1
    assert checked > 300


def test_the_rows_that_a_page_showed_are_the_ones_that_the_next_page_starts_from():
    visitor = Visitor(positions.NO_MELDS)
    assert lying(visitor.page) == "2C 3S 4D 6H 8S 9H / TC TS JC QD KH"
    assert lying(visitor.move("discard", "KH")) == "2C 3S 4D 6H 8S 9H / TC TS JC QD"


def test_an_own_order_outlines_only_the_melds_that_lie_side_by_side():
    page = arranged().page
    assert (lying(page), melds(page, "#hand")) == (OWN, ["5C 3C 4C", "8S 8D 8H"])
    assert page.one("#deadwood")["data-points"] == "10"


def test_a_new_card_goes_at_the_end_and_scoring_uses_the_cheapest_arrangement():
    visitor = arranged()
    assert lying(visitor.move("take")) == f"{OWN} 9C"
    visitor = arranged(positions.MAY_KNOCK, f"KS {OWN}")
    assert visitor.move("knock", "KS").text("#sentence").startswith("You knocked with 10")


def test_it_is_not_a_move_and_another_device_sees_it():
    visitor, other = Visitor(positions.DRAW), Visitor()
    turn = visitor.page.turn
    visitor.post("/order", turn=turn, order=OWN)
    other.client.cookies["sessionid"] = positions.session_of(Game.objects.get().player)
    assert (lying(other.get("/")), other.page.turn) == (OWN, turn)
    assert (Hand.objects.get().moves, "Practice" in other.page.text("#score")) == (
        positions.DRAW.moves,
        False,
    )


def test_sort_is_offered_only_for_an_own_order_and_gives_the_hand_back():
    visitor = arranged()
    assert visitor.page.text("#sort") == "Sort"
    page = visitor.post("/order", turn=visitor.page.turn, sort="on")
    assert (len(melds(page, "#hand")), page.one("#sort")) == (3, None)


def test_the_next_hand_is_the_table_s_again():
    visitor = arranged(positions.MAY_KNOCK.plus("", target=500), f"KS {OWN}")
    visitor.move("knock", "KS")
    assert visitor.move("next").one("#sort") is None


def test_a_move_that_overtakes_the_saving_keeps_the_order():
    visitor = Visitor(positions.DRAW)
    turn = visitor.page.turn
    visitor.post("/move", turn=turn, action="take", order=OWN)
    assert lying(visitor.post("/order", turn=turn, order=OWN)) == f"{OWN} 9C"


@pytest.mark.parametrize("order", ["", "KH", f"{OWN} AS", OWN.replace("KH", "<b>"), "/" * 5000])
def test_an_order_of_other_cards_is_refused(order):
    assert "none was moved" in arranged(order=order).page.notice
    assert not CardOrder.parse(Hand.objects.get().own_order).is_own


@pytest.mark.parametrize("htmx", [True, False])
@pytest.mark.parametrize(("shift", "place"), [("first", 0), ("left", 8), ("right", 9), ("?", 9)])
def test_plain_buttons_move_a_card_and_say_where_it_is(shift, place, htmx):
    visitor = Visitor(positions.DRAW, htmx)
    page = visitor.post("/order", card="TD", shift=shift)
    assert page.text("#placed") == f"10 of diamonds: place {place + 1}."
    assert page.one("main [checked], article [checked]")["value"] == "TD"
    assert visitor.get("/").cards("#hand").index("TD") == place


def test_a_setting_starts_every_hand_in_the_player_s_order():
    visitor = Visitor(positions.DRAW)
    visitor.client.cookies["settings"] = "own-order"
    dealt = visitor.get("/").cards("#hand")
    assert visitor.move("take").cards("#hand") == [*dealt, "9C"]
    assert visitor.page.one("#sort")


def test_a_setting_hides_the_outlines_and_the_deadwood_even_from_a_screen_reader():
    visitor = Visitor(positions.MAY_KNOCK)
    visitor.post("/settings", on="no-outlines")
    page = visitor.get("/")
    assert (page.all("[data-meld]"), page.text(".deadwood-count")) == ([], "Knock at 10 or less")
    assert page.one("[value='3C']")["aria-label"] == "3 of clubs"
    assert visitor.move("knock", "KS").text("#sentence").startswith("You knocked with 10")


def test_the_table_sends_the_order_that_it_shows_so_a_move_need_not_work_it_out(monkeypatch):
    visitor = Visitor(positions.DRAW)
    order = visitor.page.one("#table [name=order]")["value"]
    rows = [
        [card["data-card"] for card in row.select("[data-card]")]
        for row in visitor.page.all(".hand-row")
    ]
    assert order == f"sorted {' '.join(rows[0])} / {' '.join(rows[1])}"
    monkeypatch.delattr("game.web.table.render.lay_out")
    visitor.post("/move", turn=visitor.page.turn, action="draw", order=order)
    assert Hand.objects.get().own_order == order

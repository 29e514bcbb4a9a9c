import pytest

from game.web.common.preferences import Preference
from tests import positions
from tests.visitor import Visitor

TOOK_THE_KING = positions.MAY_KNOCK.plus("discard KS, take, discard KD")


def test_the_form_offers_every_preference():
    values = {choice["value"] for choice in Visitor().get("/settings").all("fieldset input")}
    assert values == {"", *Preference}


@pytest.mark.parametrize("htmx", [True, False])
def test_settings_are_remembered_and_can_be_undone_with_no_database(
    htmx, django_assert_num_queries
):
    visitor = Visitor(htmx=htmx)
    with django_assert_num_queries(0):
        visitor.post("/settings", on=["large-print", '"><script>'], motion="motion-slow")
        assert visitor.get("/").one("html")["class"] == ["large-print", "motion-slow"]
        assert visitor.response.cookies["settings"]["max-age"] == 400 * 24 * 3600
        visitor.post("/settings")
        assert visitor.get("/").one("html")["class"] == []


def test_loose_cards_sort_by_rank_or_by_suit():
    visitor = Visitor(positions.NO_MELDS)
    assert " ".join(visitor.page.cards("#hand")) == "2C 3S 4D 6H 8S 9H TC TS JC QD KH"
    visitor.post("/settings", sort="by-suit")
    assert " ".join(visitor.get("/").cards("#hand")) == "2C TC JC 4D QD 6H 9H KH 3S 8S TS"


def test_the_memory_aids_are_off_until_asked_for():
    visitor = Visitor(TOOK_THE_KING)
    assert visitor.page.all("#look, #opponent [role=img]") == []

    visitor.post("/settings", on=["show-pile", "show-taken"])
    page = visitor.get("/")
    assert [card["aria-label"] for card in page.all("#opponent [role=img]")] == ["king of spades"]
    assert (len(page.all("#opponent .card")), page.cards("#opponent")) == (10, [])
    pile = visitor.get(page.one("#look")["href"]).all("main .card")
    assert [card["aria-label"] for card in pile] == ["king of diamonds", "2 of spades"]


@pytest.mark.parametrize(("before", "after"), [("", "own-order"), ("own-order", "")])
def test_starting_in_my_own_order_changes_the_next_hand_and_not_this_one(before, after):
    visitor = Visitor(positions.OFFER)
    visitor.client.cookies["settings"] = before
    showing = visitor.get("/").cards("#hand")
    visitor.post("/settings", on=after)
    assert visitor.get("/").cards("#hand") == showing

    same_deal = Visitor(positions.OFFER)
    same_deal.client.cookies["settings"] = after
    orders = {"": "3C 4C 5C 8D 8H 8S JH QH KH TD", "own-order": "3C 4C 5C 8D 8H 8S TD JH QH KH"}
    assert " ".join(showing) == orders[before]
    assert " ".join(same_deal.get("/").cards("#hand")) == orders[after]

"""The eleven-card deal, on every page that shows a hand."""

from game.models import Hand
from tests.visitor import Visitor


def hands_to_each_seat():
    """Play two hands, so that each side deals once.

    For each, yield the visitor, the page just after the deal, and the finished Hand.
    """
    visitor = Visitor()
    for _ in range(2):
        dealt = visitor.post("/new", eleven_card_deal="on", level="gentle")
        list(visitor.pages_until("game-over", "hand-over"))
        yield visitor, dealt, Hand.objects.latest("pk")


def test_the_non_dealer_begins_with_a_discard_and_no_page_speaks_of_an_upcard():
    for visitor, dealt, hand in hands_to_each_seat():
        held, you_dealt = dealt.cards("#hand"), hand.dealer == 0
        assert (dealt.phase, len(held)) == (("draw", 10) if you_dealt else ("discard", 11))
        assert len(dealt.cards("#discard")) == you_dealt
        proof = visitor.get("/deal")
        deck = proof.one("#proof")["data-text"].split()[1:]
        assert set(held) == set(deck[10:20] if you_dealt else deck[:10] + deck[20:21])
        assert ("computer's eleventh" if you_dealt else "your eleventh") in proof.text("main")
        link = visitor.get(f"/hands/{hand.pk}/send").one("code, [readonly]")
        sent = "/sent/" + (link.get("value") or link.text).strip().rpartition("/")[2]
        assert len(visitor.get(sent).all("#dealt .card")) == len(held)
        paths = (f"/hands/{hand.pk}", f"/hands/{hand.pk}/1", sent, f"{sent}/1", "/deal")
        for page in (dealt, *map(visitor.get, paths)):
            text = page.text("main, #table").replace("There is no upcard", "").lower()
            assert text
            assert "upcard" not in text
            assert "turned up" not in text

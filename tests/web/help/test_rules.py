from dataclasses import replace

from game.engine.rules import PRESETS, Rules
from tests import positions
from tests.visitor import Visitor


def test_the_rules_picture_each_way_to_score():
    totals = [
        figure.select(".sum-term b")[-1].text
        for figure in Visitor().get("/rules").all(".score-sum")
    ]
    assert totals == ["7", "26", "42"]


def test_the_rules_page_follows_the_game():
    visitor = Visitor(replace(positions.OFFER, rules=PRESETS["old"]))
    assert [
        each.select(".sum-term b")[-1].text for each in visitor.get("/rules").all(".score-sum")
    ] == [
        "7",
        "11",
        "37",
    ]
    assert "Undercut" not in [h.text for h in visitor.get("/rules", rules="straight").all("h2")]


def test_each_house_rule_is_told_in_its_own_section():
    rules = Rules(spades_double=True, fiftieth_card=True, next_dealer="loser", game_bonus=100)
    page = Visitor(replace(positions.OFFER, rules=rules)).get("/rules")
    told = [(each.find_previous("h2").text, each.text[11:33]) for each in page.all(".advice")]
    assert told == [
        ("The deal", "The loser of a hand de"),
        ("A dead hand", "With two cards left in"),
        ("Winning", "A spade as the first u"),
        ("Winning", "The winner of a game t"),
    ]
    assert "reach the target wins. Only then are the closing bonuses" in page.text("main")
    assert "you alternate" not in page.text("main")


def test_the_eleven_card_deal_replaces_the_offer_and_big_gin_says_what_it_earns():
    visitor = Visitor()
    visitor.post("/new", eleven_card_deal="on", big_gin="on", big_gin_bonus=50)
    text = visitor.get("/rules").text("main")
    assert ("the other player eleven" in text, "you alternate" in text) == (True, True)
    assert ("is offered" in text, "no discard, earns 50" in text) == (False, True)

import pytest

from tests import positions
from tests.helpers import cases
from tests.visitor import Visitor

KNOCKER, DEFENDER = positions.UNDERCUT.you, positions.UNDERCUT.computer


def scored(visitor=None, **fields):
    page = (visitor or Visitor()).get(
        "/score", **{"knocker": KNOCKER, "defender": DEFENDER} | fields
    )
    result = page.one("#result")
    if not result:
        return page.notice
    return result["data-outcome"], int(result["data-points"]), result["data-winner"]


def test_scored_showdowns():
    visitor = Visitor()
    for case in cases("showdowns")[::30]:
        winner = "defender" if case["points"] < 0 else "knocker"
        expected = case["outcome"], abs(case["points"]), winner
        assert scored(visitor, knocker=case["knocker"], defender=case["defender"]) == expected


def test_the_melds_and_the_layoffs_are_shown():
    page = Visitor().get(
        "/score", knocker="5h6h7h; 9♣ 9♦ 9♠\r\nJs Qs Ks five of clubs", defender=DEFENDER
    )
    assert len(page.all("#result .meld")) == 5
    assert [card["aria-label"] for card in page.all(".laid-off .card")] == [
        "3 of hearts",
        "4 of hearts",
    ]


def test_cards_can_be_tapped_in_and_mixed_with_typed_ones():
    first, *rest = KNOCKER.split()
    assert scored(knocker=first, knocker_taps=rest) == ("undercut", 26, "defender")
    assert "typed and tapped" in scored(knocker_taps=[first])


@pytest.mark.parametrize("box", ["knocker", "defender"])
def test_one_hand_gets_its_cheapest_arrangement(box):
    page = Visitor().get("/score", **{box: "7H 8H 9H 7C 7D 2S 3S KD QD AC KS"})
    assert page.text("#deadwood") == "Deadwood 50, or 40 after discarding the queen of diamonds"
    assert page.cards("[data-meld]") == ["7H", "8H", "9H"]


@pytest.mark.parametrize(
    ("knocker", "reason"),
    [
        (KNOCKER.replace("5C", "5H"), "The knocker's hand: The 5 of hearts is there twice."),
        (KNOCKER.replace("5C", "3H"), "The 3 of hearts is in both hands."),
        (KNOCKER.replace("5C", ""), "The knocker needs 10 cards, not 9."),
        (KNOCKER.replace("5C", "<b>joker"), "“<b” is not a card."),
        (KNOCKER.replace("5H", "KH"), "The knocker has 28 deadwood, and a knock needs 10 or less."),
        ("x" * 1001, "more than 1,000 characters"),
    ],
    ids=lambda text: text[-20:],
)
def test_what_cannot_be_scored_is_named_and_the_text_is_kept(knocker, reason):
    visitor = Visitor()
    assert reason in scored(visitor, knocker=knocker)
    assert [box.text for box in visitor.page.all("textarea")] == [f"\n{knocker}", f"\n{DEFENDER}"]


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({"rules": "old"}, ("undercut", 11, "defender")),
        ({"rules": "straight"}, "The knocker has 5 deadwood, and only gin ends this hand."),
        (
            {"rules": "oklahoma", "upcard": "4s"},
            "The knocker has 5 deadwood, and a knock needs 4 or less.",
        ),
        ({"upcard": "4s 5s"}, "The first upcard is one card, not 2."),
        (
            {"knocker": "", "defender": " "},
            "Both hands are empty. Type or tap in some cards first.",
        ),
    ],
)
def test_house_rules_and_empty_boxes(fields, expected):
    assert scored(**fields) == expected


def test_it_follows_the_rules_of_the_visitors_game_unless_told_otherwise():
    visitor = Visitor(positions.DOUBLED)
    assert scored(visitor, upcard="♠8") == ("undercut", 52, "defender")
    assert scored(visitor, upcard="♠8", rules="standard") == ("undercut", 26, "defender")


@pytest.mark.parametrize("case", cases("typed-hands"), ids=lambda case: case["knocker"][:20])
def test_hands_as_people_write_them(case):
    expected = case["outcome"], case["points"]
    assert scored(knocker=case["knocker"], defender=case["defender"])[:2] == expected


def test_of_two_cheapest_layouts_that_score_differently_the_players_choose():
    visitor = Visitor()
    page = visitor.get(
        "/score", knocker="4H 5H 6H 7H 7C 7D 7S AS 2H 3C", defender="8H 9H 2C 2D 2S QC QD QH AC AD"
    )
    offered = [(each["data-outcome"], each["data-points"]) for each in page.all(".layout")]
    assert offered == [("knock", "13"), ("undercut", "29")]
    chosen = visitor.look_at(visitor.client.get(page.all(".layout a")[1]["href"]))
    assert [each["data-points"] for each in chosen.all(".layout")] == ["29"]


def test_a_tapped_card_stays_in_sight_and_can_be_untapped():
    taps = {"knocker_taps": KNOCKER.split(), "defender_taps": DEFENDER.split()}
    page = Visitor().get("/score", **taps)
    for name, cards in taps.items():
        shown = {each["value"] for each in page.all(f"details[open] [name={name}][checked]")}
        assert shown == set(cards)
    assert [box.text for box in page.all("textarea")] == ["\n", "\n"]


def test_a_hand_settles_the_letters_of_the_upcard():
    page = Visitor().get("/fr/score", knocker=KNOCKER, defender=DEFENDER, upcard="7c")
    assert page.one("#result")["data-points"] == "26"


def switched_to_german(**fields):
    visitor = Visitor()
    visitor.get("/fr/score", **fields)
    return visitor.switch_to("de")


def test_switching_language_keeps_what_was_read_however_long():
    knocker = "5 à 7 de cœur, neuf de trèfle, 9K 9P, valet dame roi de pique" + " ·" * 400
    page = switched_to_german(knocker=knocker, knocker_taps="5C", defender=DEFENDER, rules="old")
    assert page.one("#result")["data-points"] == "11"


def test_switching_language_gives_what_was_not_read_a_second_chance():
    knocker = "Herz 5 bis 7, Kreuz 5, Neun Kreuz Karo Pik, Pik Bube Dame König" + " " * 900
    result = switched_to_german(knocker=knocker, defender=DEFENDER).one("#result")
    assert (result["data-outcome"], result["data-points"]) == ("undercut", "26")


def test_an_upcard_that_the_rules_ignore_is_mentioned():
    visitor = Visitor()
    assert scored(visitor, upcard="8s") == ("undercut", 26, "defender")
    assert visitor.page.text("#upcard-ignored").startswith("The first upcard makes no difference")


def test_every_house_rule_can_be_chosen_without_a_game():
    assert scored(rules="standard", spades_double="on", upcard="8s") == ("undercut", 52, "defender")
    big_gin = f"{positions.MAY_BIG_GIN.you} 6C"
    assert scored(knocker=big_gin, defender=positions.SCATTERED, big_gin="on")[:2] == ("gin", 95)

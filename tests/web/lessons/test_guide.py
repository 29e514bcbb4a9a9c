import pytest

from game.engine import deadwood, parse_cards
from game.engine.cards import ALL_CARDS, Cards
from game.engine.melds import completions, deadwood_after_taking
from game.opponent.principles.keys import Principle
from game.opponent.principles.worth import Gain, Worth, measured
from game.web.lessons import guide, worth
from game.web.lessons.tips import TIPS
from tests.visitor import Visitor

LOSS, UNCLEAR, GAIN = Gain(-12, 4), Gain(-3, 4), Gain(6, 4)


def test_each_principle_leads_with_cards_and_has_its_worth_and_its_lesson():
    page = Visitor().get("/strategy")
    for key in Principle:
        assert len(page.all(f"section#{key} h2 + figure .picks .card")) >= 10
        assert len(page.all(f"section#{key} figure ~ .worth dd")) == 2
        assert page.one(f"section#{key} a[href='/learn/{key}']")
    assert {tip["data-tip"] for tip in page.all("[data-tip]")} == set(measured()) - set(Principle)


def test_the_figures_and_the_opponent_are_the_benchmarks(monkeypatch):
    figures = dict.fromkeys(measured(), Worth("steady", 300, UNCLEAR, UNCLEAR))
    figures |= {
        "dont-feed": Worth("gentle", 300, GAIN, LOSS),
        "bait": Worth("sharp", 1, LOSS, GAIN),
    }
    monkeypatch.setattr(guide, "measured", lambda: figures)
    page = Visitor().get("/strategy")
    assert [
        each.text for each in page.all("#make-melds dd, #dont-feed dd, [data-tip=bait] dd")
    ] == [
        "No clear difference: at most 7 points every ten hands.",
        "No clear difference: at most 7 hands in 100.",
        "You gain about 6 points every ten hands, give or take 4.",
        "You win about 12 fewer hands in 100, give or take 4.",
        "You lose about 12 points every ten hands, give or take 4.",
        "You win about 6 more hands in 100, give or take 4.",
    ]
    assert page.one("#dont-feed .worth p").text == "What this is worth against Gentle"


@pytest.mark.parametrize(
    ("long_game", "one_hand", "verdict"),
    [
        (LOSS, LOSS, "This is bad advice."),
        (LOSS, UNCLEAR, "This is bad advice in a game to 100."),
        (GAIN, LOSS, "This is bad advice in a single hand."),
        (UNCLEAR, GAIN, "This is good advice."),
        (UNCLEAR, UNCLEAR, "It makes no clear difference."),
    ],
)
def test_a_tip_is_judged_only_beyond_the_margin_of_error(long_game, one_hand, verdict):
    assert worth.verdict(Worth("steady", 300, long_game, one_hand)) == verdict


def test_a_small_worth_is_not_rounded_up():
    words = worth.in_single_hands(Worth("steady", 300, GAIN, Gain(0.52, 0.2)))
    assert words == "You win about 0.5 more hands in 100, give or take 0.2."


def test_advice_that_changed_no_hand_is_not_said_to_be_worth_exactly_nothing():
    assert "at most 0.2 hands" in worth.in_single_hands(Worth("steady", 300, GAIN, Gain(0, 0)))


def test_what_is_said_of_each_tips_cards_is_true():
    cards = {key: Cards.of(tip.cards) for key, tip in TIPS.items()}
    assert completions(cards["hold-triangles"]) == parse_cards("7C 7D 6H 9H")
    assert completions(cards["bait"]) == parse_cards("JH")
    assert completions(cards["throw-highest"]) == parse_cards("QC QD")
    assert deadwood(cards["take-on-spec"]) == 7 + 8
    held = cards["always-knock"]
    assert 0 < deadwood(held) <= 10
    assert sum(not deadwood_after_taking(held, card) for card in ALL_CARDS - held) > 2

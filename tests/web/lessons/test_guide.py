import pytest

from game.opponent.principles.keys import Principle
from game.opponent.principles.worth import Measured, Share, Worth, measured
from game.web.lessons import guide, worth
from tests.visitor import Visitor

WORSE, UNCLEAR, BETTER = (Share(400, won, won - 0.04, won + 0.04) for won in (0.38, 0.47, 0.56))


def test_each_principle_has_a_section_with_a_picture_its_worth_and_its_lesson():
    page = Visitor().get("/strategy")
    for key in Principle:
        assert len(page.all(f"section#{key} figure .picks .card")) >= 10
        assert len(page.all(f"section#{key} .worth dd")) == 2
        assert page.one(f"section#{key} a[href='/learn/{key}']")
    assert {tip["data-tip"] for tip in page.all("[data-tip]")} == set(measured().following)


def test_the_figures_and_their_order_are_the_benchmarks(monkeypatch):
    without = dict.fromkeys(Principle, Worth(UNCLEAR, UNCLEAR)) | {
        "dont-feed": Worth(WORSE, BETTER)
    }
    figures = Measured(without, {"always-knock": Worth(WORSE, UNCLEAR)})
    monkeypatch.setattr(guide, "measured", lambda: figures)
    page = Visitor().get("/strategy")
    assert [each.text for each in page.all("#dont-feed dd, #make-melds dd, #tips dd")] == [
        *["No clear difference: at most 7 wins in 100"] * 2,
        "12 more wins in 100, give or take 4",
        "6 fewer wins in 100, give or take 4",
        "12 fewer wins in 100, give or take 4",
        "No clear difference: at most 7 wins in 100",
    ]
    assert page.one("#ranking a")["href"] == "#dont-feed"
    assert [bar["width"] for bar in page.all("#ranking rect")] == ["12.0"]


@pytest.mark.parametrize(
    ("to_100", "one_hand", "verdict"),
    [
        (WORSE, WORSE, "contradict this tip."),
        (WORSE, UNCLEAR, "contradict this tip in a game to 100, but not in a single hand."),
        (BETTER, WORSE, "contradict this tip in a single hand, but not in a game to 100."),
        (UNCLEAR, BETTER, "do not contradict this tip."),
    ],
)
def test_a_tip_is_contradicted_only_beyond_the_margin_of_error(to_100, one_hand, verdict):
    assert worth.verdict_on_a_tip(Worth(to_100, one_hand)) == f"The figures {verdict}"


def test_a_small_worth_is_not_rounded_up():
    wins = worth.wins_given_up(Share(20_000, 0.495, 0.493, 0.497))
    assert worth.in_words(wins) == "0.5 more wins in 100, give or take 0.2"

from itertools import islice
from random import Random
from statistics import fmean

import pytest

from game.coach.advice import advise_all
from game.coach.lessons import EXAMPLES
from game.engine import Rules, deadwood, parse_cards
from game.engine.cards import ALL_CARDS, Cards
from game.engine.melds import completions, deadwood_after_taking
from game.engine.moves import TAKE, Seat
from game.engine.public import Phase
from game.engine.state import deal
from game.lab.playing import shuffled_deck, states_of
from game.lab.refit import worths
from game.opponent import steady
from game.opponent.principles.gains import Gain, MeasuredGains, measured_gains
from game.opponent.principles.names import Principle
from game.web.lessons import principle
from game.web.lessons.principle import TIPS, describe_wins, verdict_on_tip
from tests.visitor import Visitor
from tests.web.advice.claims import falsehoods_in

LOSS, UNCLEAR, GAIN = Gain(-12, 4), Gain(-3, 4), Gain(6, 4)


@pytest.mark.parametrize("key", Principle)
def test_a_principle_has_one_page_with_cards_exercises_its_worth_and_puzzles(key):
    page = Visitor().get(f"/learn/{key}")
    assert len(page.all("figure .card-picker .card")) >= 10
    assert page.one("figcaption [data-principle]")["data-principle"] == key
    assert len(page.all("#ideas + .principle-worth dd")) == 2
    links = page.one("#exercises")["href"], page.one("#puzzles")["href"]
    assert links == (f"/learn/{key}/1", f"/puzzles/ten/{key}")
    tips = {name for name, tip in TIPS.items() if tip.principle is key}
    assert {tip["data-tip"] for tip in page.all("[data-tip]")} == tips
    assert set(TIPS) == set(measured_gains()) - set(Principle)
    example = principle._example(key)
    assert (str(example.better.move), falsehoods_in(example)) == (EXAMPLES[key].answer, [])


@pytest.mark.parametrize("address", ["/learn", "/strategy", "/puzzles"])
def test_there_is_one_list_with_each_principles_anchor_and_three_ways_to_practise(address):
    visitor = Visitor()
    page = visitor.look_at(visitor.client.get(address, follow=True))
    for key in Principle:
        assert page.one(f"#{key} a")["href"] == f"/learn/{key}"
    ways = [link["href"] for link in page.all("main a[href^='/puzzles']")]
    assert ways == ["/puzzles/ten/mixed", "/puzzles/mistakes", "/puzzles/read"]


def positions_in(hands, seed):
    rng = Random(seed)
    for number in range(hands):
        first = deal(shuffled_deck(rng), Seat(number % 2), Rules(target=100))
        for state in list(states_of(first, steady.choose_move, steady.choose_move))[:-1]:
            yield state.position(state.public.to_move)


def test_the_coach_takes_for_a_combination_at_the_first_upcard_and_seldom_after_it():
    assert "The first upcard is the exception" in Visitor().get("/learn/take-only-melds").html
    for phase, low, high in ((Phase.OFFER, 0.65, 1), (Phase.DRAW, 0, 0.3)):
        offers = [
            each
            for each in positions_in(60, 1)
            if each.public.phase is phase and worths.offers_only_a_combination(each)
        ]
        takes = [each.best == TAKE for each in advise_all(offers[:100])]
        assert (len(takes) > 30, low <= fmean(takes) <= high) == (True, True)


@pytest.mark.parametrize("key", TIPS)
def test_no_verdict_on_a_tip_goes_against_the_coach(key):
    level, *players = worths.TRIALS[key]
    following, ignoring = (worths.PLAYERS[each] for each in players)
    differing = (each for each in positions_in(200, 2) if following(each) != ignoring(each))
    share = fmean(
        each.cost(following(each.position)) < each.cost(ignoring(each.position))
        for each in advise_all(list(islice(differing, 40)), level)
    )
    low, high = {-1: (0, 0.45), 0: (0.15, 0.85), 1: (0.55, 1)}[
        measured_gains()[key].points_in_ten_hands.sign
    ]
    assert low <= share <= high


def test_the_figures_and_the_opponent_are_the_benchmarks(monkeypatch):
    figures = dict.fromkeys(measured_gains(), MeasuredGains("steady", 300, UNCLEAR, UNCLEAR))
    figures |= {
        "dont-feed": MeasuredGains("gentle", 300, GAIN, LOSS),
        "bait": MeasuredGains("sharp", 1, LOSS, GAIN),
    }
    monkeypatch.setattr(principle, "measured_gains", lambda: figures)
    keys = "make-melds", "dont-feed", "throw-safe-cards"
    first, page, last = (Visitor().get(f"/learn/{key}") for key in keys)
    assert [each.text for each in (*first.all("dd"), *page.all("dd"), *last.all("section dd"))] == [
        "No clear difference: at most 7 points every ten hands.",
        "No clear difference: at most 7 hands in 100.",
        "You gain about 6 points every ten hands, give or take 4.",
        "You win about 12 fewer hands in 100, give or take 4.",
        "You lose about 12 points every ten hands, give or take 4.",
        "You win about 6 more hands in 100, give or take 4.",
    ]
    assert page.one(".principle-worth p").text == "What this is worth against Gentle"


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
    assert verdict_on_tip(MeasuredGains("steady", 300, long_game, one_hand)) == verdict


def test_a_small_worth_is_not_rounded_up():
    words = describe_wins(MeasuredGains("steady", 300, GAIN, Gain(0.52, 0.2)))
    assert words == "You win about 0.5 more hands in 100, give or take 0.2."


def test_advice_that_changed_no_hand_is_not_said_to_be_worth_exactly_nothing():
    assert "at most 0.2 hands" in describe_wins(MeasuredGains("steady", 300, GAIN, Gain(0, 0)))


def test_what_is_said_of_each_tips_cards_is_true():
    cards = {key: Cards.of(tip.cards) for key, tip in TIPS.items()}
    assert completions(cards["hold-triangles"]) == parse_cards("7C 7D 6H 9H")
    assert completions(cards["bait"]) == parse_cards("JH")
    assert completions(cards["throw-highest"]) == parse_cards("QC QD")
    assert deadwood(cards["take-on-spec"]) == 7 + 8
    held = cards["always-knock"]
    assert 0 < deadwood(held) <= 10
    assert sum(not deadwood_after_taking(held, card) for card in ALL_CARDS - held) > 2

"""The page on which a hand is played."""

from dataclasses import replace
from math import ceil
from random import Random

import pytest

from game.engine.cards import Cards
from game.engine.melds import arrange
from game.engine.rules import STANDARD
from game.web.common.hands import MAX_CARDS_PER_ROW, groups_of
from game.web.table.layout import split_into_rows
from tests import positions
from tests.helpers import meld_heavy_hand
from tests.visitor import Visitor


def melds(page, side):
    return [
        " ".join(card["data-card"] for card in meld.select("[data-card]"))
        for meld in page.all(f"{side} [data-meld]")
    ]


def columns(group):
    return (
        ceil(len(group.cards) / 2)
        if group.meld and len(group.cards) > MAX_CARDS_PER_ROW
        else len(group.cards)
    )


def offered(page):
    return {button["value"] for button in page.all("#table button[value]")}


def test_the_welcome_makes_its_promises_and_has_one_main_button():
    page = Visitor().page
    assert "No download, ads or sign-up" in page.text(".welcome-hero")
    assert [button.text for button in page.all("main button:not(details *)")] == ["Play"]
    assert [choice["value"] for choice in page.all("[checked]")] == [
        "0",
        "steady",
        *["standard"] * 2,
    ]


def test_melds_are_grouped_and_the_deadwood_is_shown():
    page = Visitor(positions.OFFER).page
    assert melds(page, "#hand") == ["3C 4C 5C", "8D 8H 8S", "JH QH KH"]
    assert page.text("#deadwood") == "Deadwood 10"
    assert (page.cards("#discard"), page.cards("#opponent")) == (["2S"], [])
    assert page.one("#table")["data-knock-limit"] == "10"


@pytest.mark.parametrize(
    ("setup", "actions"),
    [
        (positions.OFFER, {"take", "pass"}),
        (positions.OFFER.plus("pass, pass"), {"draw"}),
        (positions.DRAW, {"take", "draw"}),
        (positions.NO_MELDS, {"discard"}),
        (positions.MAY_KNOCK, {"discard", "knock"}),
        (positions.KNOCKED, {"next"}),
    ],
)
def test_only_legal_moves_have_a_button(setup, actions):
    assert offered(Visitor(setup).page) == actions


def test_each_card_says_what_it_leaves_and_whether_it_may_knock():
    page = Visitor(positions.MAY_KNOCK).page
    assert {radio["value"] for radio in page.all("[data-declares]")} == {"TD", "KS"}
    place = page.one("[value='3C']")["data-place"]
    assert page.text(f"[data-for='{place}']") == "29 after this discard"


def test_the_new_card_is_marked_and_a_taken_one_cannot_be_lifted():
    assert Visitor(positions.MAY_KNOCK).page.one(".new-card input")["value"] == "KS"
    taken = Visitor(positions.OFFER).move("take").one(".new-card")
    assert (taken["data-card"], taken.input) == ("2S", None)


@pytest.mark.parametrize(
    ("moves", "sentence"),
    [
        ("draw, discard 7C", "drew from the stock and discarded the 7 of clubs. Take the 7"),
        ("take, discard KD", "took the king of spades and discarded the king of diamonds. Take"),
    ],
)
def test_one_sentence_says_what_the_computer_did_and_what_to_do(moves, sentence):
    page = Visitor(positions.MAY_KNOCK.plus(f"discard KS, {moves}")).page
    assert page.text("#sentence").startswith(f"The computer {sentence}")


def test_a_first_turn_is_spelled_out_and_later_ones_are_not():
    visitor = Visitor(positions.NO_MELDS)
    assert "Tap a card that you can spare" in visitor.page.text("#sentence")
    visitor.move("discard", "KH")
    assert (
        visitor.move("draw")
        .text("#sentence")
        .endswith(". Lift a card, then tap the pile to discard it.")
    )


def test_a_layoff_is_shown_on_its_meld_and_marked_in_its_own_hand():
    page = Visitor(positions.UNDERCUT).page
    run = page.one("#hand [aria-label='Run, 5 to 7 of hearts']")
    assert [rank.text for rank in run.select(".card b")] == list("34567")
    assert melds(page, "#hand") == ["9C 9D 9S", "5H 6H 7H", "JS QS KS"]
    assert [card["data-card"] for card in page.all("#opponent .laid-off")] == ["3H", "4H"]
    assert len(page.cards("#hand")) == len(page.cards("#opponent")) == 10


@pytest.mark.parametrize(
    ("setup", "result", "sum_shown"),
    [
        (positions.UNDERCUT, "undercut 26 computer", "5 yours - 4 computer's + 25 undercut = 26"),
        (positions.GIN, "gin 89 you", "64 computer's + 25 gin bonus = 89"),
        (positions.MANY_LAYOFFS, "knock 29 computer", "30 yours - 1 computer's = 29"),
    ],
)
def test_the_result_shows_the_sum_that_gives_the_score(setup, result, sum_shown):
    page = Visitor(setup).page
    data = page.one("#result")
    assert f"{data['data-outcome']} {data['data-points']} {data['data-winner']}" == result
    assert page.text(".score-sum").replace("\N{MINUS SIGN}", "-") == f"{sum_shown} points"


@pytest.mark.parametrize("htmx", [True, False])
@pytest.mark.parametrize("instead", ["discard", "knock"])
def test_giving_up_gin_is_asked_about_and_plays_nothing(instead, htmx):
    visitor = Visitor(
        replace(
            positions.MAY_GIN,
            you="2C 3C 4C 8D 8H 8S JH QH KH AD",
            then="2S TH",
            computer=positions.SCATTERED.replace("AC", "AS"),
        ),
        htmx,
    )
    before = visitor.page
    assert before.one(f"button[value={instead}]")["name"] == "ask"
    page = visitor.post("/move", turn=before.turn, ask=instead, card="3C")
    assert (page.turn, page.one("[checked]")["value"]) == (before.turn, "3C")
    assert page.one("#go-gin [name=card]")["value"] == "AD"
    assert page.one(".anyway")["value"] == instead


def test_going_back_to_the_question_of_an_earlier_turn_does_not_ask_it_again():
    visitor = Visitor(positions.MAY_GIN, htmx=False)
    visitor.post("/move", turn=visitor.page.turn, ask="discard", card="TD")
    [(question, _)] = visitor.response.redirect_chain
    assert visitor.get(question).text(".anyway") == "Discard anyway"
    visitor.move("discard", "TD")
    visitor.move("draw")
    page = visitor.get(question)
    assert (page.text("#gin"), page.one(".anyway")) == ("Gin", None)


@pytest.mark.parametrize("card", ["3C", "KH"])
def test_of_several_ways_to_go_gin_the_one_offered_discards_the_lifted_card(card):
    visitor = Visitor(replace(positions.MAY_BIG_GIN, rules=STANDARD))
    page = visitor.post("/move", turn=visitor.page.turn, ask="discard", card=card)
    assert page.one("#go-gin [name=card]")["value"] == card


def test_leaving_an_unfinished_game_is_asked_about():
    assert Visitor(positions.KNOCKED).get("/new").text("h1") == "Leave this game?"
    assert Visitor(positions.GIN).get("/new").text("h1") == "New game"


@pytest.mark.parametrize(
    "path",
    [
        "/rules",
        "/sheet",
        "/new",
        "/pile",
        "/keys",
        "/settings",
        "/feedback",
        "/menu",
        "/deal",
        "/undo",
        "/hint",
        "/score",
        "/record/skill",
        "/record",
        "/record/code",
        "/record/delete",
        "/recover",
        "/privacy",
    ],
)
def test_looking_at_another_page_leaves_the_turn_alone(path):
    visitor = Visitor(positions.MAY_KNOCK)
    turn = visitor.page.turn
    assert visitor.get(path).one("a[href='/feedback']")
    assert visitor.response.status_code == 200
    assert visitor.move("knock", "KS", turn=turn).phase == "game-over"
    newcomer = Visitor()
    assert newcomer.get(path).text("h1")
    assert newcomer.response.status_code == 200


def test_any_hand_fits_two_rows_of_a_phone_with_its_melds_whole():
    rng = Random(8)
    for _ in range(2000):
        hand = meld_heavy_hand(rng, rng.choice([10, 11]))
        rows = split_into_rows(groups_of(arrange(hand)))
        assert Cards.of(card for row in rows for group in row for card in group.cards) == hand
        assert all(0 < sum(map(columns, row)) <= MAX_CARDS_PER_ROW for row in rows)

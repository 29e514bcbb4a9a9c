"""The knock, the end of a game, and what is left in the browser's history."""

from dataclasses import replace

import pytest

from game.engine import Rules, deadwood, parse_cards
from game.models import Hand
from game.store.snapshot import COMPUTER
from tests import positions
from tests.visitor import Visitor


def test_the_pile_says_that_it_plays_on_only_when_a_knock_is_possible():
    assert Visitor(positions.MAY_KNOCK).page.text("#discard .label").startswith("Play on")
    assert Visitor(positions.NO_MELDS).page.text("#discard .label").startswith("Discard")


def test_knock_with_no_card_lifted_says_what_to_do():
    assert "First choose the card" in Visitor(positions.MAY_KNOCK).move("knock").notice


@pytest.mark.parametrize(
    ("setup", "sentence"),
    [
        (positions.GIN, "Gin!"),
        (positions.BIG_GIN, "Big gin!"),
        (positions.KNOCKED, "You knocked with 10."),
        (positions.UNDERCUT, "You knocked with 5, but the computer undercut you."),
        (positions.MANY_LAYOFFS, "The computer knocked with 1. It had just taken the ace of"),
    ],
)
def test_a_knock_is_told_by_its_deadwood(setup, sentence):
    assert Visitor(setup).page.text("#sentence").startswith(sentence)


def test_the_end_of_a_game_leads_with_the_score_and_has_the_sheet_and_play_again():
    visitor = Visitor(positions.MANY_LAYOFFS)
    page = visitor.page
    assert (page.phase, page.text("#result h1")) == ("game-over", "Computer wins the game")
    assert [number.text for number in page.all("#result #score b")] == ["40", "114"]
    assert page.text("#final-sheet tfoot") == "Total40114"
    assert len(page.cards("#hand")) == len(page.cards("#opponent")) == 10
    fields = {field["name"]: field["value"] for field in page.all("#table [type=hidden]")}
    assert "Game to 100" in visitor.post(page.one("#table")["action"], **fields).text("#score")
    assert Visitor(positions.KNOCKED).page.one(".table-final") is None


def dress(page):
    result = page.one("#result")
    return result["data-winner"], result["data-victor"], result.has_attr("data-celebrate")


@pytest.mark.parametrize(
    ("setup", "expected"),
    [
        (positions.KNOCKED, ("you", "you", False)),
        (replace(positions.KNOCKED, target=0), ("you", "you", False)),
        (replace(positions.KNOCKED, target=10), ("you", "you", True)),
        (positions.GIN, ("you", "you", True)),
        (positions.MANY_LAYOFFS, ("computer", "computer", False)),
        (positions.DEAD, ("", "", False)),
    ],
)
def test_only_the_players_gin_or_a_game_won_is_celebrated(setup, expected):
    assert dress(Visitor(setup).page) == expected


@pytest.mark.usefixtures("seeded_deals")
def test_hollywoods_last_screen_is_dressed_for_the_winner_of_the_match():
    visitor, unseen = Visitor(), {("you", "computer", False), ("computer", "you", True)}
    for _ in range(60):
        visitor.post("/new", hollywood="on", target=1, level="gentle", turn=visitor.page.turn)
        *_, end = visitor.pages_until("game-over")
        winner, victor, _ = dress(end)
        is_won = end.text("h1") == "You win the game"
        assert (victor == "you", bool(end.one(".result-laurel"))) == (is_won, is_won)
        assert bool(end.one(".result-ribbon")) == (winner == victor)
        if not (unseen := unseen - {dress(end)}):
            break
    assert not unseen


def test_gin_that_ends_a_lost_match_is_not_celebrated():
    visitor = Visitor(replace(positions.GIN, target=50, rules=Rules(hollywood=True)))
    Hand.objects.update(game_winner=COMPUTER)
    assert dress(visitor.get("/")) == ("you", "computer", False)


def test_a_hand_in_hollywood_shows_all_three_games():
    page = Visitor(replace(positions.KNOCKED, rules=Rules(hollywood=True))).page
    assert [game.text for game in page.all(".hollywood-games small")] == [
        "Game 1",
        "Game 2",
        "Game 3",
    ]


def test_the_table_shows_who_dealt():
    visitor = Visitor(positions.KNOCKED)
    sides = ("their-side", "your-side")
    assert [bool(visitor.page.one(f".{side} .dealer")) for side in sides] == [1, 0]
    assert visitor.move("next").text("#score .dealer") == "You dealt"


def test_the_cards_on_the_welcome_are_a_meld():
    cards = Visitor().page.all(".welcome-cards .card")
    fan = parse_cards(" ".join(card.b.text + card["class"][1] for card in cards))
    assert (len(fan), deadwood(fan)) == (5, 0)


def test_the_offline_page_holds_nothing_of_a_game():
    playing, stranger = Visitor(positions.DRAW).get("/offline"), Visitor().get("/offline")
    assert playing.html == stranger.html
    assert "Your game is safe" in playing.text("h1")

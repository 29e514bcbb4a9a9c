"""What the table says around the cards: the day's tally, the dial, and instructions that fade."""

from dataclasses import replace
from datetime import date

import pytest

from game.engine import Rules
from game.models import Game, Player
from tests import positions
from tests.visitor import Visitor

LOST = positions.UNDERCUT


def after(*setups):
    visitor = Visitor(setups[0])
    for setup in setups[1:]:
        setup.save(Player.objects.get())
    visitor.get("/")
    return visitor


def tally(page):
    today = page.one("#today")
    assert [number.text for number in today("b")] == [today["data-you"], today["data-computer"]]
    return int(today["data-you"]), int(today["data-computer"])


def test_games_of_one_hand_are_tallied_for_the_day_without_practice():
    visitor = after(positions.GIN, LOST, positions.GIN, positions.MAY_KNOCK)
    assert tally(visitor.page) == (2, 1)
    assert tally(visitor.move("knock", "KS")) == (3, 1)
    visitor.post("/undo", turn=visitor.page.turn)
    assert tally(visitor.move("knock", "KS")) == (2, 1)
    assert visitor.post("/new", target=100).one("#today") is None


def test_on_return_the_last_day_is_told_until_the_new_one_has_a_result():
    visitor = after(positions.GIN, positions.GIN, LOST)
    Game.objects.update(day=date(2020, 3, 4))
    page = visitor.get("/")
    assert (tally(page), page.text("[data-day]")) == ((2, 1), "4 Mar 2020")

    positions.MAY_KNOCK.save(Player.objects.get())
    page = visitor.get("/")
    assert (tally(page), page.text("#last-day")) == ((0, 0), "Last time 2\N{EN DASH}1")
    assert "4 Mar 2020, you won 2 and the computer 1" in visitor.get("/sheet").text(".panel")
    assert visitor.move("knock", "KS", turn=page.turn).one("#last-day") is None


def is_shown(page):
    return "spoken" not in page.one("#sentence").get("class", [])


@pytest.mark.parametrize(("number", "shown"), [(3, True), (4, False)])
def test_instructions_fade_in_the_fourth_hand_and_are_still_spoken(number, shown):
    page = Visitor(positions.as_nth_hand(positions.NO_MELDS, number)).page
    assert is_shown(page) is shown
    assert page.text("#sentence[data-spoken]").startswith("You drew the 10 of spades. Lift a card")


def test_the_hands_of_earlier_games_count_towards_the_fourth():
    visitor = Visitor(positions.KNOCKED)
    visitor.move("next")
    assert is_shown(visitor.post("/new"))
    assert not is_shown(visitor.post("/new"))


def test_an_instruction_comes_back_after_a_refusal_and_a_warning_never_fades():
    visitor = Visitor(positions.as_nth_hand(positions.NO_MELDS, 4))
    assert is_shown(visitor.move("discard"))
    assert not is_shown(visitor.move("discard", "KH"))
    for setup in (positions.MAY_GIN, positions.LAST_DRAW.plus("draw")):
        assert is_shown(Visitor(positions.as_nth_hand(setup, 4)).page)


def test_the_dial_says_how_near_a_knock_is():
    far = Visitor(replace(positions.NO_MELDS, moves="")).page
    assert (far.text("#deadwood b"), far.text(".to-go")) == ("72", "62 to go")
    assert far.one(".dial.full") is None
    assert Visitor(positions.MAY_KNOCK).page.one("#deadwood .full")


def test_with_eleven_cards_the_dial_shows_what_a_discard_would_leave():
    page = Visitor(positions.MAY_KNOCK).page
    assert page.text("#deadwood") == "Deadwood 10 after best discard"
    assert page.one("#deadwood")["data-points"] == "20"
    for radio in page.all("#hand input"):
        reading = f"[data-for='{radio['data-place']}']"
        assert f"leaves {page.text(f'{reading} b')}" in radio["aria-label"]
        assert bool(page.one(f"{reading} .full")) == radio.has_attr("data-declares")


def test_the_proof_is_offered_after_the_hand_and_is_in_the_menu_during_it():
    playing = Visitor(positions.DRAW)
    assert playing.page.one("#fingerprint[hidden][data-sha256]")
    assert playing.get("/menu").text("[data-opens=deal]") == "Was it the cards?"
    assert Visitor(positions.GIN).page.text("#fingerprint:not([hidden])") == "Was it the cards?"


def test_hollywood_says_which_game_the_score_is_of():
    visitor = Visitor(replace(positions.KNOCKED, rules=Rules(hollywood=True), target=50))
    assert visitor.page.text("#result .moral") == "The score moves on to game 2."
    assert visitor.move("next").text("#score .length") == "Game 2, to 50"

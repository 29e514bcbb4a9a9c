"""The text around the cards: the day's totals, the deadwood dial and beginners' instructions."""

from dataclasses import replace
from datetime import date
from hashlib import sha256

import pytest

from game.engine import Rules
from game.models import Hand, Player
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
    Hand.objects.update(ended_on=date(2020, 3, 4))
    page = visitor.get("/")
    assert (tally(page), page.text("[data-day]")) == ((2, 1), "4 Mar 2020")

    positions.MAY_KNOCK.save(Player.objects.get())
    page = visitor.get("/")
    assert (tally(page), page.text("#last-day")) == ((0, 0), "Last time 2\N{EN DASH}1")
    assert visitor.get("/sheet").text(".day h2") == "4 Mar 2020"
    assert "you won 2 and the computer 1" in visitor.page.text(".day p")
    assert visitor.move("knock", "KS", turn=page.turn).one("#last-day") is None


def rows(page):
    return [[cell.text for cell in row("td")] for row in page.all(".scores :is(tbody, tfoot) tr")]


def test_the_days_points_are_beside_its_wins_and_the_sheet_lists_each_hand_with_its_review():
    visitor = after(LOST, positions.GIN, positions.DEAD, LOST, positions.DRAW)
    assert (tally(visitor.page), visitor.page.text("#day-points")) == (
        (1, 2),
        "89\N{EN DASH}52 points",
    )
    sheet = visitor.get(visitor.page.one("#score")["href"])
    assert rows(sheet) == [["", "26"], ["89", ""], ["", ""], ["", "26"], ["89", "52"]]
    finished = Hand.objects.exclude(outcome="").order_by("pk")
    assert [(link["aria-label"], link["href"]) for link in sheet.all(".scores a")] == [
        (f"Review hand {number}", f"/hands/{hand.pk}") for number, hand in enumerate(finished, 1)
    ]
    assert "No hand has finished" not in sheet.html
    assert Visitor(positions.DRAW).page.one("#day-points") is None


def test_a_finished_hand_is_on_the_sheet_once_and_practice_is_apart_from_the_day():
    visitor = after(LOST, positions.GIN)
    turn = visitor.page.turn
    assert rows(visitor.get("/sheet")) == [["", "26"], ["89", ""], ["89", "26"]]
    visitor.post("/undo", turn=turn)
    visitor.move("knock", "TD")
    assert rows(visitor.get("/sheet")) == [["89", ""], ["89", "0"], ["", "26"], ["0", "26"]]


def test_a_practice_hand_names_the_game_that_waits_and_its_sheet_goes_back_to_it():
    visitor = after(positions.GIN, positions.DRAW)
    left = visitor.page.cards("#hand")
    visitor.post(f"/hands/{Hand.objects.earliest('pk').pk}/again")
    assert visitor.page.text("#game-waits") == visitor.move("pass").text("#game-waits") != ""
    page = visitor.post(visitor.get("/sheet").one("#waiting")["action"])
    assert (page.cards("#hand"), page.one("#game-waits")) == (left, None)


def test_a_practice_hand_names_no_game_that_has_been_finished():
    visitor = after(positions.GIN, positions.MAY_GIN)
    first, waiting = Hand.objects.order_by("pk")
    visitor.post(f"/hands/{first.pk}/again")
    replay = Hand.objects.latest("pk")
    visitor.post(f"/games/{waiting.game_id}/carry-on")
    visitor.move("knock", "TD")
    assert visitor.post(f"/games/{replay.game_id}/carry-on").one("#game-waits") is None
    assert visitor.get("/sheet").one("#waiting") is None


@pytest.mark.parametrize(
    ("setup", "moves", "waits"),
    [
        (positions.OFFER, [], False),
        (positions.OFFER, ["pass"], True),
        (positions.KNOCKED, [], True),
        (positions.KNOCKED, ["next"], True),
    ],
)
def test_a_game_is_said_to_wait_under_my_games_only_if_it_will(setup, moves, waits):
    visitor = Visitor(setup)
    address = f"/games/{Hand.objects.get().game_id}"
    for action in moves:
        visitor.move(action)
    assert ("will wait under My games" in visitor.get("/new").html) is waits
    visitor.post("/new")
    assert bool(visitor.get("/record").one(f"#games [href='{address}']")) is waits


def test_undo_warns_that_finished_hands_leave_the_bests_and_they_do():
    warning = "finished hands leave your bests"
    assert warning not in Visitor(positions.DRAW).get("/undo").html
    visitor = Visitor(positions.KNOCKED)
    turn = visitor.page.turn
    assert warning in visitor.get("/undo").html
    visitor.move("next", turn=turn)
    turn = visitor.move(**visitor.page.sensible_move()).turn
    assert warning in visitor.get("/undo").html
    assert visitor.get("/record").text("#bests [data-best=hand] dd") == "54"
    visitor.post("/undo", turn=turn)
    assert visitor.get("/record").one("#bests") is None


def is_shown(page):
    return "spoken" not in page.one("#sentence").get("class", [])


@pytest.mark.parametrize(("number", "shown"), [(3, True), (4, False)])
def test_instructions_fade_in_the_fourth_hand_and_what_happened_is_still_spoken(number, shown):
    page = Visitor(positions.as_nth_hand(positions.NO_MELDS, number)).page
    assert is_shown(page) is shown
    instruction = " Lift a card, then tap the pile to discard it." * shown
    assert page.text("#sentence[data-spoken]") == f"You drew the 10 of spades.{instruction}"


@pytest.mark.parametrize(
    ("setup", "instruction"),
    [
        (positions.OFFER, "Take the 2 of spades, or pass."),
        (positions.MAY_KNOCK, "You can knock: lift a marked card and tap Knock. Or play on."),
    ],
)
def test_a_faded_instruction_is_still_spoken_if_it_tells_of_a_button(setup, instruction):
    page = Visitor(positions.as_nth_hand(setup, 4)).page
    assert not is_shown(page)
    assert page.text("#sentence").endswith(instruction)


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
    assert far.one(".deadwood-dial.full") is None
    assert Visitor(positions.MAY_KNOCK).page.one("#deadwood .full")


def test_with_eleven_cards_the_dial_shows_what_a_discard_would_leave():
    page = Visitor(positions.MAY_KNOCK).page
    assert page.text("#deadwood") == "Deadwood 10 after best discard"
    assert page.one("#deadwood")["data-points"] == "20"
    for radio in page.all("#hand input"):
        reading = f"[data-for='{radio['data-place']}']"
        assert f"leaves {page.text(f'{reading} b')}" in radio["aria-label"]
        assert bool(page.one(f"{reading} .full")) == radio.has_attr("data-declares")


def latest_fingerprint():
    hand = Hand.objects.latest("pk")
    return sha256(f"{hand.salt} {hand.deck}".encode()).hexdigest()


def test_the_proof_is_in_the_menu_during_a_hand_and_in_the_review_after_it():
    playing = Visitor(positions.DRAW)
    assert playing.page.one("#fingerprint[hidden]")["data-sha256"] == latest_fingerprint()
    assert playing.get("/menu").text("[data-opens=deal]") == "Was it the cards?"
    finished = Visitor(positions.GIN)
    assert finished.page.one("#fingerprint[hidden]")["data-sha256"] == latest_fingerprint()
    review = finished.get(finished.page.one("#review")["href"])
    assert review.text(".links a[href$='/deal']") == "Was it the cards?"


def test_hollywood_says_which_game_the_score_is_of():
    visitor = Visitor(replace(positions.KNOCKED, rules=Rules(hollywood=True), target=50))
    assert visitor.page.text("#result .result-note") == "The score moves on to game 2."
    assert visitor.move("next").text("#score .length") == "Game 2, to 50"

"""Whole games, through the public routes."""

import re
from dataclasses import replace

import pytest

from game import services
from game.engine import deadwood, parse_cards
from game.engine.cards import DECK
from game.models import Hand, Player
from game.opponent.levels import LEVELS
from game.store.current_game import load_player, saved_game_of
from game.store.snapshot import COMPUTER, VISITOR
from tests import positions
from tests.visitor import Page, Visitor

real_shuffle, real_first_dealer = services.shuffled_deck, services.first_dealer


def dealers():
    return list(Hand.objects.order_by("pk").values_list("dealer", flat=True))


@pytest.mark.parametrize("htmx", [True, False])
def test_play_deals_one_hand_and_it_ends_the_game(htmx):
    visitor = Visitor(htmx=htmx)
    visitor.post("/new")
    *_, end = visitor.pages_until("game-over")
    result, score = end.one("#result"), end.one("#score")
    assert score[f"data-{result['data-winner']}"] == result["data-points"]
    assert len(end.cards("#hand")) == len(end.cards("#opponent")) == 10
    assert ("<html" in end.html) is not htmx
    assert bool(visitor.response.redirect_chain) is not htmx


def test_a_game_to_100_adds_up_hand_by_hand_and_the_deal_alternates():
    visitor = Visitor()
    visitor.post("/new", target=100)
    totals, turns = {"you": 0, "computer": 0}, []
    for page in visitor.pages_until("game-over"):
        turns.append(page.turn)
        hand = parse_cards(" ".join(page.cards("#hand")))
        assert page.one("#deadwood")["data-points"] == str(deadwood(hand))
        if result := page.one("#result"):
            totals[result["data-winner"]] += int(result["data-points"])
            assert (page.phase == "game-over") is (max(totals.values()) >= 100)
        assert {side: int(page.one("#score")[f"data-{side}"]) for side in totals} == totals

    assert len(set(turns)) == len(turns)
    assert len(dealers()) > 3
    assert dealers() == [(COMPUTER, VISITOR)[number % 2] for number in range(len(dealers()))]
    sheet = visitor.get("/sheet")
    assert len(sheet.all("tbody tr")) == len(dealers())
    assert [cell.text for cell in sheet.all("tfoot td")] == [str(n) for n in totals.values()]


def test_the_next_game_carries_on_the_turns_of_dealing():
    visitor = Visitor()
    for _ in range(3):
        visitor.post("/new")
    assert dealers() == [COMPUTER, VISITOR, COMPUTER]


def test_the_first_dealer_and_the_deck_are_left_to_chance():
    assert {real_first_dealer() for _ in range(100)} == {VISITOR, COMPUTER}
    first, second = real_shuffle(), real_shuffle()
    assert first != second
    assert sorted(first) == list(DECK)


def test_a_dead_hand_is_explained_and_dealt_again_by_the_same_dealer():
    visitor = Visitor(positions.LAST_DRAW)
    assert "last turn" in visitor.move("draw").text("#sentence")
    page = visitor.move("discard", "TD")
    result = page.one("#result")
    assert page.phase == "hand-over"
    assert (result["data-outcome"], result["data-points"], result["data-winner"]) == (
        "dead",
        "0",
        "",
    )
    assert "Only two cards were left" in page.text("#sentence")
    assert visitor.move("next").one("#stock")["data-count"] == "31"
    assert dealers() == [COMPUTER, COMPUTER]


def test_a_hand_dead_from_endless_takes_says_so():
    swaps = "take, discard TD, take, discard KD, take, discard 2S, "
    swaps += "take, discard TD, take, discard KD, take, discard 2S"
    moves = ", ".join([swaps] * 8 + ["take, discard TD, take, discard KD"])
    assert "50 times" in Visitor(positions.OFFER.plus(moves)).page.text("#sentence")


def test_play_goes_on_when_the_computer_throws_the_card_that_it_drew():
    tidy = "AC AD AH 2C 2D 2H 4S 5S 6H 6D"
    visitor = Visitor(replace(positions.MAY_KNOCK, computer=tidy, then="2S KS KC"))
    page = visitor.move("discard", "KS")
    assert (page.phase, page.cards("#discard")) == ("draw", ["KC"])


@pytest.mark.parametrize("target", ["1", "500", " 250 ", "\N{FULLWIDTH DIGIT FIVE}"])
def test_any_target_from_1_to_500(target):
    assert f"Game to {int(target)}" in Visitor().post("/new", target=target).text("#score")


@pytest.mark.parametrize("level", LEVELS)
def test_the_chosen_level_plays_and_is_remembered(level, monkeypatch):
    asked, player = [], LEVELS[level]
    monkeypatch.setitem(LEVELS, level, lambda each: asked.append(each) or player(each))
    visitor = Visitor()
    visitor.post("/new", level=level, target="other", points="1", rules="standard")
    *_, end = visitor.pages_until("game-over")
    assert {position.seat for position in asked} == {COMPUTER}
    assert end.one("[name=level]")["value"] == level
    assert [each["value"] for each in visitor.get("/new").all("[checked]")] == [
        "other",
        level,
        "standard",
        "standard",
    ]


def test_the_game_goes_on_when_a_level_fails(monkeypatch):
    monkeypatch.setitem(LEVELS, "steady", lambda position: 1 / 0)
    assert Visitor(positions.NO_MELDS).move("discard", "KH").phase == "draw"


def test_no_answer_names_a_hidden_card_before_the_hand_ends():
    visitor = Visitor()
    visitor.client.cookies["settings"] = "show-pile.show-taken"
    visitor.post("/new", target=15)
    checked = 0
    for page in visitor.pages_until("game-over"):
        saved = saved_game_of(load_player(Player.objects.get().pk))
        paths = ["/", "/pile", "/sheet", "/new", "/order"]
        # Once a hand ends, these pages show all 52 cards.
        if not Hand.objects.exclude(outcome="").exists():
            paths += ["/deal", "/record/download"]
        others = (visitor.client.get(path).getvalue().decode() for path in paths)
        text = Page(" ".join([page.html, *others])).without_drawings
        # A random token can hold "-7H-", which would read as a card.
        text = re.sub(r'name="once" value="[^"]*"', "", text)
        assert saved.hand.salt not in text
        for card in saved.state.stock if page.one("#result") else saved.snapshot.position.unseen:
            assert not re.search(rf"\b({card}|{card.name})\b", text)
            checked += 1
    assert checked > 300


@pytest.mark.parametrize("setup", [positions.DRAW, positions.NO_MELDS])
def test_a_hint_names_cards_that_would_help_but_the_same_ones_wherever_they_lie(setup):
    other = replace(setup, computer="AD 2H 6D 6C 7S 9S JD QS KC AH")
    first, second = (Visitor(each).get("/hint").one(".table-message") for each in (setup, other))
    assert first.select_one("#hint")
    assert first == second


def test_one_visitor_cannot_reach_the_game_of_another():
    owner, stranger = Visitor(positions.OFFER), Visitor()
    assert stranger.page.phase is None
    stranger.move("take", turn=owner.page.turn)
    stranger.post("/new")
    assert "moved on" in stranger.move("take", turn=owner.page.turn).notice
    assert (owner.page.turn, "offer") == (owner.get("/").turn, owner.page.phase)


def test_the_sheet_of_a_finished_practice_hand_does_not_speak_of_its_end_as_still_to_come():
    visitor = Visitor(positions.GIN)
    finished = Hand.objects.get().pk
    visitor.post("/new")
    visitor.post(f"/hands/{finished}/again")
    *_, end = visitor.pages_until("hand-over", "game-over")
    assert end.one("#result")
    assert visitor.get("/sheet").text("#waiting p").endswith("go back to it now, or later.")

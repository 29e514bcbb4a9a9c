from dataclasses import replace
from functools import partial

import pytest

from game.models import Game
from game.opponent import expert
from game.store.snapshot import VISITOR
from tests import positions
from tests.visitor import Visitor

LOW_CARDS = "2C 3C 4C 4D 5D AH 7H 7D 3S 2S"
FEEDING = positions.Setup(
    "2C 3C 4C 5D 5H 5S AD 2S 3H 8H",
    "8C 8D QS AC 2D 4H 6S 7C JS TD",
    then="7D 9H KC",
    moves="pass, pass, draw, discard 8H, take, discard QS, draw",
    target=100,
)


@pytest.mark.parametrize(
    ("setup", "move", "words"),
    [
        (
            positions.Setup(LOW_CARDS, then="KS"),
            "pass",
            "The king of spades would not go into a meld",
        ),
        (positions.Setup(positions.OFFER.you, then="TH"), "take", "That gives you gin."),
        (positions.OFFER.plus("pass, pass"), "draw", "You both passed"),
        (positions.MAY_GIN, "knock TD", "Discard the 10 of diamonds and go gin."),
        (positions.MAY_BIG_GIN, "knock", "Go big gin. That earns a bonus of 31"),
    ],
)
def test_a_hint_names_a_move_that_can_be_played_and_plays_none(setup, move, words):
    visitor = Visitor(setup)
    before, page = visitor.page.turn, visitor.get("/hint")
    assert (page.one("#hint")["data-move"], page.turn) == (move, before)
    assert words in page.text("#hint")
    assert not visitor.move(*move.split()).notice


def test_a_hinted_discard_is_marked_and_lifted():
    page = Visitor(positions.NO_MELDS).get("/hint")
    slot = page.one("#hand label:has([checked]):has(.better)")
    assert page.one("#hint")["data-move"] == f"discard {slot['data-card']}"


@pytest.mark.parametrize("setup", [None, positions.KNOCKED])
def test_with_no_move_to_make_there_is_no_hint(setup):
    assert not Visitor(setup).get("/hint").one("#hint")


def test_a_hint_names_its_principle_and_shows_the_card_that_the_computer_took():
    page = Visitor(FEEDING).get("/hint", card="9H")
    hint = page.one("#hint")
    assert (hint["data-move"], hint["data-principle"]) == ("discard KC", "dont-feed")
    assert page.one(".hint-links a[href='/learn/dont-feed']")
    assert page.one("#why-not")["href"] == "/hint/why?card=9H"
    assert page.one("#opponent .slot:has(.mark) .card")["aria-label"] == "8 of hearts"
    assert page.text("#opponent .mark") == "taken"
    assert page.text("#hand [data-card='9H'] .mark") == "keep"


def test_why_not_is_found_from_the_hint_and_answers_for_every_card_without_a_script():
    visitor = Visitor(FEEDING, htmx=False)
    table = visitor.get("/hint")
    links = visitor.get(table.one("#why-not")["href"]).all("#why-not-cards a")
    compared = [
        [
            each["data-move"].split()[1]
            for each in visitor.get(link["href"]).all(".two-moves [data-move]")
        ]
        for link in links
    ]
    assert sorted(compared) == [
        ["KC", card] for card in sorted(table.cards("#hand")) if card != "KC"
    ]
    page = visitor.get("/hint/why", card="5D")
    assert [cell.text.strip() for cell in page.all("[data-fact=deadwood] td")] == ["15", "35"]
    assert "you face the Steady level" in page.text(".panel")


@pytest.mark.parametrize("setup", [None, positions.KNOCKED, positions.OFFER.plus("pass, pass")])
def test_with_no_choice_to_make_nothing_is_compared(setup):
    assert not Visitor(setup).get("/hint/why", card="<b>").one(".two-moves")


def test_a_hint_survives_a_reload_and_the_guide_until_its_move_is_made():
    visitor = Visitor(FEEDING)
    assert not visitor.get("/").one("#hint")
    words = visitor.get("/hint").text("#hint")
    visitor.get("/learn/dont-feed")
    assert visitor.get("/").text("#hint") == words
    visitor.move("discard", "KC")
    assert not visitor.get("/").one("#hint")


def test_the_chance_of_an_undercut_is_given_where_a_knock_is_possible():
    late = replace(positions.OFFER, moves=", ".join(positions.DEAD.moves.split(", ")[:35]))
    moves = expert.appraise(late.state.position(VISITOR), "sharp")
    best_knock = next(each for move, each in moves.items() if move.action == "knock")
    visitor = Visitor(late)
    Game.objects.update(level="sharp")
    shown = visitor.get("/hint").one("#hint")["data-undercut"]
    assert int(shown) == round(100 * best_knock.undercut) > 1
    assert Visitor(positions.MAY_GIN).get("/hint").one("#hint")["data-undercut"] == "0"
    assert not Visitor(positions.NO_MELDS).get("/hint").one("#hint[data-undercut]")


def test_hints_and_reviews_are_for_the_level_faced_and_lessons_for_a_mixed_field(monkeypatch):
    asked = []

    def spy(real, given, level, *more):
        views = given if isinstance(given, list) else [given]
        asked.extend(level for each in views if each.seat is VISITOR)
        return real(given, level, *more)

    for name in ("appraise", "appraise_all"):
        monkeypatch.setattr(expert, name, partial(spy, getattr(expert, name)))
    playing, finished = Visitor(FEEDING), Visitor(positions.BLUNDERS)
    Game.objects.update(level="gentle")
    review = finished.page.one("#review")["href"]
    for visitor, address, query, level in (
        (playing, "/hint", {}, "gentle"),
        (playing, "/hint/why", {}, "gentle"),
        (finished, review, {}, "gentle"),
        (finished, f"{review}/4", {}, "gentle"),
        (playing, "/learn/make-melds/1", {"action": "take"}, None),
    ):
        asked.clear()
        visitor.get(address, **query)
        assert set(asked) == {level}, address
    assert "a mix of weak and strong opponents" in playing.page.text("#assumption")


@pytest.mark.parametrize("card", ["", "QS", "<b>", "9" * 500])
def test_why_not_needs_a_card_that_may_be_thrown(card):
    page = Visitor(FEEDING).get("/hint", card=card)
    assert page.notice == "To ask why not, first lift a card that you may discard."
    assert page.one("#hint")["data-move"] == "discard KC"

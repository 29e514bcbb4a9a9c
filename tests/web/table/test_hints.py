import pytest

from tests import positions
from tests.visitor import Visitor
from tests.web.stored import everything_stored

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
        (positions.MAY_BIG_GIN, "knock", "All eleven cards meld."),
    ],
)
def test_a_hint_names_a_move_that_can_be_played_and_changes_nothing(setup, move, words):
    visitor = Visitor(setup)
    before, page = everything_stored(), visitor.get("/hint")
    assert (page.one("#hint")["data-move"], everything_stored()) == (move, before)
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
    assert hint.a["href"] == "/strategy#dont-feed"
    assert page.one(".hint-cards .card")["aria-label"] == "8 of hearts"
    assert page.one("#opponent .slot:has(.mark) .card")["aria-label"] == "8 of hearts"
    assert page.one("#hand [data-card='9H'] .mark")


def test_why_not_answers_for_every_card_without_a_script_and_stores_nothing():
    visitor = Visitor(FEEDING, htmx=False)
    before, plain = everything_stored(), visitor.get("/hint")
    answers = {
        card: visitor.post("/move", turn=plain.turn, why="", card=card)
        for card in plain.cards("#hand")
    }
    assert everything_stored() == before
    assert answers.pop("KC").text("#hint") == plain.text("#hint")
    assert answers["5D"].one("#hint")["data-principle"] == "make-melds"
    assert all(page.one(f"[data-card='{card}'] .mark") for card, page in answers.items())


@pytest.mark.parametrize("card", ["", "QS", "<b>", "9" * 500])
def test_why_not_needs_a_card_that_may_be_thrown(card):
    page = Visitor(FEEDING).get("/hint", card=card)
    assert page.notice == "To ask why not, first lift a card that you may discard."
    assert page.one("#hint")["data-move"] == "discard KC"

"""The puzzles whose whole state is in the URL."""

import json

import pytest
from django.core import signing

from game.coach.advice import Advice
from game.coach.lessons import PRINCIPLE_LESSONS
from game.coach.move_puzzles import Theme
from game.engine import parse_cards
from game.engine.melds import arrange
from game.engine.notation.json_line import write_position
from game.opponent import expert
from game.store.snapshot import VISITOR
from tests import positions
from tests.visitor import Visitor
from tests.web.stored import everything_stored

POSITION = "ACTCJCQCAD4D7D4S5S6S-6Hpp7C"
MOVE = f"/puzzles/move/take-or-draw/{POSITION}"
ARRANGE = "/puzzles/arrange/easy/5H6H7H7C7D7S8H2C3DKS"


@pytest.mark.parametrize("theme", Theme)
def test_a_new_puzzle_is_found_at_an_address_that_anyone_can_open(client, theme):
    before, friend = everything_stored(), Visitor()
    address = client.get(f"/puzzles/move/{theme}").url
    page = friend.get(address)
    assert page.one("meta[name=robots]")["content"] == "noindex"
    first = page.one("[name=card]")
    tried = {"action": page.one("[name=action]")["value"], "card": first["value"] if first else ""}
    assert friend.get(address, **tried).one("#verdict")
    assert everything_stored() == before


def test_a_first_wrong_answer_does_not_give_the_right_one_away():
    visitor, exercise = Visitor(), PRINCIPLE_LESSONS["shed-high-cards"][0]
    address, right = f"/puzzles/move/which-discard/{exercise.short_form}", "king of hearts"
    page = visitor.get(address, action="discard", card="7H")
    assert ("That cost about" in page.text("#verdict"), right in page.text("main")) == (True, False)
    assert not page.one(".better, .mark, [data-move], #verdict .card, #next")
    again = {each["name"]: each["value"] for each in page.all("#question [type=hidden]")}
    refused = visitor.get(address, action="discard", **again)
    assert [each["name"] for each in refused.all("[name=again], [name=show]")] == ["show", "again"]
    assert right in visitor.get(address, action="discard", card="3C", **again).text("#verdict")
    shown = visitor.get(address, **{page.one(".exercise-answers .quiet")["name"]: 1})
    assert (shown.text("h2"), right in shown.text("#verdict")) == ("The answer", True)


def test_a_puzzle_shows_who_threw_what_in_order():
    page = Visitor().get("/puzzles/move/take-or-draw/3C4C4DKD3H8H9HKH3SKS-9Spp7SKHtJS7DQC2C")
    rows = {
        row.small.text: [card["aria-label"] for card in row.select(".card")]
        for row in page.all(".exercise-position .small-cards")
    }
    assert rows == {
        "Upcard": ["9 of spades"],
        "You took": ["king of hearts"],
        "Computer threw": ["king of hearts", "7 of diamonds", "2 of clubs"],
        "You threw": ["7 of spades", "jack of spades", "queen of clubs"],
    }
    assert [card["aria-label"] for card in page.all(".discard-history .picked-up .card")] == [
        "king of hearts"
    ]


def test_a_second_wrong_move_is_explained_and_a_right_one_leads_on():
    visitor = Visitor()
    page = visitor.get(MOVE, action="take", again=1)
    assert page.one("#verdict [data-principle=take-only-melds]")
    assert (bool(page.one("#question")), page.one("#next")) == (True, None)
    page = visitor.get(MOVE, action="draw")
    assert not page.one("#question")
    assert page.one("#next")["href"] == "/puzzles/move/take-or-draw"


def test_the_expert_is_not_asked_until_a_legal_move_is_tried(monkeypatch):
    monkeypatch.delattr(expert, "appraise")
    visitor = Visitor()
    for address in (MOVE, "/learn/dont-feed/2", "/puzzles/ten/mixed/1/1"):
        assert visitor.get(address).one("#question")
    refused = visitor.get(MOVE, action="knock", card="AC")
    assert refused.notice == "First take the top discard, or draw from the stock."
    assert visitor.get(MOVE, action="<b>").notice == "That is not a move, so nothing was played."


def test_the_address_of_a_mistake_that_a_player_kept_still_opens():
    position = positions.MAY_KNOCK.state.position(VISITOR)
    line = json.loads(write_position(position)) | {"level": "gentle"}
    signed = signing.Signer(salt="a mistake").sign_object(json.dumps(line), compress=True)
    friend = Visitor()
    page = friend.get(f"/puzzles/mistakes/{signed}", action="discard", card="8D")
    assert page.text("h2") == "There is a better move"
    action, card = str(Advice(position, "gentle").best).split()
    page = friend.get(f"/puzzles/mistakes/{signed}", action=action, card=card)
    assert "Gentle" in page.text("#assumption")
    assert friend.client.get(f"/puzzles/mistakes/{signed}x").status_code == 404


@pytest.mark.parametrize("grade", ["easy", "medium", "hard"])
def test_an_arrangement_is_shared_by_its_address_and_stores_nothing(grade, client):
    address, visitor = client.get(f"/puzzles/arrange/{grade}").url, Visitor()
    cards = [box["value"] for box in visitor.get(address).all("[name=card]")]
    assert visitor.get(address, check=1, card=cards).notice.endswith("leaves less deadwood.")
    loose = arrange(parse_cards(" ".join(cards))).loose
    assert visitor.get(address, check=1, card=list(map(str, loose))).text("h2") == "That is right"
    assert everything_stored() == [[], [], []]


def test_the_answer_is_shown_on_request_after_a_wrong_try():
    visitor = Visitor()
    assert not visitor.get(ARRANGE).one("[name=show]")
    assert visitor.get(ARRANGE, check=1).notice.startswith("Tap the cards first")
    assert visitor.page.one("[name=show]")
    page = visitor.get(ARRANGE, show=1)
    assert (page.text("h2"), page.one("#next")["href"]) == ("The answer", "/puzzles/arrange/easy")
    captions = [each.text for each in page.all(".exercise-position > p")]
    assert captions == ["The cheapest: 15 deadwood", "Taking the longest meld first: 34 deadwood"]


def test_solving_an_arrangement_leads_to_a_harder_one_and_giving_up_to_an_easier():
    visitor, address = Visitor(), ARRANGE.replace("easy", "medium")
    solved = visitor.get(address, check=1, card=["2C", "3D", "KS"])
    assert solved.one("#next")["href"] == "/puzzles/arrange/hard"
    assert visitor.get(address, show=1).one("#next")["href"] == "/puzzles/arrange/easy"


@pytest.mark.parametrize(
    "address",
    [
        "move/cheating",
        f"move/cheating/{POSITION}",
        f"move/which-discard/{POSITION}",
        "move/take-or-draw/ACACJCQCAD4D7D4S5S6S-6Hpp7C",
        f"move/take-or-draw/{POSITION}7C7C",
        f"move/take-or-draw/{POSITION}{'t2C' * 1000}",
        "arrange/cruel",
        "arrange/easy/5H6H",
        "arrange/easy/joker",
        "memory/1/8",
        "read/1/7",
        f"memory/{10**30}",
        "ten/cheating",
        "ten/mixed/1/0",
        "ten/mixed/1/11",
        "ten/mixed/1-2/1",
        f"ten/mixed/1-{10**30}-4/1",
    ],
    ids=lambda address: address[:40],
)
def test_an_address_that_is_no_puzzle_is_not_found(client, address):
    assert client.get(f"/puzzles/{address}").status_code == 404

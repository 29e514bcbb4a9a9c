"""Sharing a finished hand by a link, with which anyone can step through it or play the deal."""

import re
from dataclasses import replace

import pytest

from game.engine import Rules
from game.engine.notation.hand_code import write_code
from game.models import Game, Hand, Player
from game.web.sent import views
from tests import positions
from tests.benchmarks.hostile import longest_hand
from tests.helpers import cases
from tests.visitor import Visitor
from tests.web.pages import sent
from tests.web.stored import everything_stored

CODES = {case["about"]: case["code"] for case in cases("sent-hands")}


def sentences(link):
    visitor = Visitor()
    page = visitor.get(f"{link}/1")
    yield page.text("#sentence")
    while later := page.one("#later[href]"):
        page = visitor.get(later["href"])
        yield page.text("#sentence")


def test_two_players_get_one_link_for_one_hand_whatever_else_differs():
    link = sent(positions.GIN)
    other = Visitor(replace(positions.GIN, target=200, score=(31, 7), rules=Rules(game_bonus=50)))
    Game.objects.update(level="expert", day="2020-01-01")
    page = other.get(f"/es/hands/{Hand.objects.latest('pk').pk}/send")
    assert page.text("#link") == f"http://testserver{link}"
    assert link in page.one("[href^=mailto]")["href"]


def test_only_its_owner_gets_a_link_and_only_once_the_hand_is_over():
    visitor = Visitor(positions.MAY_GIN)
    path = f"/hands/{Hand.objects.get().pk}"
    assert visitor.client.get(f"{path}/send").status_code == 404
    visitor.move("knock", "TD")
    assert visitor.get(path).one(f"[href='{path}/send']")
    assert visitor.client.get(f"{path}/send").status_code == 200
    assert Visitor(positions.GIN).client.get(f"{path}/send").status_code == 404
    Hand.objects.update(deck="damaged")
    assert visitor.client.get(f"{path}/send").status_code == 404


def test_the_link_outlives_its_sender_stores_nothing_and_does_not_spoil_the_hand():
    link = sent(positions.UNDERCUT)
    Player.objects.all().delete()
    receiver, before = Visitor(), everything_stored()
    page = receiver.get(link)
    assert len(page.all("main .card")) == 11
    assert not re.search("undercut|scored", page.text("main"))
    for each in (page, receiver.get(f"{link}/5")):
        assert each.one("meta[name=robots]")["content"] == "noindex"
    assert everything_stored() == before
    assert "sessionid" not in receiver.client.cookies


def test_anyone_can_step_through_it():
    link = sent(positions.UNDERCUT)
    assert list(sentences(link)) == [
        "The sender passed.",
        "The computer passed. The coach finds no fault with that.",
        "The sender drew the king of clubs.",
        "The sender discarded the king of clubs and knocked with 5.",
        "The computer scored 26.",
    ]
    page = Visitor().get(f"{link}/5")
    assert set(page.cards("#hand")) == set(positions.UNDERCUT.you.split())
    assert set(page.cards("#opponent")) == set(positions.UNDERCUT.computer.split())
    assert page.text(".score-sum").startswith("5 sender's \N{MINUS SIGN} 4 computer's")
    assert Visitor().client.get(f"{link}/6").url == link


@pytest.mark.parametrize(
    ("about", "number", "sentence"),
    [
        ("gin", 4, "The sender discarded the 10 of diamonds and went gin."),
        ("big gin", 4, "The sender went big gin."),
        ("big gin", 5, "The sender scored 95."),
        ("a dead hand", 61, "Nobody knocked, so nobody scored."),
    ],
)
def test_each_ending_is_told(about, number, sentence):
    assert Visitor().get(f"/sent/{CODES[about]}/{number}").text("#sentence") == sentence


def test_each_side_keeps_its_place_when_the_computer_knocks():
    page = Visitor().get(f"{sent(positions.BLUNDERS)}/11")
    assert {"AC", "7S"} < set(page.cards("#opponent"))
    assert re.match(r"\d+ sender's", page.text(".score-sum"))


def test_a_newcomer_plays_the_same_cards_by_the_same_rules_as_practice():
    link = sent(replace(positions.GIN, rules=Rules(knock_limit=0), target=100))
    senders, receiver = Hand.objects.get(), Visitor()
    assert "only gin ends a hand" in receiver.get(link).text(".departures")
    page = receiver.post(f"{link}/play")
    assert set(page.cards("#hand")) == set(positions.GIN.you.split())
    hand = Hand.objects.latest("pk")
    assert (hand.deck, hand.dealer) == (senders.deck, senders.dealer)
    assert (hand.game.is_practice, hand.game.rules["knock_limit"]) == (True, 0)
    assert hand.game.player != senders.game.player


def test_a_newcomers_next_game_does_not_keep_the_senders_rules():
    link, receiver = sent(replace(positions.GIN, rules=Rules(gin_bonus=7))), Visitor()
    receiver.post(f"{link}/play")
    *_, end = receiver.pages_until("game-over")
    receiver.post("/new", **{each["name"]: each["value"] for each in end.all("#table input")})
    assert not Game.objects.latest("pk").is_practice
    assert Game.objects.latest("pk").rules["gin_bonus"] == 25


def test_the_receivers_game_waits_for_them_and_gives_the_level():
    link, receiver = sent(positions.GIN), Visitor(replace(positions.NO_MELDS, target=100))
    held, own = receiver.page.cards("#hand"), Game.objects.latest("pk")
    Game.objects.filter(pk=own.pk).update(level="gentle")
    assert "will wait for you" in receiver.get(link).text("main")
    receiver.post(f"{link}/play")
    receiver.post(f"{link}/play")
    assert Game.objects.latest("pk").level == "gentle"
    *_, end = receiver.pages_until("game-over")
    resume = end.one(f"[action='/games/{own.pk}/carry-on']")
    assert receiver.post(resume["action"]).cards("#hand") == held


@pytest.mark.parametrize(
    "code", [CODES["gin"][:-1], CODES["gin"].lower(), "<b>", "x" * 3000], ids=len
)
def test_a_broken_link_gets_a_plain_message(code):
    visitor, path = Visitor(), f"/sent/{code}"
    for ask, more in ((visitor.get, ""), (visitor.get, "/1"), (visitor.post, "/play")):
        assert "part of it is missing or has been changed" in ask(path + more).text("article")
        assert visitor.response.status_code == 404
    assert not Player.objects.exists()


@pytest.mark.parametrize("ending", [".", ")", ").", "!", "%C2%BB", "%20", "/play"])
def test_a_link_opens_with_a_sentence_s_punctuation_or_the_address_of_its_form(ending):
    link, visitor = sent(positions.GIN), Visitor()
    expected = visitor.get(link).text("main")
    page = visitor.look_at(visitor.client.get(link + ending, follow=True))
    assert (page.text("main"), page.one("main form")["action"]) == (expected, f"{link}/play")


def test_a_step_of_the_longest_deal_judges_only_its_own_move_and_agrees_with_the_full_list(
    monkeypatch,
):
    link, visitor = f"/sent/{write_code(longest_hand(0))}", Visitor()

    def marked(number):
        page = visitor.get(f"{link}/{number}")
        return [int(each["id"][5:]) for each in page.all(".move-list a:has(.their-mistake)")]

    with monkeypatch.context() as patch:
        patch.setattr(views, "MAX_REQUEST_EFFORT", 10**6)
        mistakes = marked(1)
    assert len(mistakes) > 5
    for number in range(mistakes[0] - 1, mistakes[0] + 6):
        assert marked(number) == [number] * (number in mistakes)
        assert ("calls that a mistake" in visitor.page.text("#verdict")) is (number in mistakes)

"""Sets of ten puzzles, which include positions from the player's own past mistakes."""

import json
from dataclasses import replace
from datetime import timedelta
from random import Random

import pytest
from django.utils import timezone

from game.coach import move_puzzles
from game.coach.advice import Advice
from game.engine.cards import DECK
from game.engine.moves import parse_move
from game.models import Hand, Player
from game.store.snapshot import VISITOR
from tests import positions
from tests.visitor import Visitor
from tests.web.record.test_record import with_games
from tests.web.record.test_recovery import joined_to, new_code
from tests.web.stored import everything_stored

# The visitor breaks a set, and the computer knocks.
BLUNDER = positions.Setup(
    positions.BLUNDERS.you,
    "AC AD AH 2C 2D 2H 4S 5S 3D KC",
    then="9S KS 6S",
    moves="pass, pass, draw, discard 8D, draw, knock KC",
    target=100,
)
BY_NAME = {card.name: card for card in DECK}
FACED = replace(BLUNDER, moves="pass, pass, draw").state.position(VISITOR)
RANKS = sorted(card.rank for card in FACED.held)


def a_day_passes():
    Hand.objects.update(last_seen=timezone.localdate() - timedelta(days=1))


def ten(visitor, topic="mixed"):
    """Start a new set of ten puzzles, and return their URLs."""
    first, _ = visitor.client.get(f"/puzzles/ten/{topic}", follow=True).redirect_chain[-1]
    return [first.replace("/1?", f"/{number}?") for number in range(1, 11)]


def held(page):
    return [BY_NAME[card["aria-label"]] for card in page.all(".card-picker .card")]


def own_among(visitor, addresses):
    return [each for each in addresses if sorted(c.rank for c in held(visitor.get(each))) == RANKS]


def coming_back(visitor, topic="mixed"):
    return own_among(visitor, ten(visitor, topic))


def is_due(visitor, topic="mixed"):
    """Return whether a new set of puzzles includes one of the visitor's own mistakes.

    The URL lists mistakes after a hyphen, and reading it is quicker than opening all ten puzzles.
    """
    return "-" in ten(visitor, topic)[0].split("/")[-2]


def answer(visitor, address, rightly):
    """Answer the puzzle made from BLUNDER, whose suits have been shuffled, and return the page.

    The right answer is the coach's best move, and the wrong one breaks up the set of 8s again.
    """
    cards = held(page := visitor.get(address))
    # The 3, the 10 and the jack show which suits replaced clubs, diamonds and hearts.
    suits = [next(card.suit for card in cards if card.rank == rank) for rank in (2, 9, 10)]
    suits += set(range(4)) - set(suits)
    move = Advice(FACED, "steady").best if rightly else parse_move("discard 8D")
    card = DECK[13 * suits[move.card.suit] + move.card.rank]
    return visitor.post(page.one("#question")["action"], action=move.action, card=str(card))


def having_blundered():
    visitor = Visitor(BLUNDER, htmx=False)
    a_day_passes()
    return visitor


def test_a_mistake_comes_back_though_later_hands_take_several_requests_to_judge():
    visitor = with_games(BLUNDER, positions.BLUNDERS, positions.BLUNDERS)
    a_day_passes()
    first = Hand.objects.earliest("pk")
    assert f"-{first.pk}-4" in ten(visitor)[0]


def test_ten_are_played_through_counted_and_not_stored():
    visitor = Visitor(htmx=False)
    page, missed, hands = visitor.get("/puzzles/ten/take-only-melds/7/1"), 0, set()
    for number in range(1, 11):
        assert page.text("main header small") == f"{number} of 10"
        hands.add(str(held(page)))
        page = visitor.post(page.one("#question")["action"], action="draw")
        if form := page.one("#question"):
            page, missed = visitor.post(form["action"], action="take"), missed + 1
        tally, onward = page.text("#tally"), page.one("#next")["href"]
        page = visitor.get(onward) if number < 10 else page
    assert (len(hands), onward) == (10, "/puzzles/ten/take-only-melds")
    assert (0 < missed < 10, tally) == (True, f"Right at the first try: {10 - missed} of 10.")
    assert everything_stored() == [[], [], []]


def right_and_wrong(visitor, address):
    """Return a take-or-draw puzzle's right and wrong answers, using a GET, which is not scored."""
    is_take = visitor.get(f"{address}&action=take").one("#next")
    return ("take", "draw") if is_take else ("draw", "take")


@pytest.fixture
def seeded_sets(monkeypatch):
    """Seed the choice of puzzles, so that each has a wrong answer.

    A rare puzzle has none once its suits are shuffled.
    """
    monkeypatch.setattr("secrets.randbelow", Random(1).randrange)


def test_back_does_not_erase_a_miss(seeded_sets):
    visitor = Visitor(htmx=False)
    *_, last = ten(visitor, "take-only-melds")
    right, wrong = right_and_wrong(visitor, last)
    visitor.post(last, action=wrong)
    assert "0 of 10" in visitor.post(last, action=right).text("#tally")
    *_, last = ten(visitor, "take-only-melds")
    assert "1 of 10" in visitor.post(last, action=right_and_wrong(visitor, last)[0]).text("#tally")


def test_puzzles_get_harder_as_they_are_solved_and_easier_as_they_are_missed(seeded_sets):
    visitor, ratings = Visitor(htmx=False), []
    address, *_ = ten(visitor, "take-only-melds")
    for is_solved in (True, True, True, False, False, False, True):
        right, wrong = right_and_wrong(visitor, address)
        if not is_solved:
            visitor.post(address, action=wrong)
        address = visitor.post(address, action=right).one("#next")["href"]
        ratings.append(int(address.partition("rating=")[2]))
    assert ratings == [3, 4, 5, 3, 1, 0, 1]
    assert ten(visitor)[0].endswith("rating=1")
    easy, hard = (held(visitor.get("/puzzles/ten/mixed/1/1", rating=each)) for each in (1, 9))
    for cards, grade in ((easy, 0), (hard, 4)):
        ranks = sorted(
            card.rank for card in move_puzzles.set_of_ten(None, 1, grade)[0].position.held
        )
        assert sorted(card.rank for card in cards) == ranks
    assert everything_stored() == [[], [], []]


def test_the_cookie_is_downloaded_and_deleted_and_a_damaged_one_starts_afresh():
    visitor = Visitor(htmx=False)
    for _ in range(5):
        visitor.post(ten(visitor, "take-only-melds")[0], action="draw")
    download = json.loads(visitor.client.get("/record/download").getvalue())
    assert len(download["puzzles"]["tens"]) == 3
    visitor.post("/record/delete")
    assert not visitor.client.cookies["puzzles"].value
    visitor.client.cookies["puzzles"] = "99.<b>.1rrr"
    assert ten(visitor)[0].endswith("rating=2")


def test_a_mistake_comes_back_on_later_days_until_it_is_solved():
    visitor = Visitor(BLUNDER, htmx=False)
    assert not is_due(visitor)
    a_day_passes()
    [address] = coming_back(visitor)
    assert not answer(visitor, address, rightly=False).one("#own")
    assert "come back on another day" in answer(visitor, address, rightly=True).text("#own")
    assert not is_due(visitor)

    a_day_passes()
    [address] = coming_back(visitor)
    assert "You have solved it" in answer(visitor, address, rightly=True).text("#own")
    a_day_passes()
    assert not is_due(visitor)


def test_it_is_unlabelled_in_other_suits_and_for_its_owner_alone():
    visitor = having_blundered()
    addresses = ten(visitor)
    [own] = own_among(visitor, addresses)
    page = visitor.get(own)
    assert not {str(card) for card in held(page)} & {"3C", "JH", "TD"}
    assert "own" not in page.text("main").split()
    assert "Steady" not in page.text("main")
    assert own_among(Visitor(positions.GIN), addresses) == []


def test_it_comes_back_under_its_own_principle_which_is_the_players_weakness():
    visitor = having_blundered()
    for each, name in ((visitor, "Make melds"), (Visitor(), "Ten mixed puzzles")):
        assert each.look_at(each.client.get("/puzzles/mistakes", follow=True)).text("h1") == name
    assert len(coming_back(visitor, "make-melds")) == 1
    assert not is_due(visitor, "dont-feed")


@pytest.mark.parametrize("change", [{"hinted": "4"}, {"moves": "damaged"}], ids=str)
def test_a_hinted_or_damaged_move_does_not_come_back(change):
    visitor = having_blundered()
    Hand.objects.update(**change)
    assert not is_due(visitor)


def test_a_hand_from_before_the_days_were_noted_goes_by_the_day_it_ended():
    visitor = Visitor(BLUNDER)
    Hand.objects.update(last_seen=None)
    assert not is_due(visitor)
    Hand.objects.update(ended_on=timezone.localdate() - timedelta(days=1))
    assert is_due(visitor)


def test_an_illegal_move_is_no_try():
    visitor = having_blundered()
    [address] = coming_back(visitor)
    assert "choose the card" in visitor.post(address, action="discard").notice
    assert is_due(visitor)


def test_what_is_solved_is_downloaded_joined_kept_by_a_shut_out_and_deleted():
    def solved(visitor):
        games = json.loads(visitor.client.get("/record/download").getvalue())["games"]
        return [hand["mistakes_solved"] for game in games for hand in game["hands"]]

    visitor, other = having_blundered(), Visitor(positions.GIN, htmx=False)
    [address] = coming_back(visitor)
    visitor.post("/recover", code=new_code(other))
    answer(other, address, rightly=True)
    assert solved(visitor) == [[4], []]
    assert solved(joined_to(new_code(other, alone="on"))) == [[4], []]
    assert "which of them you have solved" in other.get("/privacy").text("main")
    other.post("/record/delete")
    assert (Hand.objects.count(), Player.objects.count()) == (0, 0)
    assert len(held(other.get(address))) in (10, 11)

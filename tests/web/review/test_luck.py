"""The review of how lucky each side was in the deal and the draws."""

import re
from dataclasses import replace

import pytest

from game.coach.luck import luck_in
from game.engine.cards import parse_card
from game.models import Game, Hand, Player
from game.store import history
from game.web.review import luck
from tests import positions
from tests.store.records import rewrite
from tests.visitor import Visitor


def counts(page, part):
    rows = page.all(f"{part} [data-count]")
    return {row["data-count"]: [cell.text for cell in row.select("td")] for row in rows}


def with_hands(first, *more):
    visitor = Visitor(first)
    for setup in more:
        setup.save(Player.objects.get())
    return visitor


def test_a_hand_is_counted_against_what_was_really_in_the_stock():
    # Of the four cards that would help (2C, 6C, 8C and TH), the computer holds one.
    setup = replace(positions.GIN, computer=positions.SCATTERED.replace("7C", "6C"))
    page = Visitor(setup).get("/deal")
    assert counts(page, "#hand-luck") == {
        "deadwood": ["10", "63"],
        "draws": ["1", "0"],
        "helpful": ["1", "0"],
        "expected": ["0.1", "0.0"],
    }
    [(yours, _computers)] = luck.cached_luck(Player.objects.get(), Hand.objects.all())
    assert yours.draws[0].chance == 3 / 31
    assert "You were dealt the better cards. A fair shuffle" in page.text("#hand-luck")
    assert not page.one("#latest-luck")


def test_the_whole_stock_is_shown_with_the_helpful_draws_outlined():
    page = Visitor(positions.BLUNDERS).get("/deal")
    yours, theirs, rest = (
        [card["aria-label"] for card in row.select(".card")]
        for row in page.all("#whole-stock .spread")
    )
    stock = [parse_card(text).name for text in Hand.objects.get().deck.split()[21:]]
    assert (yours, theirs, rest) == (stock[0:4:2], stock[1:4:2], stock[4:])
    helpful = [card["aria-label"] for card in page.all("#whole-stock .meld .card")]
    assert helpful == ["6 of spades", "7 of spades"]
    assert page.one("details:not([open]) #proof")


def test_the_page_says_whether_the_luck_was_ordinary():
    assert "That is ordinary luck." in Visitor(positions.UNDERCUT).get("/deal").text("#hand-luck")
    # Both of the computer's draws helped it, and neither of the visitor's did.
    verdict = Visitor(positions.BLUNDERS).get("/deal").text("#hand-luck")
    assert "The draws went the computer's way." in verdict
    assert "about once in 40 times" in verdict
    assert "ordinary" not in verdict


def test_only_the_latest_hands_are_counted(monkeypatch):
    monkeypatch.setattr(luck, "MAX_RECENT_HANDS", 2)
    page = with_hands(positions.BLUNDERS, positions.GIN, positions.GIN).get("/deal")
    assert counts(page, "#latest-luck")["draws"] == ["2", "0"]
    assert "Your last 2 hands" in page.html


def test_practice_is_left_out_whether_it_is_a_replay_or_had_an_undo():
    visitor = with_hands(positions.GIN, positions.BLUNDERS, positions.GIN, positions.UNDERCUT)
    rewrite(Game.objects.filter(number=2), is_practice=True)
    rewrite(Game.objects.filter(number=4), is_practice=True, is_replay=True)
    page = visitor.get("/deal")
    latest = counts(page, "#latest-luck")
    assert (latest["deadwood"], latest["draws"]) == (["10.0", "64.0"], ["2", "0"])
    assert "Practice games are left out" in page.text("#latest-luck")
    assert "no test of the shuffle" in page.text("#hand-luck")


@pytest.mark.parametrize(
    "change",
    [
        lambda hand: {},
        lambda hand: {"draws": "x"},
        lambda hand: {"draws": hand.draws.replace("true", "false")},
        lambda hand: {"deck": "3C 4C"},
        lambda hand: {"deck": " ".join([*hand.deck.split()[1::-1], *hand.deck.split()[:1:-1]])},
        lambda hand: {"moves": "pass"},
        lambda hand: {"outcome": "won"},
    ],
)
def test_cached_luck_is_what_replaying_gives_whatever_is_damaged(change):
    with_hands(positions.GIN, positions.BLUNDERS, positions.UNDERCUT).get("/deal")
    player, hand = Player.objects.get(), Hand.objects.get(game__number=2)
    Hand.objects.filter(pk=hand.pk).update(**change(hand))
    revealed = map(history.reveal_unless_damaged, history.finished_hands(player))
    replayed = [luck_in(each.positions) for each in revealed if each]
    assert (
        luck.cached_luck(player, history.counted_hands(player).only(*luck.CACHE_FIELDS)) == replayed
    )


def test_a_hand_is_replayed_once_and_not_under_damaged_rules(django_assert_num_queries):
    with_hands(positions.GIN, positions.BLUNDERS).get("/deal")
    player = Player.objects.get()
    hands = history.counted_hands(player).only(*luck.CACHE_FIELDS)
    with django_assert_num_queries(1):
        assert len(luck.cached_luck(player, hands.all())) == 2
    Game.objects.filter(number=1).update(rules=7)
    assert len(luck.cached_luck(player, hands.all())) == 1


def test_the_page_says_when_hands_were_left_unfinished():
    visitor = with_hands(positions.GIN, positions.GIN, positions.OFFER)
    assert "Unfinished" not in visitor.get("/deal").text("#latest-luck")
    positions.OFFER.save(Player.objects.get())
    assert "Unfinished" in visitor.get("/deal").text("#latest-luck")


def test_nothing_on_the_page_depends_on_the_cards_of_an_unfinished_hand():
    def page_beside(unfinished):
        Player.objects.all().delete()
        visitor = with_hands(positions.GIN, unfinished, positions.BLUNDERS, unfinished)
        page = visitor.get("/deal")
        assert visitor.client.get(f"/hands/{Hand.objects.latest('pk').pk}/deal").status_code == 404
        return re.sub("[0-9a-f]{32}", "", page.text("article")), counts(page, "#latest-luck")

    assert page_beside(positions.DRAW) == page_beside(positions.NO_MELDS)

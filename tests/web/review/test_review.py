from dataclasses import replace

import pytest

from game.coach.advice import Advice
from game.engine.position import legal_moves
from game.models import Hand
from game.opponent import steady
from game.store.snapshot import VISITOR
from game.web.review import views
from tests import positions
from tests.visitor import Visitor


def review_of(setup):
    visitor = Visitor(setup)
    return visitor, visitor.page.one("#review")["href"]


def test_a_review_shows_each_mistake_with_its_cards_and_its_principle():
    visitor, review = review_of(positions.BLUNDERS)
    page = visitor.get(review)
    items = {each.a["href"]: each for each in page.all(".advice:not(.praise)")}
    assert 2 <= len(items) <= 3
    item = items[f"{review}/4"]
    assert item["data-principle"] == "make-melds"
    assert len(item.select(".example .card")) == 11
    tagged = {each.text: each.parent.span["aria-label"] for each in item.select(".example .tag")}
    step = visitor.get(f"{review}/4")
    best = step.one("#ranking .advised .card")["aria-label"]
    assert tagged == {"thrown": "8 of diamonds", "better": best}


def test_a_review_praises_what_a_sound_player_would_miss_unless_it_was_hinted(monkeypatch):
    best = Advice(replace(positions.MAY_KNOCK, target=0).state.position(VISITOR), "steady").best
    visitor, review = review_of(positions.MAY_KNOCK.plus(str(best), target=0))
    assert not visitor.get(review).one(".praise")
    monkeypatch.setattr(steady, "choose_move", lambda position: legal_moves(position)[0])
    Hand.objects.update(analysis=None)
    praise = visitor.get(review).one(".praise")
    assert praise.a["href"] == f"{review}/4"
    assert f"Discard the {best.card.name} and knock" in praise.text
    Hand.objects.update(hinted="4")
    assert not visitor.get(review).one(".praise")


def test_a_game_is_reviewed_across_its_hands(monkeypatch):
    visitor, first = review_of(positions.BLUNDERS)
    address = visitor.get(first).one("a[href$='/review']")["href"]
    visitor.get("/")
    visitor.move("next")
    assert len(visitor.get(address).all("#by-hand a")) == 1
    visitor.get("/")
    *_, end = visitor.pages_until("hand-over", "game-over")
    page, second = visitor.get(address), end.one("#review")["href"]
    assert [each["href"] for each in page.all("#by-hand a")] == [first, second]
    assert page.one(f".advice a[href='{first}/4']")
    assert page.one("#by-principle a[href='/learn/make-melds']")
    assert Visitor(positions.DRAW).client.get(address).status_code == 404

    monkeypatch.setattr(views, "_HANDS_PER_PAGE", 1)
    assert visitor.get(address).one("a[href='?page=2']")
    assert [each["href"] for each in visitor.get(address, page=2).all("#by-hand a")] == [second]


def test_a_hand_played_as_the_coach_would_has_no_mistakes():
    visitor = Visitor(positions.OFFER)
    while hint := visitor.get("/hint").one("#hint"):
        visitor.move(*hint["data-move"].split())
    assert visitor.get(visitor.page.one("#review")["href"]).all(".advice:not(.praise)") == []


@pytest.mark.parametrize("name", ["DEAD", "DOUBLED", "MANY_LAYOFFS", "BIG_GIN"])
def test_every_kind_of_ending_has_a_review(name):
    visitor, review = review_of(getattr(positions, name))
    steps = len(visitor.get(review).all(".move-list a"))
    assert visitor.get(f"{review}/{steps}").text("h1") == "The result"


@pytest.mark.parametrize("ending", ["", "/1", "/text", "/deal"])
def test_a_hand_is_shown_to_its_owner_alone_and_only_once_it_is_over(ending):
    owner, review = review_of(positions.KNOCKED)
    playing = Visitor(positions.DRAW)
    assert owner.client.get(review + ending).status_code == 200
    for visitor, address in [
        (Visitor(), review),
        (playing, review),
        (playing, f"/hands/{Hand.objects.latest('pk').pk}"),
        (owner, f"/hands/{'9' * 30}"),
    ]:
        assert visitor.client.get(address + ending).status_code == 404

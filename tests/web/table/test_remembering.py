"""Facts that are stored because row order cannot give them, such as which game to resume."""

import pytest

from game.models import Game, Hand, Player
from game.store import current_game
from tests import positions
from tests.visitor import Visitor
from tests.web.pages import sent


def add(setup):
    setup.save(Player.objects.get())
    return Hand.objects.latest("pk")


def replay(visitor, hand):
    visitor.post(f"/hands/{hand.pk}/again", seat="same")
    *_, end = visitor.pages_until("game-over")
    return end


def resumed(end):
    return end.one("#table")["action"] if end.text("#next").startswith("Resume") else None


def carry_on(game_id):
    return f"/games/{game_id}/carry-on"


@pytest.mark.parametrize("left_before", [True, False])
def test_resume_opens_the_game_that_was_left_even_if_it_is_practice(left_before):
    visitor = Visitor(positions.DRAW if left_before else positions.KNOCKED)
    hand = add(positions.KNOCKED) if left_before else Hand.objects.get()
    visitor.post("/undo", turn=visitor.get("/").turn)
    visitor.move("knock", "KS")
    assert resumed(replay(visitor, hand)) == carry_on(hand.game_id)


def test_resume_follows_carry_on_and_outlasts_a_second_replay():
    visitor = Visitor(positions.DRAW)
    older, finished = Game.objects.get(), add(positions.GIN)
    add(positions.MAY_KNOCK)
    visitor.post(carry_on(older.pk))
    assert [resumed(replay(visitor, finished)) for _ in range(2)] == [carry_on(older.pk)] * 2


def test_a_replay_that_is_carried_on_resumes_the_game_that_it_interrupted_then():
    visitor = Visitor(positions.KNOCKED)
    visitor.post(f"/hands/{Hand.objects.get().pk}/again")
    left_replay, later = Game.objects.latest("pk"), add(positions.DRAW)
    visitor.post(carry_on(left_replay.pk))
    *_, end = visitor.pages_until("game-over")
    assert resumed(end) == carry_on(later.game_id)


def test_a_replay_that_ends_dead_deals_the_same_deck_again():
    visitor = Visitor(positions.KNOCKED)
    first = Game.objects.get()
    dead = add(positions.DEAD)
    Game.objects.filter(pk=dead.game_id).update(is_replay=True, interrupted=first)
    visitor.get("/")
    visitor.move("next")
    assert Hand.objects.latest("pk").deck == dead.deck
    *_, end = visitor.pages_until("game-over")
    assert resumed(end) == carry_on(first.pk)


def test_after_a_replay_a_new_game_starts_from_the_last_one_chosen():
    visitor = Visitor(positions.DOUBLED)
    end = replay(visitor, Hand.objects.get())
    assert (end.text("#next"), end.one("[name=target]")["value"]) == ("Play again", "100")
    assert visitor.get("/new").one("[name=target][checked]")["value"] == "100"


def test_the_proof_is_of_the_hand_that_ended_last_and_names_it():
    visitor = Visitor(positions.MAY_GIN)
    older = Hand.objects.get()
    Game.objects.update(day="2026-01-01")
    add(positions.UNDERCUT)
    visitor.post(carry_on(older.game_id))
    visitor.move("knock", "TD")
    visitor.post("/new")
    page = visitor.get("/deal")
    assert page.one("#proof")["data-text"] == f"{older.salt} {older.deck}"
    assert "hand 1 of the game" in page.text("#which-hand")
    assert "You scored 89" in page.text("#which-hand")


def test_the_record_marks_the_game_on_the_table_and_leaves_out_untouched_deals():
    visitor = Visitor(positions.DRAW)
    begun = Game.objects.get()
    for _ in range(3):  # In one of these new games, the computer has already moved.
        visitor.post("/new")
    links = visitor.get("/record").all("#games a")
    assert [(link["href"], "On the table" in link.text) for link in links] == [
        (f"/games/{Game.objects.latest('pk').pk}", True),
        (f"/games/{begun.pk}", False),
    ]


def test_a_hint_is_recorded_though_the_table_is_reloaded_until_its_move_is_taken_back():
    visitor = Visitor(positions.DRAW)
    turn = visitor.page.turn
    visitor.get("/hint")
    assert visitor.get("/").turn == turn
    visitor.move("draw")
    assert Hand.objects.get().hinted == "7"
    visitor.get("/hint")
    assert Hand.objects.get().hinted == "7 8"
    visitor.post("/undo", turn=visitor.page.turn)
    assert Hand.objects.get().hinted == ""


def test_a_hint_that_a_move_overtakes_marks_no_other_move():
    visitor = Visitor(positions.DRAW)
    loaded = current_game.saved_game_of(Player.objects.get())
    visitor.move("draw")
    assert current_game.record_hint(loaded).snapshot.is_hinted
    assert Hand.objects.get().hinted == ""


def test_a_replay_that_ends_dead_offers_to_resume():
    visitor = Visitor(positions.DRAW)
    first, dead = Game.objects.get(), add(positions.DEAD)
    Game.objects.filter(pk=dead.game_id).update(is_replay=True, interrupted=first)
    assert carry_on(first.pk) in visitor.get("/").html


@pytest.mark.parametrize("before", [None, positions.GIN], ids=["no game", "a finished game"])
def test_sent_deals_that_were_left_for_another_are_resumed_in_turn(before):
    link, visitor, games = sent(positions.GIN), Visitor(before), []
    for _ in range(3):
        visitor.post(f"{link}/play")
        games.append(Game.objects.latest("pk").pk)
    for waiting in games[1], games[0]:
        *_, end = visitor.pages_until("game-over")
        assert resumed(end) == carry_on(waiting)
        visitor.post(carry_on(waiting))
    *_, end = visitor.pages_until("game-over")
    assert resumed(end) is None


def test_a_real_game_is_resumed_before_a_sent_deal_that_was_left():
    link, visitor = sent(positions.GIN), Visitor(positions.DRAW)
    real = Game.objects.latest("pk")
    for _ in range(2):
        visitor.post(f"{link}/play")
    *_, end = visitor.pages_until("game-over")
    assert resumed(end) == carry_on(real.pk)

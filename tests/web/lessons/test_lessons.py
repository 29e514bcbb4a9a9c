import json

import pytest

from game.coach.lessons import KEYS, LESSONS
from game.coach.meld_exercises import MeldExercise
from game.engine.melds import deadwood
from game.engine.moves import Seat
from game.models import Game, Player
from game.web.lessons.first_hand import STEPS, state_after
from tests import positions
from tests.visitor import Visitor
from tests.web.record.test_recovery import joined_to, new_code
from tests.web.stored import everything_stored


def finished(visitor):
    return [item["data-lesson"] for item in visitor.get("/learn").all("[data-finished]")]


def having_finished(*keys, setup=None):
    visitor = Visitor(setup, htmx=False)
    for key in keys:
        visitor.post(f"/learn/{key}/finish")
    return visitor


def answer_to(exercise):
    if isinstance(exercise, MeldExercise):
        return {"check": 1, "card": [str(card) for card in exercise.answer]}
    return dict(zip(("action", "card"), exercise.answer.split(), strict=False))


def praise_for(exercise):
    return "That is right" if isinstance(exercise, MeldExercise) else "That is the best move"


@pytest.mark.parametrize("htmx", [True, False])
def test_the_first_hand_offers_one_move_at_a_time_and_ends_in_a_knock(htmx):
    visitor = Visitor(positions.DRAW, htmx)
    before, page = everything_stored(), visitor.get("/learn/first-hand")
    sentences = []
    while not page.one("#result"):
        assert everything_stored() == before
        sentences.append(page.text("#sentence"))
        [button], marked = page.all("#table button"), page.one("#hand [data-card]:has(.mark)")
        move = {"action": button.get("value", ""), "card": marked["data-card"] if marked else ""}
        page = visitor.post(page.one("#table")["action"], **move)
        assert not page.notice
    assert [each.count(".") for each in sentences] == [1] * len(set(sentences))
    # At 130 words a minute and five seconds a step, this is three minutes at most.
    assert len(" ".join(sentences).split()) / 130 * 60 + 5 * len(sentences) < 180
    assert page.one("#result[data-outcome=knock][data-winner=you]")
    assert page.one("#table")["action"] == "/learn/first-hand/play"
    assert (finished(visitor), visitor.get("/").phase) == (["first-hand"], "draw")


def test_the_first_hand_is_the_one_that_its_sentences_describe():
    states = [state_after(step) for step in range(len(STEPS) + 1)]
    assert [str(states[step].public.pile[-1]) for step in (2, 4, 7)] == ["QH", "JC", "TD"]
    assert deadwood(states[5].held[Seat.SOUTH]) == 25
    result = states[-1].showdown().result
    assert (result.outcome, result.winner) == ("knock", Seat.SOUTH)
    assert not any(states[-1].showdown().settlement.layoffs)


def test_the_dial_shows_the_deadwood_that_the_first_hands_sentences_speak_of():
    adding_up, may_knock = (Visitor().get(f"/learn/first-hand/{step}") for step in (5, 8))
    assert f"yours add up to {adding_up.text('#deadwood b')}," in adding_up.text("#sentence")
    assert adding_up.all("[data-for]") == []
    assert "deadwood of 10 or less" in may_knock.text("#sentence")
    assert int(may_knock.text("#deadwood b")) <= 10


@pytest.mark.parametrize(
    ("setup", "button", "games"),
    [
        (None, "Play a real hand", ["gentle"]),
        (positions.GIN, "Play a real hand", ["steady", "gentle"]),
        (positions.OFFER, "Play a real hand", ["steady", "gentle"]),
        (positions.MAY_KNOCK, "Back to the table", ["steady"]),
    ],
)
def test_the_first_hand_ends_by_dealing_a_gentle_one_unless_a_game_is_begun(setup, button, games):
    visitor = Visitor(setup, htmx=False)
    assert visitor.get("/learn/first-hand/10").text("#next") == button
    page = visitor.post("/learn/first-hand/play")
    assert (visitor.response.redirect_chain, page.one("#result")) == ([("/", 302)], None)
    assert list(Game.objects.order_by("pk").values_list("level", flat=True)) == games
    assert page.text(".opponent-badge").lower() == games[-1]
    assert finished(visitor) == ["first-hand"]


def test_the_first_hand_shows_the_outline_that_it_speaks_of_whatever_the_settings():
    visitor = Visitor()
    visitor.client.cookies["settings"] = "no-outlines.own-order"
    assert visitor.get("/learn/first-hand/1").cards("#hand [data-meld]") == ["5H", "6H", "7H"]


@pytest.mark.parametrize("move", [{"action": "discard", "card": "QH"}, {"action": "discard"}, {}])
def test_another_move_in_the_first_hand_is_not_played(move):
    page = Visitor().post("/learn/first-hand/3", **move)
    assert page.notice == "Not quite, but no harm done."
    assert (len(page.cards("#hand")), page.one("#table")["action"]) == (11, "/learn/first-hand/3")


def test_every_lesson_can_be_played_through_and_stores_nothing_until_it_is_finished():
    visitor = Visitor()
    for key, exercises in LESSONS.items():
        address = f"/learn/{key}/1"
        for exercise in exercises:
            page = visitor.get(address, **answer_to(exercise))
            address = page.one("#next").get("href")
        assert page.one("main form[method=post]")["action"] == f"/learn/{key}/finish"
    assert not Player.objects.exists()
    assert "sessionid" not in visitor.client.cookies


@pytest.mark.parametrize("key", LESSONS)
def test_the_right_answer_to_the_last_exercise_finishes_the_lesson(key):
    visitor, (first, *_, last) = Visitor(htmx=False), LESSONS[key]
    form = visitor.get(f"/learn/{key}/{len(LESSONS[key])}").one("#question[method=post]")
    assert visitor.post(f"/learn/{key}/1", **answer_to(first)).text("h2") == praise_for(first)
    refused = visitor.post(form["action"], check=1, action="discard")
    assert (bool(refused.notice), refused.text("h2"), refused.one("#next")) == (True, "", None)
    assert not Player.objects.exists()
    assert visitor.post(form["action"], **answer_to(last)).text("h2") == praise_for(last)
    assert finished(visitor) == [key]


@pytest.mark.parametrize("key", ["melds", "take-only-melds"])
def test_with_cookies_blocked_the_last_exercise_gives_its_verdict_and_notes_nothing(key):
    visitor = Visitor(htmx=False)
    visitor.client.cookies.clear()
    page = visitor.post(f"/learn/{key}/{len(LESSONS[key])}", **answer_to(LESSONS[key][-1]))
    assert (visitor.response.status_code, bool(page.one("#next"))) == (200, True)
    assert page.text("h2") == praise_for(LESSONS[key][-1])
    assert not Player.objects.exists()


def test_a_wrong_move_is_shown_why_and_tried_again():
    page = Visitor().get("/learn/dont-feed/1", action="discard", card="QD")
    assert "Your opponent took the queen of clubs" in page.text("[data-principle=dont-feed]")
    assert (len(page.all("#question [name=card]")), page.one("#next")) == (11, None)


def test_a_kept_link_to_an_answer_at_the_first_exercise_still_has_its_verdict(client):
    kept = client.get("/learn/dont-feed?action=discard&card=QD")
    assert kept.url == "/learn/dont-feed/1?action=discard&card=QD"


def test_wrong_cards_are_shown_why_and_stay_lifted():
    page = Visitor().get("/learn/melds/2", check=1, card=["QS", "KS", "AS", "joker"])
    assert page.notice.startswith("An ace is low")
    assert {box["value"] for box in page.all("#question [checked]")} == {"QS", "KS", "AS"}
    assert not page.one("#next")


def test_the_list_suggests_the_lesson_after_the_one_just_finished():
    assert Visitor().get("/learn").one("#next")["href"] == "/learn/first-hand"
    visitor = having_finished("melds", "dont-feed")
    assert visitor.page.one("#next")["href"] == "/learn/throw-safe-cards"
    visitor.post("/learn/melds/finish")
    assert visitor.page.one("#next")["href"] == "/learn/lay-offs"
    assert finished(visitor) == ["melds", "dont-feed"]
    Player.objects.update(lessons=" ".join(KEYS))
    assert not visitor.get("/learn").one("#next")


def test_a_learner_who_has_never_dealt_a_game_still_gets_the_welcome():
    visitor = having_finished("melds")
    page = visitor.get("/")
    assert (bool(page.one("#play")), page.notice) == (True, "")
    for path in ("/record", "/hint", "/deal", "/sheet", "/undo", "/puzzles/mistakes"):
        assert visitor.client.get(path, follow=True).status_code == 200
    assert visitor.post("/new", turn=page.turn).phase == "offer"
    assert (finished(visitor), Player.objects.count()) == (["melds"], 1)


def test_finishing_a_lesson_leaves_a_table_in_another_tab_up_to_date():
    visitor = Visitor(positions.DRAW)
    turn = visitor.page.turn
    visitor.post("/learn/melds/finish")
    assert visitor.move("draw", turn=turn).phase == "discard"


def test_progress_travels_with_the_recovery_code_and_is_in_the_download():
    code = new_code(having_finished("melds"))
    assert finished(joined_to(code)) == ["melds"]
    player = having_finished("go-for-gin", setup=positions.DRAW)
    player.post("/recover", code=code)
    assert player.get("/").phase == "draw"
    download = json.loads(b"".join(player.client.get("/record/download").streaming_content))
    assert download["lessons"] == finished(player) == ["melds", "go-for-gin"]


def test_progress_goes_with_delete_everything():
    visitor = having_finished("melds")
    visitor.post("/record/delete")
    assert (finished(visitor), Player.objects.count()) == ([], 0)


@pytest.mark.parametrize("path", ["poker", "melds/0", "melds/5", "first-hand/11"])
def test_an_address_that_is_no_lesson_is_not_found(client, path):
    assert client.get(f"/learn/{path}").status_code == 404


def test_only_a_lesson_can_be_finished(client):
    assert client.post("/learn/poker/finish").status_code == 404
    assert client.get("/learn/melds/finish").url == "/learn/melds"
    assert not Player.objects.exists()

"""Every POST form on the site, for the tests that check all of them."""

from urllib.parse import urlencode

from game.coach.lessons import LESSONS
from game.models import Game, Hand
from game.web.lessons.first_hand import STEPS
from tests import positions
from tests.visitor import Visitor
from tests.web.pages import KNOCK, sent
from tests.web.record.test_recovery import new_code

FIRST_KNOCK = {"action": "knock", "card": str(STEPS[-1].move.card)}


def left_a_game():
    visitor = Visitor(positions.DRAW)
    left = Game.objects.latest("pk")
    visitor.post("/new")
    return visitor, f"/games/{left.pk}", {}


def end_of_a_lesson():
    answer = {"check": 1, "card": [str(card) for card in LESSONS["melds"][-1].answer]}
    return f"/learn/melds/{len(LESSONS['melds'])}?{urlencode(answer, doseq=True)}"


def last_exercise():
    exercises = LESSONS["take-only-melds"]
    return Visitor(), f"/learn/take-only-melds/{len(exercises)}", {"action": exercises[-1].answer}


def with_a_code(**fields):
    visitor = Visitor(positions.DRAW)
    new_code(visitor)
    return visitor, "/record/code", fields


def with_a_pad(path, **fields):
    visitor = Visitor()
    visitor.post("/score/pad", do="start", first="1", second="2", target=100)
    return visitor, path, fields


# Each function returns a visitor, the path of the page with the form, and the fields to fill in.
FORMS = {
    "first game": lambda: (Visitor(), "/", {}),
    "new game": lambda: (Visitor(positions.DRAW), "/new", {}),
    "move": lambda: (Visitor(positions.DRAW), "/", {"action": "draw"}),
    "order": lambda: (Visitor(positions.DRAW), "/order", {"card": "TD", "shift": "left"}),
    "undo": lambda: (Visitor(positions.DRAW), "/undo", {}),
    "again": lambda: (
        Visitor(positions.GIN),
        f"/hands/{Hand.objects.latest('pk').pk}",
        {"seat": "same"},
    ),
    "play on": lambda: (
        Visitor(positions.GIN),
        f"/hands/{Hand.objects.latest('pk').pk}/4",
        {"move": "discard TD"},
    ),
    "sent deal": lambda: (Visitor(positions.DRAW), sent(positions.GIN), {}),
    "sent deal as a first game": lambda: (Visitor(), sent(positions.GIN), {}),
    "carry on": left_a_game,
    "first code": lambda: (Visitor(positions.DRAW), "/record/code", {}),
    "another code": with_a_code,
    "shut out": lambda: with_a_code(alone="on"),
    "recover": lambda: (
        Visitor(positions.GIN),
        "/recover",
        {"code": new_code(Visitor(positions.DRAW))},
    ),
    "delete": lambda: (Visitor(positions.DRAW), "/record/delete", {}),
    "feedback": lambda: (Visitor(), "/feedback", {"message": "Hello"}),
    "pad": lambda: (Visitor(), "/score/pad", {"first": "1", "second": "2", "target": 9}),
    "line of the pad": lambda: with_a_pad("/score/pad", winner=0, outcome="knock", points=5),
    "scored hand": lambda: with_a_pad(f"/score?{urlencode(KNOCK)}", by=0),
    "pad from a hand": lambda: (
        Visitor(),
        f"/score/pad?{urlencode(KNOCK)}",
        {"first": "1", "second": "2", "target": 9, "by": 0},
    ),
    "names on the pad": lambda: with_a_pad("/score/pad?do=rename", first="3", second="4", target=9),
    "wipe the pad": lambda: with_a_pad("/score/pad?do=wipe"),
    "first hand": lambda: (Visitor(), "/learn/first-hand", {}),
    "first knock": lambda: (Visitor(), "/learn/first-hand/9", FIRST_KNOCK),
    "first real hand": lambda: (Visitor(), "/learn/first-hand/10", {}),
    "first lesson": lambda: (Visitor(), end_of_a_lesson(), {}),
    "another lesson": lambda: (Visitor(positions.DRAW), end_of_a_lesson(), {}),
    "last exercise": last_exercise,
    "one of ten": lambda: (Visitor(), "/puzzles/ten/take-only-melds/1/1", {"action": "draw"}),
    "settings": lambda: (Visitor(), "/settings", {"on": "sounds"}),
}


def filled_in(name):
    visitor, path, typed = FORMS[name]()
    form = visitor.get(path).one("main form[method=post]")
    hidden = {field["name"]: field["value"] for field in form.select("[type=hidden]")}
    assert hidden["once"]
    return visitor, form["action"], hidden | typed

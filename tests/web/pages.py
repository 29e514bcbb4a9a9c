"""Every page of the site, in each of its states, for the tests that check all of them."""

from dataclasses import replace

from django.test import Client, override_settings
from django.urls import URLResolver, get_resolver

from game.engine.rules import Rules
from game.models import Game, Hand
from game.web.help.views import VARIANT_PAGES
from gin_site.environment import Owner
from gin_site.feedback.models import Note
from tests import positions
from tests.visitor import Visitor

EVERY_RULE = Rules(
    knock_limit=9,
    gin_bonus=20,
    undercut_bonus=10,
    upcard_sets_limit=True,
    spades_double=True,
    big_gin=True,
    hand_bonus=20,
    game_bonus=100,
    shutout_doubles_points=True,
    hollywood=True,
    fiftieth_card=True,
    next_dealer="loser",
)
KNOCK = {"knocker": positions.UNDERCUT.you, "defender": positions.UNDERCUT.computer}


def routes(resolver=None):
    for each in (resolver or get_resolver()).url_patterns:
        yield from routes(each) if isinstance(each, URLResolver) else [each]


def post_routes():
    """Return the names of the routes that act on a POST.

    The language switch is left out, because it only fills the posted fields into the form again.
    """
    found = set()
    for route in routes():
        arguments = dict.fromkeys(route.pattern.converters, 1)
        request = Client().options("/healthz").wsgi_request
        if "POST" in route.callback(request, **arguments).get("Allow", ""):
            found.add(route.name)
    return found - {"language"}


def sent(setup):
    """Save `setup` as a finished hand, and return the path of the link that shares it."""
    sender = Visitor(setup)
    link = sender.get(f"/hands/{Hand.objects.latest('pk').pk}/send").text("#link")
    return link.removeprefix("http://testserver")


def at_the_table():
    setups = [each for each in vars(positions).values() if isinstance(each, positions.Setup)]
    for setup in [*setups, replace(positions.GIN, then="TS TH", rules=EVERY_RULE, target=50)]:
        visitor = Visitor(setup)
        visitor.client.cookies["settings"] = "show-pile.show-taken"
        yield visitor.get("/")
        yield visitor.get("/hint")
    for path in ("/rules", "/sheet", "/new", "/undo", "/score", "/deal", "/pile", "/record"):
        yield visitor.get(path)


def in_an_own_order():
    visitor = Visitor(positions.MAY_KNOCK)
    yield visitor.post("/order", shift="left")
    yield visitor.post("/order", card="KS", shift="first")
    yield visitor.post("/order", turn=visitor.get("/").turn, order="KS")


def refusals():
    visitor = Visitor(positions.MAY_KNOCK)
    for fields in ({"action": "knock", "card": "3C"}, {"action": "next"}, {"action": "x"}):
        yield visitor.post("/move", turn=visitor.page.turn, **fields)
    for card in ("3C", ""):
        yield visitor.get("/hint", card=card)
        yield visitor.get("/hint/why", card=card)
    yield visitor.post("/new", target="other", gin_bonus="-1", level="?", **{"from": "new"})
    yield visitor.post("/recover", code="1")
    yield visitor.post("/feedback", message="")
    yield visitor.get("/nowhere")
    yield visitor.get("/score", knocker="77")


def after_a_hand():
    visitor = Visitor(positions.BLUNDERS)
    hand, game = f"/hands/{Hand.objects.latest('pk').pk}", Game.objects.latest("pk")
    positions.GIN.save(game.player)
    for path in (hand, f"{hand}/4", f"{hand}/11", f"{hand}/deal", f"/games/{game.pk}", "/record"):
        yield visitor.get(path)
    for number in (3, 6, 10):
        yield visitor.get(f"{hand}/{number}", truth=1, compare="discard KC")
    yield visitor.get(f"/games/{game.pk}/review")
    yield visitor.get("/record/skill")
    for path in ("/record/code", "/record/delete"):
        yield visitor.get(path)
        yield visitor.post(path)


def sending_a_deal():
    visitor = Visitor(replace(positions.GIN, then="TS TH", rules=EVERY_RULE, target=50))
    yield visitor.get(f"/hands/{Hand.objects.latest('pk').pk}/send")
    link = visitor.page.text("#link")
    for path in (link, *(f"{link}/{number}" for number in range(1, 6)), link[:-1]):
        yield visitor.get(path)


def for_anyone():
    visitor = Visitor()
    for route in routes():
        if route.name and not route.pattern.converters:
            response = visitor.client.get(f"/{route.pattern}", follow=True)
            if response["Content-Type"].startswith("text/html") and response.status_code == 200:
                yield visitor.look_at(response)
    for key in VARIANT_PAGES:
        yield visitor.get(f"/rules/{key}")
    Note.objects.create(text="7")
    with override_settings(OWNER=Owner("1", "2", "")):
        yield visitor.get("/about")
    yield visitor.post("/feedback", message="7")
    yield visitor.post("/score/pad", do="start", first="1", second="2", target=9, hollywood="on")
    yield visitor.post("/score/pad", line=1, winner=0, outcome="gin", points=30)
    yield visitor.get("/score/pad", do="correct", line=1)
    yield visitor.get("/score/pad", do="correct", line=2)
    yield visitor.get("/score/pad", do="erase", line=1)
    yield visitor.get("/score/pad", do="rename")
    yield visitor.get("/score/pad", do="wipe")
    yield visitor.get("/score", **KNOCK)
    yield visitor.get("/score/pad", do="start", **KNOCK)
    yield visitor.post("/score/pad", do="wipe")
    yield visitor.get("/score", **KNOCK, upcard="8D")
    yield visitor.get("/score", knocker=f"{positions.OFFER.you} KS")


def on_the_board():
    visitor, turn = Visitor(), {"hand": f"{positions.OFFER.you} KS", "top": "9C", "gone": "2S 6D"}
    yield visitor.get("/analyse", **turn, taken="JS", target=100, compare="discard 3C")
    yield visitor.get("/analyse", hand=positions.OFFER.you, top="2S", offer="on")
    yield visitor.get("/analyse", **turn, tap="AS")
    yield visitor.get("/analyse", **turn, taken="9C")


def learning():
    visitor = Visitor()
    for path in (
        "first-hand/3",
        "first-hand/9",
        "first-hand/10",
        "lay-offs",
        "play-to-the-score/1",
    ):
        yield visitor.get(f"/learn/{path}")
    yield visitor.post("/learn/first-hand/2", action="draw")
    for card in ("7H", "KH"):
        yield visitor.get("/learn/shed-high-cards/1", action="discard", card=card)
    for cards in (["8C"], ["AS", "8C", "TH"], ["8C", "TH"]):
        yield visitor.get("/learn/lay-offs/3", check=1, card=cards)
    yield visitor.get("/learn/melds", check=1, card=["8C", "8H", "8S"])
    visitor.post("/learn/melds/finish")
    yield visitor.get("/learn")
    yield visitor.get("/learn/take-only-melds")
    for query in ({}, {"action": "take"}, {"action": "take", "again": 1}, {"action": "draw"}):
        yield visitor.get("/puzzles/move/take-or-draw/ACTCJCQCAD4D7D4S5S6S-6Hpp7C", **query)


def solving_puzzles():
    visitor = Visitor()
    for path in ("arrange/easy/5H6H7H7C7D7S8H2C3DKS", "memory/0/6", "read/29/6", "read/4/6"):
        box = visitor.get(f"/puzzles/{path}").one("[name=card]")
        yield visitor.get(f"/puzzles/{path}", check=1, card=box["value"])
        yield visitor.get(f"/puzzles/{path}", show=1)
    yield visitor.get("/puzzles/memory/0/2")
    for query in ({}, {"action": "take"}, {"action": "draw"}):
        yield visitor.get("/puzzles/ten/take-only-melds/1/10", **query)


WALKS = [
    at_the_table,
    in_an_own_order,
    refusals,
    after_a_hand,
    sending_a_deal,
    for_anyone,
    on_the_board,
    learning,
    solving_puzzles,
]

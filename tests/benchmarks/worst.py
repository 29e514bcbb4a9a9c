"""Searches every route for its costliest request, with seeded hostile input.

It fails if a request takes over 25 times the processor time of the game table's page. The first
argument is the number of tries per route. Any others select the routes that contain them.
"""

import gc
import re
import sys
from dataclasses import dataclass, field, replace
from random import Random
from statistics import median
from time import thread_time
from urllib.parse import quote, urlencode

import numpy as np
from django.conf import settings
from django.db import connection, transaction
from django.test import Client
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart

from game.engine import Rules
from game.engine.moves import Seat
from game.engine.notation.hand_code import PlayedHand, write_code
from game.engine.state import deal
from game.lab.margins import mean_with_margin
from game.lab.playing import shuffled_deck, states_of
from game.opponent.levels import LEVELS
from tests.benchmarks import hostile, in_process
from tests.coach.situations import never_knocking
from tests.generators import taking_player

TRIES, ROUNDS, SHOWN, MAX_TABLE_PAGES = 60, 30, 12, 25
SECONDS_A_ROUTE = 10
CSRF_SECRET = "a" * 32
HEADERS = ("Accept-Language", "Accept", "Accept-Encoding", "Referer", "Origin", "HX-Current-URL")
COOKIES = ("settings", "language", "messages", "utc_offset", "pad", "other")
SIZES = (100, 1000, 4000, 15_000, 60_000, 250_000)


@dataclass(frozen=True)
class TrialRequest:
    route: str
    arguments: dict
    fields: dict = field(default_factory=dict)
    headers: dict = field(default_factory=dict)
    cookies: dict = field(default_factory=dict)
    language: str = "en"
    sent_as: str = "query"

    @property
    def path(self):
        def filled(name):
            return quote(str(self.arguments[name[1]]), safe="")

        return f"/{self.language}/" + re.sub(r"<(?:\w+:)?(\w+)>", filled, self.route)

    def __str__(self):
        given = self.fields | self.headers | self.cookies
        longest = sorted(given, key=lambda name: -len(str(given[name])))[:3]
        parts = (f"{name}={str(given[name])[:12]!a}({len(str(given[name]))})" for name in longest)
        return f"{self.path[:40]}({len(self.path)}) {self.sent_as} {' '.join(parts)}"


class RequestSender:
    """Sends and times requests, rolling back afterwards so that no analysis stays cached.

    A GET is repeated until it writes nothing more to the database, and the slowest repeat counts.
    """

    def __init__(self, session):
        self.cookies = {"sessionid": session, "csrftoken": CSRF_SECRET}

    def send(self, trial):
        from game.guards import idempotency, limits

        cookies = "; ".join(
            f"{name}={text}" for name, text in (trial.cookies | self.cookies).items()
        )
        headers = {"Accept-Encoding": "gzip", "Cookie": cookies} | trial.headers
        form = trial.fields | {"csrfmiddlewaretoken": CSRF_SECRET, "once": idempotency.new_token()}
        request = {
            "query": lambda: ("GET", f"{trial.path}?{urlencode(trial.fields, doseq=True)}"),
            "form": lambda: (
                "POST",
                trial.path,
                urlencode(form, doseq=True),
                "application/x-www-form-urlencoded",
            ),
            "parts": lambda: (
                "POST",
                trial.path,
                encode_multipart(BOUNDARY, form),
                MULTIPART_CONTENT,
            ),
        }[trial.sent_as]()
        if len(request[1]) > settings.DATA_UPLOAD_MAX_MEMORY_SIZE:  # gunicorn would refuse it.
            return [0], ""
        for limit in limits.ALL:
            limit.reset()
        with transaction.atomic():
            seconds, writes = [], None
            while writes != connection.connection.total_changes:
                writes, start = connection.connection.total_changes, thread_time()
                response = Client(enforce_csrf_checks=True).generic(*request, headers=headers)
                seconds.append(thread_time() - start)
                if request[0] == "POST":
                    break
            transaction.set_rollback(True)
        if response.streaming:
            b"".join(response)
        return seconds, response

    def seconds(self, trial):
        return max(self.send(trial)[0])

    def fields_on(self, trial):
        """Return the names and values of the form fields on the requested page."""
        response = self.send(replace(trial, headers={"Accept-Encoding": ""}))[1]
        html = "" if response.streaming else response.text.partition("<main")[2]
        return dict(re.findall(r' name="(\w+)"(?: value="([^"]*)")?', html))


def stored_record():
    """Save long unanalysed games and a hand in play. Return a session key and sample hands.

    Analysis is slowest where a player errs often, could knock in many turns, or takes every card.
    The sample has short hands too, since the longest are analysed over several requests, while a
    shorter one is analysed and rendered in one.
    """
    from django.utils.timezone import localdate

    from game import services
    from game.guards.idempotency import NO_FORM
    from game.store import current_game
    from tests.positions import session_of

    rng, player, chosen = Random("worst"), None, []
    services.shuffled_deck = lambda: shuffled_deck(rng)
    for strategy, level, rules in (
        (LEVELS["gentle"], "expert", Rules(target=500)),
        (taking_player(rng), "gentle", Rules(target=300, knock_limit=0)),
        (never_knocking, "expert", Rules(target=300)),
    ):
        first, finished = deal(deck := shuffled_deck(rng), Seat.NORTH, rules), []
        saved = current_game.save_new_game(NO_FORM, player, level, deck, first, localdate())
        while not saved.snapshot.is_game_over:
            if saved.snapshot.result:
                saved = services.deal_next_hand(NO_FORM, saved, saved.hand.game.day)
            while not saved.snapshot.result:
                move = strategy(saved.snapshot.position)
                saved = services.make_move(NO_FORM, saved, move, saved.hand.game.day)
            finished.append(saved.hand)
        player = saved.player
        by_length = sorted(finished, key=lambda hand: len(str(hand.moves)))
        chosen += by_length[:3] + by_length[-3:]
    saved = current_game.save_new_game(NO_FORM, player, "expert", deck, first, localdate())
    return session_of(saved.player), chosen


def sent_code(rng):
    """Return a shared deal's code: either a very long hand, or one of ordinary length.

    The longest are the slowest to parse, but only shorter ones have the computer's moves analysed.
    """
    if rng.random() < 0.3:
        return write_code(hostile.longest_hand(rng.randrange(5)))
    first = deal(deck := shuffled_deck(rng), Seat.NORTH, Rules())
    *_, last = states_of(first, never_knocking, LEVELS["sharp"])
    moves = [step.move for step in last.public.history]
    return write_code(PlayedHand(deck, Seat.NORTH, Rules(), moves))


def arguments_for(route, hands, rng):
    """Return URL arguments with which the route leads to an existing page."""
    hand = rng.choice(hands)
    in_a_lesson = route.startswith("learn")
    return {
        "hand_id": hand.pk,
        "game_id": hand.game_id,
        "number": rng.randint(1, rng.choice([1, 7, 30, 150])),
        "seed": rng.randrange(10**9),
        "code": "1" if "ten" in route else sent_code(rng),
        "key": rng.choice(["melds", "lay-offs", "shed-high-cards"]) if in_a_lesson else "oklahoma",
        "grade": rng.choice(["easy", "medium", "hard"]),
        "cards": "5H6H7H7C7D7S8H2C3DKS",
        "theme": rng.choice(["take-or-draw", "which-discard", "knock-or-wait"]),
        "short_form": "ACTCJCQCAD4D7D4S5S6S-6Hpp7C",
        "signed": "0",
        "topic": rng.choice(["mixed", "take-only-melds"]),
    }


def changed(trial, names, hands, rng):
    """Return the request with one random change, such as an oversized field or header."""
    long, some = hostile.repeated(rng, rng.choice(SIZES)), rng.choice(names)
    in_a_header = long.encode().decode("latin-1")
    text, in_the_path = hostile.typed(rng), re.findall(r"(\w+)>", trial.route) or ["number"]
    changes = [
        {"fields": trial.fields | {some: long}},
        {
            "fields": trial.fields
            | {some: [rng.choice(["7C", "1", "x"])] * rng.choice([90, 190, 990])}
        },
        {"fields": trial.fields | {some: text}},
        {"fields": trial.fields | dict.fromkeys(names, text)},
        {"fields": trial.fields | {name: hostile.typed(rng) for name in names}},
        {"headers": trial.headers | {rng.choice(HEADERS): in_a_header}},
        {"cookies": trial.cookies | {rng.choice(COOKIES): in_a_header}},
        {"arguments": trial.arguments | {rng.choice(in_the_path): long}},
        {"arguments": arguments_for(trial.route, hands, rng)},
        {"language": rng.choice(["es", "fr", "de"])},
        {"sent_as": rng.choice(["query", "form", "parts"])},
    ]
    return replace(trial, **rng.choice(changes))


def known_for(plain):
    """Return requests known to be costly, which a random search would take long to find."""
    position = {"hand": "3C 4C 5C 8D 8H 8S JH QH KH TD", "top": "9C", "gone": "2S 6D KS 7H 2D AS"}
    # With gin in hand, the expert tries every card that could be drawn.
    with_gin = [
        {"hand": hand, "top": "KD", "gone": "KS"}
        for hand in ("AC 2C 3C 4C 5C 6C 7C 8C 9C TC", "2C 3C 4C 5C 8D 8H 8S JH QH KH")
    ]
    fields = {
        "analyse": [hostile.BOARD, position, *with_gin],
        "language": [hostile.BOARD | {"next": f"/es/{page}"} for page in ("analyse", "score")],
        "score": [dict.fromkeys(("knocker", "defender", "upcard"), hostile.BOARD["hand"])],
    }
    return [
        replace(plain, fields=each, language=language)
        for each in fields.get(plain.route, [])
        for language in ("es", "fr")
    ]


def costliest(sender, route, hands, tries):
    """Return a route's slowest request, with its time, by mutating the three slowest so far."""
    rng = Random(route)
    plain = TrialRequest(route, arguments_for(route, hands, rng))
    given = sender.fields_on(plain)
    starts = [plain, replace(plain, fields=given, sent_as="form"), *known_for(plain)]
    if "_id>" in route or route.startswith("sent"):
        starts += [TrialRequest(route, arguments_for(route, [each], rng)) for each in hands]
    names = sorted({*given, *(name for each in starts for name in each.fields), "next", "card"})
    if route == "language":
        names += ["knocker", "defender", "upcard"]
    best = [(sender.seconds(each), each) for each in starts]
    start = thread_time()
    for _ in range(tries * (5 if known_for(plain) else 1)):
        if thread_time() - start > SECONDS_A_ROUTE:
            break
        best = sorted(best, key=lambda each: -each[0])[:3]
        trial = changed(rng.choice([*starts, *(each for _, each in best * 2)]), names, hands, rng)
        if (seconds := sender.seconds(trial)) > best[-1][0]:
            # A request may seem slow because it was the first to compile a template.
            best.append((min(seconds, sender.seconds(trial)), trial))
    return max(((sender.seconds(trial), trial) for _, trial in best), key=lambda each: each[0])


def main(tries=TRIES, *words):
    in_process.set_up()
    from tests.web.pages import routes

    session, hands = stored_record()
    sender, table = RequestSender(session), TrialRequest("", {})
    sender.send(table)
    gc.freeze()  # As in the server, keep the garbage collector from scanning loaded modules.
    every = [str(each.pattern) for each in routes()] + ["nowhere/<code>"]
    searched = [each for each in every if not words or any(word in each for word in words)]

    def page():
        return median(sender.seconds(table) for _ in range(3))

    found = []
    for route in searched:
        seconds, trial = costliest(sender, route, hands, int(tries))
        found.append((seconds / page(), trial))  # A machine's speed drifts during a long search.
    print(f"{len(searched)} routes. The table's page takes {1000 * page():.1f} ms. In pages:")
    rows = []
    for _, trial in sorted(found, key=lambda each: -each[0])[:SHOWN]:
        # Average each repeat over the rounds before taking the maximum. The maximum within a round
        # would mostly measure random pauses.
        rounds = [np.divide(sender.send(trial)[0], page()) for _ in range(ROUNDS)]
        rows.append((*max(map(mean_with_margin, zip(*rounds, strict=True))), trial))
    for pages, margin, trial in sorted(rows, key=lambda row: -row[0]):
        print(f"{pages:6.1f} ± {margin:3.1f}  /{trial.route}  {trial}")
    return any(pages > MAX_TABLE_PAGES for pages, _, _ in rows)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))

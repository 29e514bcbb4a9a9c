"""Compares the time and memory of the record pages for a player with 10,000 hands and with 10."""

import gc
import tracemalloc
from copy import copy
from datetime import date, timedelta
from random import Random
from statistics import median
from time import process_time

from django.test import Client

from game.engine.moves import Seat
from game.engine.rules import ONE_HAND, Rules
from game.engine.state import deal
from game.lab.margins import mean_with_margin
from game.lab.playing import shuffled_deck
from game.opponent.levels import LEVELS
from tests.benchmarks import in_process
from tests.helpers import play_out

SIZES, PLAYED, HANDS_A_DAY = (10, 10_000), 100, 20
PAGES, ROUNDS = ("/record", "/deal", "/record/skill"), 30


def client_with(hands):
    """Return a client whose player has this many one-hand games. Those after 100 are copies."""
    from game.guards.idempotency import NO_FORM
    from game.models import Game, Hand
    from game.store import current_game
    from tests.positions import session_of

    def day_of(number):
        return date(2025, 1, 1) + timedelta(days=number // HANDS_A_DAY)

    rng, player, played = Random(0), None, []
    for number in range(min(hands, PLAYED)):
        deck = shuffled_deck(rng)
        start = deal(deck, Seat(number % 2), Rules(target=ONE_HAND))
        end = play_out(start, LEVELS["gentle"], LEVELS["steady"])
        saved = current_game.save_new_game(NO_FORM, player, "steady", deck, end, day_of(number))
        player, played = saved.player, [*played, saved.hand]
    copies = [copy(played[number % PLAYED]) for number in range(hands - PLAYED)]
    for number, hand in enumerate(copies, start=PLAYED):
        hand.game = copy(hand.game)
        hand.pk, hand.game.pk, hand.game.number = None, None, number + 1
        hand.ended_on = hand.game.day = hand.game.listed_on = day_of(number)
        hand.ended_at_turn = player.turn + number
    for hand, game in zip(copies, Game.objects.bulk_create(h.game for h in copies), strict=True):
        hand.game = game
    Hand.objects.bulk_create(copies)

    client = Client()
    client.cookies["sessionid"] = session_of(player)
    while "Count earlier hands" in client.get("/record/skill").text:
        pass
    return client


def fetch(client, path):
    """Return the size of the response, reading it in chunks as a server would."""
    response = client.get(path)
    assert response.status_code == 200
    return sum(map(len, response))


def seconds(client, path):
    start = process_time()
    fetch(client, path)
    return process_time() - start


def peak_megabytes(client, path):
    """Return Python's peak allocation for a request. SQLite's fixed-size cache is not counted."""
    # Collecting also empties Python's free lists, whose reuse would hide some allocations.
    gc.collect()
    tracemalloc.start()
    fetch(client, path)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak / 1e6


def main():
    in_process.set_up()
    from tests import positions
    from tests.visitor import Visitor

    clients, table = [client_with(size) for size in SIZES], Visitor(positions.NO_MELDS).client
    print("at {:,} hands, then at {:,}".format(*SIZES))
    for path in PAGES:
        requests = [(table, "/"), *((client, path) for client in clients)]
        # The first round fills the caches, as a player's earlier visits would have.
        times = [[seconds(*each) for each in requests] for _ in range(1 + ROUNDS)][1:]
        page, few, many = map(median, zip(*times, strict=True))
        ratio = "{:.2f} ± {:.2f}".format(
            *mean_with_margin([long / short for _, short, long in times])
        )
        print(
            f"{path}: {few / page:.1f} and {many / page:.1f} table pages, or {ratio} times;",
            end=" ",
        )
        print("{:.2f} and {:.2f} MB".format(*(peak_megabytes(client, path) for client in clients)))
    download = clients[-1], "/record/download"
    print(f"the long download: {seconds(*download):.1f} s, {peak_megabytes(*download):.2f} MB")


if __name__ == "__main__":
    main()

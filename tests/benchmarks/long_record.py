"""The memory and time of a record's pages at 20,000 hands, against 2,000."""

import gc
import tracemalloc
from copy import copy
from random import Random
from statistics import median
from time import process_time

from django.test import Client

from game.engine.moves import Seat
from game.engine.state import deal
from game.opponent.levels import LEVELS
from tests.benchmarks import in_process
from tests.benchmarks.margins import mean_with_margin
from tests.helpers import play_out, shuffled_deck

SIZES, PLAYED = (2_000, 20_000), 100
# The download is slow, so it gets fewer rounds.
ROUNDS = {"/record": 30, "/deal": 30, "/record/download": 3}


def client_with(hands):
    """The owner of that many games of one hand: copies of a hundred that were really played."""
    from game.guards.once import NO_FORM
    from game.models import Game, Hand
    from game.store import current
    from tests.positions import session_of

    rng, player, played = Random(0), None, []
    for number in range(PLAYED):
        deck = shuffled_deck(rng)
        end = play_out(deal(deck, Seat(number % 2)), LEVELS["gentle"], LEVELS["steady"])
        saved = current.save_new_game(NO_FORM, player, "steady", deck, end)
        player, played = saved.player, [*played, saved.hand]
    copies = [copy(played[number % PLAYED]) for number in range(hands - PLAYED)]
    for number, hand in enumerate(copies, start=PLAYED + 1):
        hand.game = copy(hand.game)
        hand.pk, hand.game.pk, hand.game.number = None, None, number
        hand.ended_at_turn = player.turn + number
    for hand, game in zip(copies, Game.objects.bulk_create(h.game for h in copies), strict=True):
        hand.game = game
    Hand.objects.bulk_create(copies)

    client = Client()
    client.cookies["sessionid"] = session_of(player)
    while "Count earlier hands" in client.get("/record").text:
        pass
    return client


def fetch(client, path):
    """Returns the size of the answer, which is read in pieces as a server would send it."""
    response = client.get(path)
    assert response.status_code == 200
    return sum(map(len, response))


def seconds(client, path):
    start = process_time()
    fetch(client, path)
    return process_time() - start


def peak_megabytes(client, path):
    """Python's own allocations. SQLite's cache is not among them, and has a fixed limit."""
    # This empties Python's free lists too, so that an earlier request lends this one nothing.
    gc.collect()
    tracemalloc.start()
    fetch(client, path)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak / 1e6


def main():
    in_process.set_up()
    clients = [client_with(size) for size in SIZES]
    print("at {:,} hands, then at {:,}".format(*SIZES))
    for path, rounds in ROUNDS.items():
        sizes = [fetch(client, path) / 1e6 for client in clients]
        few, many = (peak_megabytes(client, path) for client in clients)
        times = [[seconds(client, path) for client in clients] for _ in range(rounds)]
        ratios = [long / short for short, long in times]
        spread = "± {1:.1f}".format(*mean_with_margin(ratios))
        if rounds < 30:
            spread = f"({min(ratios):.1f} to {max(ratios):.1f})"
        print("{}: sends {:.2f} and {:.2f} MB".format(path, *sizes))
        print(f"  peak memory {few:.2f} and {many:.2f} MB: {many / few:.2f} times")
        medians = [1000 * median(each) for each in zip(*times, strict=True)]
        print("  processor time {:.0f} and {:.0f} ms:".format(*medians), end=" ")
        print(f"{mean_with_margin(ratios)[0]:.1f} {spread} times")


if __name__ == "__main__":
    main()

"""Measures what a move costs the server, and its latency with crowds playing at a human pace.

The cost is compared with "the floor", the baseline view in floor.py. Pass `moves` to skip the
crowds.
"""

import asyncio
import sys
from random import Random
from statistics import mean, quantiles
from time import perf_counter

from game.lab.margins import mean_with_margin
from tests.benchmarks.serving import flat_out, megabytes, served
from tests.crowd import Player, RefusedError

CROWDS = [("steady", 400), ("steady", 600), ("steady", 900), ("expert", 400), ("expert", 600)]
PAUSE, ARRIVING_OVER, SECONDS = 4, 20, 80
ROUNDS, CONNECTIONS = 30, 8


async def crowd(site, level, players):
    rng, waits, errors = Random(0), [], []

    async def sit_down(player):
        due = start + rng.uniform(0, ARRIVING_OVER)
        while due < start + SECONDS:
            await asyncio.sleep(due - perf_counter())
            try:
                await player.play()
            except (AssertionError, EOFError, OSError, RefusedError) as error:
                errors.append(error)
            # Time the move from when it was due, not from when it was sent. Otherwise a slow server
            # would delay the requests and hide its own latency.
            waits.append(1000 * (perf_counter() - due))
            due += PAUSE * rng.uniform(0.5, 1.5)

    start = perf_counter()
    await asyncio.gather(*(sit_down(Player(site.url, each, level)) for each in range(players)))
    centiles = quantiles(waits, n=100)
    print(
        f"{players:,} players against {level}: {len(waits):,} moves, {len(errors)} errors; "
        f"median {centiles[49]:.0f} ms, 95% within {centiles[94]:.0f} ms, "
        f"99% within {centiles[98]:.0f} ms; {megabytes(site, 'Pss'):.0f} MB "
        f"({megabytes(site, 'Rss'):.0f} MB with shared pages counted in each process)"
    )


async def against_the_floor(site):
    def players(first):
        return [Player(site.url, first + each, keeps_alive=True) for each in range(CONNECTIONS)]

    idlers, movers, rounds = players(0), players(CONNECTIONS), []
    for warming_up in (idlers, movers):
        await flat_out(site, warming_up, Player.play, 2)
    for _ in range(ROUNDS):
        floor = await flat_out(site, idlers, lambda player: player.send("POST", "/floor"), 0.5)
        rounds.append((*floor, *await flat_out(site, movers, Player.play, 0.5)))
    floor_rate, floor_cost, rate, cost = map(mean, zip(*rounds, strict=True))
    print(f"the floor: {floor_rate:.0f} a second, {1000 * floor_cost:.2f} ms of processor time")
    print(f"a move: {rate:.0f} a second, {1000 * cost:.2f} ms of processor time")
    by_rate = mean_with_margin([each[0] / each[2] for each in rounds])
    by_cost = mean_with_margin([each[3] / each[1] for each in rounds])
    print("a move costs {:.2f} ± {:.2f} floors by rate".format(*by_rate), end=", ")
    print("{:.2f} ± {:.2f} by processor time".format(*by_cost))


async def expert_against_steady(site):
    groups = [
        [Player(site.url, first + each, level, keeps_alive=True) for each in range(CONNECTIONS)]
        for first, level in ((2 * CONNECTIONS, "steady"), (3 * CONNECTIONS, "expert"))
    ]
    for warming_up in groups:
        await flat_out(site, warming_up, Player.play, 2)
    ratios = []
    for _ in range(ROUNDS):
        (_, steady), (_, expert) = [await flat_out(site, each, Player.play, 0.5) for each in groups]
        ratios.append(expert / steady)
    print("a move against expert costs {:.2f} ± {:.2f} of those".format(*mean_with_margin(ratios)))


def main(crowds=CROWDS):
    with served() as site:
        asyncio.run(against_the_floor(site))
        asyncio.run(expert_against_steady(site))
    for level, players in crowds:
        with served() as site:
            asyncio.run(crowd(site, level, players))


if __name__ == "__main__":
    main([] if sys.argv[1:] == ["moves"] else CROWDS)

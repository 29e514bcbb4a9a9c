"""Measures whether moves slow down as the database or the game grows, and the bytes per hand."""

import asyncio
from itertools import count
from time import perf_counter

from game.lab.margins import mean_with_margin
from tests.benchmarks.serving import flat_out, served
from tests.crowd import Player

ROUNDS, CONNECTIONS = 30, 8
# Duplicates a table's rows. Each copy gets its own range of IDs.
COPIES = """
    WITH RECURSIVE copy(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM copy WHERE n < {copies})
    INSERT INTO {table} SELECT {columns} FROM copy CROSS JOIN {table}
"""
NUMBERS = ("id", "player_id", "game_id", "hand_id")
TABLES = ("django_session", "game_player", "game_game", "game_hand")


def hands_in(site):
    with site.sqlite() as db:
        return db.execute("SELECT count(*) FROM game_hand").fetchone()[0]


def multiply(site, times):
    with site.sqlite() as db:
        for table in TABLES:
            changed = {name: f"{name} + n * 100000" for name in NUMBERS}
            changed["session_key"] = "lower(hex(randomblob(16)))"
            names = [row[1] for row in db.execute(f"PRAGMA table_info({table})")]
            columns = ", ".join(changed.get(name, name) for name in names)
            db.execute(COPIES.format(copies=times - 1, table=table, columns=columns))
    with site.sqlite() as db:
        db.execute("PRAGMA wal_checkpoint(TRUNCATE)")


async def play_a_thousand_hands(site):
    async def one_game(player):
        while player.phase != "game-over":
            await player.play()
        player.hang_up()

    addresses = count()  # Each game gets a new IP address, to avoid the rate limit.
    while hands_in(site) < 1000:
        await asyncio.gather(*(one_game(Player(site.url, next(addresses))) for _ in range(4)))


async def by_size(small, large):
    await asyncio.gather(play_a_thousand_hands(small), play_a_thousand_hands(large))
    multiply(large, 1000)
    sizes = [hands_in(site) for site in (small, large)]
    stored = (large.data / "gin.sqlite3").stat().st_size
    print(f"bytes a hand, with its share of games, players and indexes: {stored / sizes[1]:.0f}")
    seats = [
        (site, [Player(site.url, each, keeps_alive=True) for each in range(CONNECTIONS)])
        for site in (small, large)
    ]
    ratios = []
    for _ in range(ROUNDS):
        (_, few), (_, many) = [await flat_out(*each, Player.play, 0.5) for each in seats]
        ratios.append(many / few)
    print(f"a move with {sizes[1]:,} hands stored, against {sizes[0]:,}:", end=" ")
    print("{:.2f} ± {:.2f}".format(*mean_with_margin(ratios)))


async def by_hand(site):
    """Time the same deal as one player's 1st hand and another's 20th, alternating their moves."""
    ratios = []
    for number in range(ROUNDS):
        early, late = (Player(site.url, number, keeps_alive=True) for _ in range(2))
        for _ in range(19):
            await late.play(target=500)
            while late.phase != "hand-over":
                await late.play()
        await late.play()
        await early.play(target=500)
        with site.sqlite() as db:
            db.execute(
                "UPDATE game_hand SET (dealer, deck, moves, outcome, winner, points) = "
                "(SELECT dealer, deck, moves, outcome, winner, points FROM game_hand WHERE id = ?) "
                "WHERE id = ?",
                [late.deal, early.deal],
            )
        await early.look()
        seconds = {early: 0, late: 0}
        while late.phase != "hand-over":
            for player in (early, late) if number % 2 else (late, early):
                start = perf_counter()
                await player.play()
                seconds[player] += perf_counter() - start
        early.hang_up()
        late.hang_up()
        if seconds[early]:
            ratios.append(seconds[late] / seconds[early])
    print("a move in hand 20, against hand 1: {:.2f} ± {:.2f}".format(*mean_with_margin(ratios)))


def main():
    with served() as small, served() as large:
        asyncio.run(by_size(small, large))
        asyncio.run(by_hand(small))


if __name__ == "__main__":
    main()

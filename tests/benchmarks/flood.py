"""Times a player's moves while another IP address floods a local server with requests.

Name any of the keys of FLOODS to run only those. Each takes about half a minute.
"""

import asyncio
import re
import sys
from collections import Counter
from contextlib import asynccontextmanager
from statistics import mean, median
from time import perf_counter
from urllib.parse import urlencode

from game.engine.notation.hand_code import write_code
from game.lab.margins import mean_with_margin
from tests.benchmarks import hostile
from tests.benchmarks.serving import served
from tests.crowd import Player

CONNECTIONS, ROUNDS, SECONDS_A_ROUND, PAUSE = 16, 30, 0.3, 0.02
SECONDS_ALONE, MAX_OPENING_SECONDS = 2, 10
MAX_SLOWDOWN = 3
_HANDS = dict.fromkeys(("knocker", "defender"), "Dc Tk Rs 7h " * 9)
FLOODS = {
    "board": f"/es/analyse?{urlencode(hostile.BOARD)}",
    "scorer": f"/fr/score?{urlencode(_HANDS)}",
    "sent": f"/sent/{write_code(hostile.longest_hand(0))}/100",
    "download": "/record/download",
    "health": "/healthz",
    "file": "/favicon.ico",
    "query": "/score?knocker=" + "%41" * 80_000,
    "path": "/puzzles/arrange/easy/" + "%41" * 80_000,
    "endless": "/score?knocker=" + "%41" * 95_000,  # Caddy would refuse anything longer.
}


@asynccontextmanager
async def flooding(flooder, path, statuses):
    """Flood `path`: each connection repeats the request as soon as it gets a response."""
    request = (
        f"GET {path} HTTP/1.1\r\nHost: {flooder.server.netloc}\r\n"
        f"X-Forwarded-For: {flooder.address}\r\nCookie: sessionid={flooder.session}\r\n\r\n"
    ).encode()
    is_over = asyncio.Event()

    async def ask_until_closed(reader, writer):
        while not is_over.is_set():
            writer.write(request)
            head = (await reader.readuntil(b"\r\n\r\n")).decode()
            statuses[head.split()[1]] += 1
            length = re.search(r"Content-Length: (\d+)", head)
            await (reader.readexactly(int(length[1])) if length else reader.readuntil(b"0\r\n\r\n"))
            if "Connection: close" in head:
                return

    async def keep_asking():
        while not is_over.is_set():
            server = flooder.server
            reader, writer = await asyncio.open_connection(
                server.hostname, server.port, limit=2**24
            )
            await ask_until_closed(reader, writer)
            writer.close()

    asking = asyncio.gather(*(keep_asking() for _ in range(CONNECTIONS)))
    yield
    is_over.set()
    await asyncio.wait_for(asking, 60)


async def moves(player, seconds):
    waits, end = [], perf_counter() + seconds
    while perf_counter() < end:
        await asyncio.sleep(PAUSE)
        start = perf_counter()
        await player.play()
        waits.append(1000 * (perf_counter() - start))
    return waits


async def measure(site, name, number):
    """Print and return how many times as long a move takes during a flood.

    The flooder starts with its full CPU budget, so the time before its first 429 response is
    reported separately.
    """
    mover, flooder = Player(site.url, 2 * number), Player(site.url, 2 * number + 1)
    await asyncio.gather(moves(mover, 1), moves(flooder, 1))
    statuses, alone = Counter(), await moves(mover, SECONDS_ALONE)
    async with flooding(flooder, FLOODS[name], statuses):
        start, opening = perf_counter(), []
        while not statuses["429"] and perf_counter() < start + MAX_OPENING_SECONDS:
            opening += await moves(mover, SECONDS_A_ROUND)
        opened_in = perf_counter() - start
        rounds = [await moves(mover, SECONDS_A_ROUND) for _ in range(ROUNDS)]
    alone += await moves(mover, SECONDS_ALONE)
    times, margin = mean_with_margin([mean(each) / mean(alone) for each in rounds])
    flooded = [wait for each in rounds for wait in each]
    print(
        f"{name}: {times:.1f} ± {margin:.1f} times as long as {mean(alone):.0f} ms, "
        f"{median(flooded) / median(alone):.1f} at the median; in the {opened_in:.1f} s before any "
        f"refusal, {mean(opening) / mean(alone):.1f} times, and {max(opening):.0f} ms at worst; "
        f"the flood's answers: {dict(statuses)}",
        flush=True,
    )
    return times


def main(names):
    with served() as site:
        found = [asyncio.run(measure(site, name, number)) for number, name in enumerate(names)]
    return max(found) > MAX_SLOWDOWN


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:] or FLOODS))

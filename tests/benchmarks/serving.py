"""Runs a real server for benchmarks, and measures its processor time and memory. Linux only."""

import asyncio
import sys
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

from tests.helpers import ROOT
from tests.servers import Site


@contextmanager
def served():
    with TemporaryDirectory() as folder:
        site = Site(folder)
        site.command = [sys.executable, "-m", "django"]
        site.env |= {
            "DJANGO_SETTINGS_MODULE": "tests.benchmarks.floor_settings",
            "GIN_PROXY": "127.0.0.1",
            "PYTHONPATH": ROOT,
        }
        try:
            site.start()
            yield site
        finally:
            print(site.kill(), end="")


def processor_seconds(site):
    threads = (path for pid in site.pids() for path in Path(f"/proc/{pid}/task").iterdir())
    return sum(int((thread / "schedstat").read_text().split()[0]) for thread in threads) / 1e9


def megabytes(site, kind):
    """Return the server's memory. `Pss` counts a shared page once, and `Rss` once per process."""
    reports = (Path(f"/proc/{pid}/smaps_rollup").read_text() for pid in site.pids())
    return sum(int(report.partition(f"\n{kind}:")[2].split()[0]) for report in reports) / 1024


async def flat_out(site, players, act, seconds):
    """Run `act` without pauses. Return requests per second and server CPU seconds per request."""

    async def keep_going(player):
        count = 0
        while perf_counter() < start + seconds:
            await act(player)
            count += 1
        player.hang_up()
        return count

    start, used = perf_counter(), processor_seconds(site)
    count = sum(await asyncio.gather(*map(keep_going, players)))
    return count / (perf_counter() - start), (processor_seconds(site) - used) / count

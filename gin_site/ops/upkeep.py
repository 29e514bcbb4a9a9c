"""All of a server's background work, so that no promise depends on a timer or a visit."""

import fcntl
import logging
import subprocess
import sys
import time
from collections.abc import Callable
from datetime import timedelta
from itertools import count
from typing import IO

from django.db import connection
from django.utils import timezone

from game.guards import limits
from game.store import scrubbing
from gin_site.ops import backups, databases, files, locks, logbook

logger = logging.getLogger(__name__)

ROUND_SECONDS = 10 * 60


def run(duty: IO[bytes]) -> None:
    """One worker does this. The others wait at the lock, which passes on if that one ends."""
    fcntl.lockf(duty, fcntl.LOCK_EX)
    # The seconds are counted and not read from the clock, which may jump.
    jobs: list[tuple[int, Callable[[], None]]] = [
        (1, _wipe_counters),
        # An idle server would have no connection to hold the lock against a restore.
        (2, lambda: locks.share_with_servers(connection)),
        (5, scrubbing.scrub_if_long),
        (ROUND_SECONDS, _remove_traces),
        (ROUND_SECONDS, _OverdueChores()),
    ]
    for second in count():
        for job in (job for seconds, job in jobs if second % seconds == 0):
            try:
                job()
            except Exception as error:  # No job may stop the others.
                logger.error("Background work failed: %s", error)
                connection.close()
        time.sleep(1)


def _wipe_counters() -> None:
    for limit in limits.ALL:
        limit.forget_if_over()


def _remove_traces() -> None:
    """This keeps its own time, since a moment that a message had chosen would be a trace too."""
    databases.kind().remove_traces(since=timezone.localdate() - timedelta(days=1))
    files.remove_unfinished(backups.folder())


class _OverdueChores:
    """Runs `gin-rummy daily` as a process of its own, where it holds up no move and no job."""

    process: subprocess.Popen[bytes] | None = None
    pause = not_before = 0.0

    def __call__(self) -> None:
        is_running = self.process and self.process.poll() is None
        if not logbook.is_overdue():
            self.pause = self.not_before = 0
        elif not is_running and time.monotonic() >= self.not_before:
            # Chores that find no database stay overdue. Each try mails the owner, so pauses double.
            self.pause = min(2 * self.pause or ROUND_SECONDS, backups.DAY)
            self.not_before = time.monotonic() + self.pause
            command = [sys.executable, sys.argv[0], "daily"]
            self.process = subprocess.Popen(command, stdout=subprocess.DEVNULL)

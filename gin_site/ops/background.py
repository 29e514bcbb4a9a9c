"""Periodic jobs that a running server does itself, so that none depends on cron or on visits."""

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
from game.store import sqlite_wal
from gin_site.ops import backups, daily_status, files, locks
from gin_site.ops.backends import current_backend

logger = logging.getLogger(__name__)

SLOW_JOB_INTERVAL_SECONDS = 10 * 60
_MAX_RETRY_DELAY_SECONDS = 24 * 60 * 60


def run_jobs(lock_file: IO[bytes]) -> None:
    """Run the jobs for ever. Every worker calls this, and the others wait to take over from one."""
    fcntl.lockf(lock_file, fcntl.LOCK_EX)
    jobs_by_interval: list[tuple[int, Callable[[], None]]] = [
        (1, _clear_old_rate_limits),
        # On PostgreSQL, an idle server would have no connection, and so no lock against a restore.
        (2, lambda: locks.block_restores(connection)),
        (5, sqlite_wal.truncate_wal_if_large),
        (SLOW_JOB_INTERVAL_SECONDS, _erase_write_order),
        (SLOW_JOB_INTERVAL_SECONDS, lambda: files.remove_abandoned_scratch(backups.folder())),
        (SLOW_JOB_INTERVAL_SECONDS, _DailyCommandLauncher().launch_if_overdue),
    ]
    # Count the seconds instead of reading the clock, which may jump.
    for second in count():
        for interval, job in jobs_by_interval:
            try:
                if second % interval == 0:
                    job()
            except Exception as error:  # A job that fails must not stop the others.
                logger.error("Background work failed: %s", error)
                connection.close()
        time.sleep(1)


def _clear_old_rate_limits() -> None:
    for limit in limits.ALL:
        limit.reset_if_new_hour()


def _erase_write_order() -> None:
    """Hide when recent feedback was written. Run on a timer, so that the timing reveals nothing."""
    current_backend().erase_write_order(since=timezone.localdate() - timedelta(days=1))


class _DailyCommandLauncher:
    """Starts `gin-rummy daily` in a separate process, where it delays no request and no job."""

    process: subprocess.Popen[bytes] | None = None
    retry_delay = retry_at = 0.0

    def launch_if_overdue(self) -> None:
        is_running = self.process and self.process.poll() is None
        if not daily_status.is_overdue():
            self.retry_delay = self.retry_at = 0
        elif not is_running and time.monotonic() >= self.retry_at:
            # A run that cannot open the database stays overdue and sends a mail, so back off.
            delay = 2 * self.retry_delay or SLOW_JOB_INTERVAL_SECONDS
            self.retry_delay = min(delay, _MAX_RETRY_DELAY_SECONDS)
            self.retry_at = time.monotonic() + self.retry_delay
            command = [sys.executable, sys.argv[0], "daily"]
            self.process = subprocess.Popen(command, stdout=subprocess.DEVNULL)

"""What each worker does in the background, so that no promise depends on a timer or a visit."""

import logging
import time
from datetime import timedelta
from threading import Thread

from django.db import DatabaseError, connection
from django.utils import timezone

from game.guards import limits
from gin_site.ops import backups, chores, databases, sharing

logger = logging.getLogger(__name__)

ROUND_SECONDS = 10 * 60


def start() -> None:
    for task in (_wipe_counters, _do_overdue_chores, _remove_traces, sharing.keep_holding):
        Thread(target=task, daemon=True).start()


def _wipe_counters() -> None:
    while True:
        for limit in limits.ALL:
            limit.forget_if_over()
        time.sleep(1)


def _do_overdue_chores() -> None:
    while True:
        troubles = chores.do_if_overdue()
        connection.close()
        for trouble in troubles or ():
            logger.error("%s", trouble)
        # Chores that could not write their logbook stay overdue, and would mail at every round.
        time.sleep(backups.DAY if troubles else ROUND_SECONDS)


def _remove_traces() -> None:
    """This goes by the clock, since a moment that a message had chosen would be a trace too."""
    while True:
        time.sleep(ROUND_SECONDS)
        try:
            databases.kind().remove_traces(since=timezone.localdate() - timedelta(days=1))
        except DatabaseError as error:
            logger.error("Removing traces failed: %s", error)
        connection.close()

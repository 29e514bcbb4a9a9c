"""Emptying SQLite's write-ahead log, which holds every recent write and copies of deleted rows.

This is the site's only checkpoint, since SQLite before 3.51.3 can corrupt a database if a writer
resets the log just as a checkpoint begins (https://sqlite.org/wal.html#walresetbug). A writer
resets only a log that has been copied to its end. So checkpoints take turns, and each first adds a
page to the log, which nothing but that checkpoint can copy. TRUNCATE alone would not do: when it
cannot lock the writers out, it carries on beside them.
"""

import fcntl
import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from django.db import connection

# This is four times SQLite's own threshold, because moves wait while the log is emptied.
LONG_LOG_BYTES = 16 * 1024 * 1024


def scrub() -> None:
    """Empty the log. Moves wait meanwhile, so this gives up if a backup holds the log open."""
    if connection.vendor != "sqlite" or connection.in_atomic_block:
        return
    # With this mode, a database that has gone is not made anew.
    address = f"{_file().absolute().as_uri()}?mode=rw"
    with (
        suppress(sqlite3.Error, OSError),
        _file("-checkpoint").open("a") as turn,
        closing(sqlite3.connect(address, timeout=0.3, uri=True)) as database,
    ):
        fcntl.flock(turn, fcntl.LOCK_EX | fcntl.LOCK_NB)
        database.executescript(connection.settings_dict["OPTIONS"]["init_command"])
        database.execute("PRAGMA user_version = 0")  # This writes a page and changes nothing.
        database.execute("PRAGMA wal_checkpoint(TRUNCATE)")


def scrub_if_long() -> None:
    with suppress(OSError):
        if connection.vendor == "sqlite" and _file("-wal").stat().st_size > LONG_LOG_BYTES:
            scrub()


def _file(ending: str = "") -> Path:
    return Path(f"{connection.settings_dict['NAME']}{ending}")

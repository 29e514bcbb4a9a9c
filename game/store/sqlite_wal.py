"""Checkpoints and truncates SQLite's write-ahead log (WAL), which holds copies of deleted rows.

Automatic checkpoints are off, because SQLite before 3.51.3 can corrupt a database if a writer
resets the WAL just as a checkpoint begins (https://sqlite.org/wal.html#walresetbug). A writer
resets only a WAL that has been fully checkpointed. So a file lock allows one checkpoint at a time,
and each first adds a page to the WAL, which only that checkpoint can copy. TRUNCATE mode alone is
not enough: if it cannot get the write lock, it carries on while others write.
"""

import fcntl
import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from django.db import connection

# This is four times SQLite's default threshold, because every write waits during a checkpoint.
MAX_WAL_BYTES = 16 * 1024 * 1024


def truncate_wal() -> None:
    """Empty the write-ahead log. This blocks writers, so give up quickly if the log is in use."""
    if connection.vendor != "sqlite" or connection.in_atomic_block:
        return
    # `mode=rw` stops SQLite from creating an empty database if the file is missing.
    uri = f"{_database_path().absolute().as_uri()}?mode=rw"
    with (
        suppress(sqlite3.Error, OSError),
        _database_path("-checkpoint").open("a") as lock_file,
        closing(sqlite3.connect(uri, timeout=0.3, uri=True)) as database,
    ):
        fcntl.flock(lock_file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        database.executescript(connection.settings_dict["OPTIONS"]["init_command"])
        database.execute("PRAGMA user_version = 0")  # This writes a page and changes nothing.
        database.execute("PRAGMA wal_checkpoint(TRUNCATE)")


def truncate_wal_if_large() -> None:
    with suppress(OSError):
        if connection.vendor == "sqlite" and _database_path("-wal").stat().st_size > MAX_WAL_BYTES:
            truncate_wal()


def _database_path(suffix: str = "") -> Path:
    return Path(f"{connection.settings_dict['NAME']}{suffix}")

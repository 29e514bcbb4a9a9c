"""A site on SQLite, which is also the form of every backup. See `DatabaseKind`."""

import errno
import os
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date
from pathlib import Path

from django.conf import settings
from django.db import DatabaseError, connection, connections
from django.db.backends.base.base import BaseDatabaseWrapper as Database
from django.db.backends.sqlite3.base import DatabaseWrapper

from game.store.scrubbing import scrub
from gin_site.environment import DATABASE_FILE, KEY_FILE
from gin_site.ops import files

SETTING = "GIN_DATA_DIR"
_LOG_FILES = (f"{DATABASE_FILE}-wal", f"{DATABASE_FILE}-shm")
SITE_FILES = (*_LOG_FILES, DATABASE_FILE, KEY_FILE)


def place() -> str:
    return str(settings.DATA_DIR)


def exists() -> bool:
    return file_number() is not None


def file_number() -> int | None:
    """The inode of the database's file, if it holds anything."""
    try:
        status = Path(connection.settings_dict["NAME"]).stat()
    except (FileNotFoundError, NotADirectoryError):
        return None
    return status.st_ino if status.st_size else None


def shared_key() -> None:
    """The key is in its file alone."""


def keep_key(key: str) -> None:
    if not (path := settings.DATA_DIR / KEY_FILE).exists():
        (draft := path.with_suffix(".new")).write_text(key)
        files.put_in_place(draft, path)


def remove_traces(since: date | None) -> None:
    """The write-ahead log has every recent write, in order."""
    scrub()


def snapshot_to(path: Path) -> None:
    with _reporting_a_full_disk(), connection.cursor() as cursor:
        cursor.execute("VACUUM INTO %s", [str(path)])


def replace_with(database: Path, key: Path) -> None:
    connection.close()
    for name in _LOG_FILES:
        (settings.DATA_DIR / name).unlink(missing_ok=True)
    files.put_in_place(key, settings.DATA_DIR / KEY_FILE)
    files.put_in_place(database, settings.DATA_DIR / DATABASE_FILE)


@contextmanager
def opened(path: Path) -> Iterator[Database]:
    """A SQLite file other than the site's own."""
    options = {"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": path}}
    database = DatabaseWrapper(connections.configure_settings(options)["default"], alias="file")
    connections[database.alias] = database
    try:
        with _reporting_a_full_disk():
            yield database
    finally:
        database.close()
        del connections[database.alias]


def damage_in(database: Database) -> str | None:
    try:
        with database.cursor() as cursor:
            cursor.execute("PRAGMA integrity_check(1)")
            [(finding,)] = cursor.fetchall()
    except DatabaseError as error:
        return str(error)
    return None if finding == "ok" else " ".join(finding.split())


def is_disk_full(error: DatabaseError) -> bool:
    # SQLite gives the second code when it cannot enlarge the index of its write-ahead log.
    codes = (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR_SHMSIZE)
    return getattr(error.__cause__, "sqlite_errorcode", None) in codes


@contextmanager
def _reporting_a_full_disk() -> Iterator[None]:
    try:
        yield
    except DatabaseError as error:
        if is_disk_full(error):
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC)) from error
        raise

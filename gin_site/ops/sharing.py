"""On PostgreSQL, the lock that keeps a restore from servers that run on other machines."""

import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress

from django.core.management import CommandError
from django.db import DEFAULT_DB_ALIAS, Error, connection, connections
from django.db.backends.base.base import BaseDatabaseWrapper as Database

_LOCK = 52_10_32
_SECONDS_BETWEEN_CHECKS = 2

# A server's connection is never closed, so that it holds the lock until the last worker has gone.
_held: list[Database] = []


@contextmanager
def without_servers() -> Iterator[None]:
    if connection.vendor != "postgresql":
        yield
        return
    with closing(connections.create_connection(DEFAULT_DB_ALIAS)) as database:
        if not _takes(database, "pg_try_advisory_lock"):
            raise CommandError(
                "The site is running on a server that shares this database, or is being restored "
                "there. Stop every server, restore, and start them again."
            )
        yield


def hold_for_this_server() -> None:
    if connection.vendor == "postgresql":
        _held.append(connections.create_connection(DEFAULT_DB_ALIAS))
        if not _takes(_held[-1], "pg_try_advisory_lock_shared"):
            raise CommandError("A backup is being restored. Start the site when that has finished.")


def keep_holding() -> None:
    """A restart of PostgreSQL drops every lock, so a thread of each worker takes it again."""
    while connection.vendor == "postgresql":
        database = connections.create_connection(DEFAULT_DB_ALIAS)
        with suppress(Error), closing(database):
            is_held = _takes(database, "pg_try_advisory_lock_shared")
            while is_held and database.is_usable():
                time.sleep(_SECONDS_BETWEEN_CHECKS)
        time.sleep(_SECONDS_BETWEEN_CHECKS)


def _takes(database: Database, function: str) -> bool:
    with database.cursor() as cursor:
        # A machine that vanishes would otherwise keep its lock for two hours.
        cursor.execute("SET tcp_keepalives_idle = 30; SET tcp_keepalives_interval = 5")
        cursor.execute(f"SELECT {function}(%s)", [_LOCK])
        return bool(cursor.fetchone()[0])

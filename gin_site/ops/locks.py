"""Locks that keep servers, migrations and restores from interfering with one another.

File locks cover one machine. PostgreSQL's advisory locks cover all machines that share a database.
"""

import fcntl
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager

from django.conf import settings
from django.core.management import CommandError
from django.db import DEFAULT_DB_ALIAS, OperationalError, connections
from django.db.backends.base.base import BaseDatabaseWrapper as Database
from django.db.backends.signals import connection_created

from gin_site.ops import files

# Servers take shared locks on this file and this advisory ID. A restore needs both exclusively.
IN_USE_FILE = "in-use"
IN_USE_LOCK_ID = 52_10_32
MIGRATION_LOCK_ID = 52_10_31
_RESTORE_IS_RUNNING = "A backup is being restored. Start the site when that has finished."
_SITE_IS_IN_USE = "The site is running, or being restored. Stop every server, and then restore."


def maintenance_lock() -> AbstractContextManager[None]:
    """Wait until no other migration, restore or `gin-rummy daily` is using the data folder."""
    return files.lock_folder(settings.DATA_DIR, fcntl.LOCK_EX)


@contextmanager
def migration_lock() -> Iterator[None]:
    """Make servers that start together migrate one at a time, even on different machines."""
    with maintenance_lock(), closing(connections.create_connection(DEFAULT_DB_ALIAS)) as database:
        if database.vendor == "postgresql":
            # Another server's migration may outlast the lock timeout that suits web requests.
            database.cursor().execute("SET lock_timeout = 0")
            database.cursor().execute("SELECT pg_advisory_lock(%s)", [MIGRATION_LOCK_ID])
        yield


@contextmanager
def restore_lock() -> Iterator[None]:
    """Keep servers out during a restore, or raise CommandError if the site is already in use."""
    with (
        _lock_in_use_file(fcntl.LOCK_EX, _SITE_IS_IN_USE),
        closing(connections.create_connection(DEFAULT_DB_ALIAS)) as database,
        maintenance_lock(),
    ):
        if not _try_advisory_lock(database, "pg_try_advisory_lock"):
            raise CommandError(_SITE_IS_IN_USE)
        yield


def server_lock() -> AbstractContextManager[None]:
    """Keep restores out while a server runs, or raise CommandError if one is under way."""
    # An advisory lock ends with its connection, so every new connection takes the lock first.
    connection_created.connect(block_restores)
    return _lock_in_use_file(fcntl.LOCK_SH, _RESTORE_IS_RUNNING)


def block_restores(connection: Database, **signal_arguments: object) -> None:
    if not _try_advisory_lock(connection, "pg_try_advisory_lock_shared"):
        connection.close()
        raise OperationalError(_RESTORE_IS_RUNNING)


@contextmanager
def _lock_in_use_file(flock_mode: int, message_if_locked: str) -> Iterator[None]:
    with (settings.DATA_DIR / IN_USE_FILE).open("a") as file:
        try:
            fcntl.flock(file, flock_mode | fcntl.LOCK_NB)
        except BlockingIOError:
            raise CommandError(message_if_locked) from None
        yield


def _try_advisory_lock(database: Database, sql_function: str) -> bool:
    if database.vendor != "postgresql":
        return True
    with database.cursor() as cursor:
        # Without keepalives, a machine that drops off the network keeps its lock for two hours.
        cursor.execute("SET tcp_keepalives_idle = 30; SET tcp_keepalives_interval = 5")
        cursor.execute(f"SELECT {sql_function}(%s)", [IN_USE_LOCK_ID])
        return bool(cursor.fetchone()[0])

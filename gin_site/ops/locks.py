"""Who may use the site at once. A file's lock holds on one machine, and PostgreSQL's on all."""

import fcntl
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager

from django.conf import settings
from django.core.management import CommandError
from django.db import DEFAULT_DB_ALIAS, OperationalError, connections
from django.db.backends.base.base import BaseDatabaseWrapper as Database
from django.db.backends.signals import connection_created

from gin_site.ops import files

# Servers share the lock on this file and on this number, and a restore needs both to itself.
IN_USE_FILE, IN_USE_NUMBER = "in-use", 52_10_32
MIGRATION_NUMBER = 52_10_31
_WHILE_RESTORING = "A backup is being restored. Start the site when that has finished."
_WHILE_IN_USE = "The site is running, or being restored. Stop every server, and then restore."


def one_at_a_time() -> AbstractContextManager[None]:
    """Migrations, restores and the daily chores take turns at the data folder."""
    return files.locking(settings.DATA_DIR, fcntl.LOCK_EX)


@contextmanager
def migrating() -> Iterator[None]:
    """Of servers that start together, one migrates and the rest wait."""
    with one_at_a_time(), closing(connections.create_connection(DEFAULT_DB_ALIAS)) as database:
        if database.vendor == "postgresql":
            # A migration may take longer than a move is allowed to wait for a lock.
            database.cursor().execute("SET lock_timeout = 0")
            database.cursor().execute("SELECT pg_advisory_lock(%s)", [MIGRATION_NUMBER])
        yield


@contextmanager
def restoring() -> Iterator[None]:
    with (
        _holding_the_file(fcntl.LOCK_EX, _WHILE_IN_USE),
        closing(connections.create_connection(DEFAULT_DB_ALIAS)) as database,
        one_at_a_time(),
    ):
        if not _takes(database, "pg_try_advisory_lock"):
            raise CommandError(_WHILE_IN_USE)
        yield


def serving() -> AbstractContextManager[None]:
    """PostgreSQL's lock ends with its connection, so each one takes it before anything else."""
    connection_created.connect(share_with_servers)
    return _holding_the_file(fcntl.LOCK_SH, _WHILE_RESTORING)


def share_with_servers(connection: Database, **signal: object) -> None:
    if not _takes(connection, "pg_try_advisory_lock_shared"):
        connection.close()
        raise OperationalError(_WHILE_RESTORING)


@contextmanager
def _holding_the_file(how: int, refusal: str) -> Iterator[None]:
    with (settings.DATA_DIR / IN_USE_FILE).open("a") as file:
        try:
            fcntl.flock(file, how | fcntl.LOCK_NB)
        except BlockingIOError:
            raise CommandError(refusal) from None
        yield


def _takes(database: Database, function: str) -> bool:
    if database.vendor != "postgresql":
        return True
    with database.cursor() as cursor:
        # A machine that vanishes would otherwise keep its lock for two hours.
        cursor.execute("SET tcp_keepalives_idle = 30; SET tcp_keepalives_interval = 5")
        cursor.execute(f"SELECT {function}(%s)", [IN_USE_NUMBER])
        return bool(cursor.fetchone()[0])

"""On PostgreSQL, the lock that keeps a restore from servers that run on other machines."""

from collections.abc import Iterator
from contextlib import closing, contextmanager

from django.core.management import CommandError
from django.db import DEFAULT_DB_ALIAS, connection, connections
from django.db.backends.base.base import BaseDatabaseWrapper as Database

_LOCK = 52_10_32


@contextmanager
def without_servers() -> Iterator[None]:
    with closing(connections.create_connection(DEFAULT_DB_ALIAS)) as database:
        if not _takes(database, "pg_try_advisory_lock"):
            raise CommandError(
                "The site is running on a server that shares this database, or is being restored "
                "there. Stop every server, restore, and start them again."
            )
        yield


def hold_for_this_server() -> None:
    """The lock lasts as long as this thread's connection, so a server keeps taking it again."""
    if not _takes(connection, "pg_try_advisory_lock_shared"):
        raise CommandError("A backup is being restored. Start the site when that has finished.")


def _takes(database: Database, function: str) -> bool:
    if database.vendor != "postgresql":
        return True
    with database.cursor() as cursor:
        # A machine that vanishes would otherwise keep its lock for two hours.
        cursor.execute("SET tcp_keepalives_idle = 30; SET tcp_keepalives_interval = 5")
        cursor.execute(f"SELECT {function}(%s)", [_LOCK])
        return bool(cursor.fetchone()[0])

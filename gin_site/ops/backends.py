"""The operations that differ between SQLite and PostgreSQL, as two classes with one interface."""

import errno
import os
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date
from pathlib import Path

from django.conf import settings
from django.db import DatabaseError, connection, connections, transaction
from django.db.backends.base.base import BaseDatabaseWrapper as Database
from django.db.backends.sqlite3.base import DatabaseWrapper

from game.store.sqlite_wal import truncate_wal
from gin_site.environment import DATABASE_FILE, KEY_FILE
from gin_site.ops import files, schema
from gin_site.ops.schema import KEY_TABLE

_WAL_FILES = (f"{DATABASE_FILE}-wal", f"{DATABASE_FILE}-shm")
SQLITE_SITE_FILES = (*_WAL_FILES, DATABASE_FILE, KEY_FILE)


class SQLite:
    """A site whose database and secret key are files in the data folder."""

    environment_variable = "GIN_DATA_DIR"

    def location(self) -> str:
        return str(settings.DATA_DIR)

    def exists(self) -> bool:
        """Check for the database without connecting, which would create an empty file."""
        return sqlite_inode() is not None

    def key_in_database(self) -> str | None:
        return None

    def store_key(self, key: str) -> None:
        path = settings.DATA_DIR / KEY_FILE
        if not path.exists():
            draft = path.with_suffix(".new")
            draft.write_text(key)
            files.move_into_place(draft, path)

    def erase_write_order(self, since: date) -> None:
        """Empty the write-ahead log, whose order could link a feedback message to a player."""
        truncate_wal()

    def snapshot_to(self, path: Path) -> None:
        """Write a consistent copy of the database to a new file, while play goes on."""
        with _full_disk_as_os_error(), connection.cursor() as cursor:
            cursor.execute("VACUUM INTO %s", [str(path)])

    def replace_with(self, database_file: Path, key_file: Path) -> None:
        connection.close()
        for name in _WAL_FILES:
            (settings.DATA_DIR / name).unlink(missing_ok=True)
        files.move_into_place(key_file, settings.DATA_DIR / KEY_FILE)
        files.move_into_place(database_file, settings.DATA_DIR / DATABASE_FILE)


class PostgreSQL:
    """A site that several servers can share, since its secret key is in the database too."""

    environment_variable = "DATABASE_URL"

    def location(self) -> str:
        params = connection.get_connection_params()
        return f"PostgreSQL's database {params['dbname']} on {params.get('host', 'this machine')}"

    def exists(self) -> bool:
        return True

    def key_in_database(self) -> str | None:
        if KEY_TABLE not in connection.introspection.table_names():
            return None
        with connection.cursor() as cursor:
            cursor.execute(f"SELECT value FROM {KEY_TABLE}")
            row = cursor.fetchone()
        return str(row[0]) if row else None

    def store_key(self, key: str) -> None:
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute(f"CREATE TABLE IF NOT EXISTS {KEY_TABLE} (value text NOT NULL)")
            cursor.execute(f"DELETE FROM {KEY_TABLE}")
            cursor.execute(f"INSERT INTO {KEY_TABLE} VALUES (%s)", [key])

    def erase_write_order(self, since: date) -> None:
        """Rewrite feedback messages, since a row's transaction ID could link it to a player."""
        with connection.cursor() as cursor:
            # A long text is stored in a TOAST table with its own transaction ID, and is rewritten
            # only if it is given a computed value.
            cursor.execute("UPDATE feedback_message SET text = text || '' WHERE day >= %s", [since])
            if cursor.rowcount:
                cursor.execute("VACUUM feedback_message")

    def snapshot_to(self, path: Path) -> None:
        """Write a consistent copy of the database to a new SQLite file, while play goes on."""
        schema.refuse_if_newer(connection, "The database")
        with open_sqlite(path) as copy, transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
            latest_of_each_app = dict(sorted(schema.applied_migrations(connection)))
            schema.migrate(copy, list(latest_of_each_app.items()))
            schema.copy_rows(connection, copy)

    def replace_with(self, database_file: Path, key_file: Path) -> None:
        """Replace every row and the key with those of a fully migrated SQLite backup."""
        key = key_file.read_text().strip()
        if not self.key_in_database():  # An interrupted restore must not leave tables with no key.
            self.store_key(key)
        schema.migrate(connection)
        with open_sqlite(database_file) as source, transaction.atomic():
            schema.copy_rows(source, connection)
            self.store_key(key)


def current_backend() -> SQLite | PostgreSQL:
    return SQLite() if connection.vendor == "sqlite" else PostgreSQL()


def sqlite_inode() -> int | None:
    """Return the inode of the site's SQLite file, or None if the file is missing or empty."""
    try:
        status = Path(connection.settings_dict["NAME"]).stat()
    except (FileNotFoundError, NotADirectoryError):
        return None
    return status.st_ino if status.st_size else None


@contextmanager
def open_sqlite(path: Path) -> Iterator[Database]:
    """Connect Django to a SQLite file other than the site's own, such as a backup's."""
    options = {"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": path}}
    database = DatabaseWrapper(connections.configure_settings(options)["default"], alias="file")
    connections[database.alias] = database
    try:
        with _full_disk_as_os_error():
            yield database
    finally:
        database.close()
        del connections[database.alias]


def sqlite_damage(database: Database) -> str | None:
    """Return the first fault that SQLite's integrity check finds, or None."""
    try:
        with database.cursor() as cursor:
            cursor.execute("PRAGMA integrity_check(1)")
            [(finding,)] = cursor.fetchall()
    except DatabaseError as error:
        return str(error)
    return None if finding == "ok" else " ".join(finding.split())


def is_disk_full(error: DatabaseError) -> bool:
    # SQLite gives IOERR_SHMSIZE when it cannot enlarge the index of its write-ahead log.
    codes = (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR_SHMSIZE)
    return getattr(error.__cause__, "sqlite_errorcode", None) in codes


@contextmanager
def _full_disk_as_os_error() -> Iterator[None]:
    """Raise OSError for a full disk, so that callers do not mistake it for a damaged database."""
    try:
        yield
    except DatabaseError as error:
        if is_disk_full(error):
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC)) from error
        raise

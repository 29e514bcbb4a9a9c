"""All that differs for a site on PostgreSQL, which servers can share. See `DatabaseKind`."""

from datetime import date
from pathlib import Path

from django.db import connection, transaction

from gin_site.ops import formats, sqlite
from gin_site.ops.formats import KEY_TABLE

SETTING = "DATABASE_URL"


def place() -> str:
    found = connection.get_connection_params()
    return f"PostgreSQL's database {found['dbname']} on {found.get('host', 'this machine')}"


def exists() -> bool:
    return True


def shared_key() -> str | None:
    if KEY_TABLE not in connection.introspection.table_names():
        return None
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT value FROM {KEY_TABLE}")
        row = cursor.fetchone()
    return str(row[0]) if row else None


def keep_key(key: str) -> None:
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.execute(f"CREATE TABLE IF NOT EXISTS {KEY_TABLE} (value text NOT NULL)")
        cursor.execute(f"DELETE FROM {KEY_TABLE}")
        cursor.execute(f"INSERT INTO {KEY_TABLE} VALUES (%s)", [key])


def remove_traces(since: date | None) -> None:
    """A row has the number of the transaction that wrote it, so each message is written anew."""
    with connection.cursor() as cursor:
        # Only a new value rewrites a long text, which is stored apart with a number of its own.
        rewrite = "UPDATE feedback_message SET text = text || '' WHERE day >= %s"
        cursor.execute(rewrite, [since or date.min])
        if cursor.rowcount:
            cursor.execute("VACUUM feedback_message")


def snapshot_to(path: Path) -> None:
    formats.refuse_if_newer(connection, "The database")
    with sqlite.opened(path) as copy, transaction.atomic(), connection.cursor() as cursor:
        cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
        latest_of_each_app = dict(formats.applied(connection))
        formats.migrate(copy, list(latest_of_each_app.items()))
        formats.copy_rows(connection, copy)


def replace_with(database: Path, key: Path) -> None:
    text = key.read_text().strip()
    if not shared_key():  # An interrupted restore must not leave tables with no key.
        keep_key(text)
    formats.migrate(connection)
    with sqlite.opened(database) as source, transaction.atomic():
        formats.copy_rows(source, connection)
        keep_key(text)

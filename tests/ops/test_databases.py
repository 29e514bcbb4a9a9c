import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import psycopg
import pytest
from django.core.management import CommandError
from django.db import connection

from gin_site.ops import locks
from tests.ops.conftest import BACKUP
from tests.servers import wait_for

FOREIGN = {
    "any program's": "CREATE TABLE recipes (name text)",
    "another Django site's": (
        "CREATE TABLE django_migrations (id integer, app text, name text, applied timestamp);"
        "INSERT INTO django_migrations VALUES (1, 'sessions', '0001_initial', '2020-01-01'),"
        "(2, 'shop', '0001_initial', '2020-01-01')"
    ),
}


@pytest.mark.parametrize("tables", FOREIGN.values(), ids=FOREIGN)
def test_a_foreign_database_is_called_that_and_a_restore_sets_it_aside(new_local_site, tables):
    site = new_local_site("sqlite")
    site.data.mkdir()

    def contents(path, script=""):
        with closing(sqlite3.connect(path)) as database:
            database.executescript(script)
            return list(database.iterdump())

    before = contents(site.data / "gin.sqlite3", tables)
    for command in (["migrate"], ["daily"], ["feedback"], ["backup", site.folder / "site.zip"]):
        with pytest.raises(CommandError, match=f"GIN_DATA_DIR.*{site.data}.*another program"):
            site.run(*command)
    assert [path.name for path in site.files()] == ["gin.sqlite3"]
    site.run("restore", BACKUP)
    assert contents(*site.data.glob("backups/*-replaced/gin.sqlite3")) == before


def test_a_foreign_postgresql_database_is_neither_migrated_nor_restored_into(new_local_site):
    site = new_local_site("postgresql")
    with psycopg.connect(site.url, autocommit=True) as database:
        database.execute(FOREIGN["any program's"])
        for command in (["migrate"], ["restore", BACKUP]):
            with pytest.raises(CommandError, match=r"DATABASE_URL.*another program"):
                site.run(*command)
        tables = database.execute("SELECT tablename FROM pg_tables WHERE schemaname = 'public'")
        assert tables.fetchall() == [("recipes",)]


def test_a_server_waits_for_anothers_migration_for_longer_than_a_move_would(new_local_site):
    site = new_local_site("postgresql")
    with ThreadPoolExecutor() as pool, psycopg.connect(site.url, autocommit=True) as other:
        other.execute("SELECT pg_advisory_lock(%s)", [locks.MIGRATION_LOCK_ID])
        site.url += "&options=-c%20lock_timeout%3D20ms"
        migration = pool.submit(site.run, "migrate")
        waiting = "SELECT 1 FROM pg_locks WHERE NOT granted"
        wait_for(lambda: migration.done() or other.execute(waiting).fetchone())
        time.sleep(0.1)
        assert not migration.done()
    assert "Applying game.0001_initial... OK" in migration.result()


@pytest.mark.skipif(connection.vendor != "sqlite", reason="These are SQLite's settings.")
@pytest.mark.django_db
def test_sqlite_is_told_to_flush_each_commit_through_the_drives_cache():
    with connection.cursor() as cursor:
        pragmas = [cursor.execute(f"PRAGMA {n}").fetchone() for n in ("synchronous", "fullfsync")]
    assert pragmas == [(2,), (1,)]

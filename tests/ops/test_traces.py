"""Neither database keeps a write order that could link a feedback message to a player."""

from datetime import date
from pathlib import Path

import psycopg
import pytest
from django.db import connection

from gin_site.ops.backends import current_backend
from tests import positions
from tests.visitor import Visitor


@pytest.mark.skipif(connection.vendor != "sqlite", reason="This reads SQLite's log.")
@pytest.mark.django_db(transaction=True)
def test_sqlites_log_shows_neither_the_message_nor_who_moved_next():
    log = Path(f"{connection.settings_dict['NAME']}-wal")
    visitor = Visitor(positions.DRAW)
    turn = visitor.page.turn
    assert log.read_bytes()
    visitor.post("/feedback", message="Between two moves")
    assert log.read_bytes() == b""
    visitor.move("draw", turn=turn)
    assert log.read_bytes()
    current_backend().erase_write_order(since=date.max)
    assert log.read_bytes() == b""


def test_on_postgresql_messages_lose_the_numbers_of_their_transactions(new_local_site):
    site = new_local_site("postgresql")
    site.run("migrate")
    with psycopg.connect(site.url, autocommit=True) as database:
        # The second text is so long that PostgreSQL stores it in a TOAST table.
        long = "(SELECT string_agg(md5(n::text), '') FROM generate_series(1, 150) n)"
        for text in ("'Short'", long):
            columns = "feedback_message (text, day, is_read)"
            database.execute(f"INSERT INTO {columns} VALUES ({text}, '2020-01-01', false)")
        where = "SELECT reltoastrelid::regclass FROM pg_class WHERE relname = 'feedback_message'"
        [(apart,)] = database.execute(where)

        def read(query):
            return {row[0] for row in database.execute(query)}

        numbers = f"SELECT xmin FROM feedback_message UNION ALL SELECT xmin FROM {apart}"
        before, texts = read(numbers), read("SELECT text FROM feedback_message")
        assert (len(before), len(read(f"SELECT xmin FROM {apart}"))) == (2, 1)
        site.run("daily")
        [after] = read(numbers)
        assert after not in before
        assert read("SELECT text FROM feedback_message") == texts

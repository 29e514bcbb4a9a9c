"""No checkpoint starts while a writer could reset SQLite's write-ahead log (WAL).

That race can corrupt the database in SQLite before 3.51.3.
"""

import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest
from django.db import connection

from game.store import sqlite_wal
from gin_site.feedback.models import Message

pytestmark = [
    pytest.mark.skipif(connection.vendor != "sqlite", reason="This is about SQLite's log."),
    pytest.mark.django_db(transaction=True),
]


def file(ending=""):
    return Path(f"{connection.settings_dict['NAME']}{ending}")


def pages_to_copy():
    """Return the number of WAL pages that have not yet been checkpointed.

    The counts are in the WAL index: https://sqlite.org/walformat.html. A subprocess reads that
    file, because closing it here would release this process's locks on it.
    """
    index = subprocess.run(["cat", file("-shm")], capture_output=True, check=True).stdout
    written, copied = (int.from_bytes(index[at : at + 4], sys.byteorder) for at in (16, 96))
    return written - copied


@pytest.fixture
def before_each_checkpoint(monkeypatch):
    def watch(look):
        found = []

        class Watched(sqlite3.Connection):
            def execute(self, statement):
                if "wal_checkpoint" in statement:
                    found.append(None)
                    found[-1] = look() if len(found) == 1 else None
                return super().execute(statement)

        connect = sqlite3.connect
        monkeypatch.setattr(sqlite3, "connect", lambda *a, **k: connect(*a, **k, factory=Watched))
        sqlite_wal.truncate_wal()
        return found

    return watch


def test_no_write_starts_a_checkpoint_and_a_long_log_is_emptied():
    Message.objects.create(text="Short")
    sqlite_wal.truncate_wal_if_large()
    assert pages_to_copy()
    Message.objects.create(text="x" * sqlite_wal.MAX_WAL_BYTES)
    assert pages_to_copy() > 4000
    sqlite_wal.truncate_wal_if_large()
    assert file("-wal").stat().st_size == 0


def test_a_checkpoint_never_finds_the_log_copied_to_its_end(before_each_checkpoint):
    Message.objects.create(text="Copied, so that the next writer would reset the log")
    with closing(sqlite3.connect(file())) as other:
        other.execute("PRAGMA wal_checkpoint(PASSIVE)")
    assert pages_to_copy() == 0
    assert before_each_checkpoint(pages_to_copy) == [1]


def test_no_checkpoint_begins_during_another(before_each_checkpoint):
    assert len(before_each_checkpoint(sqlite_wal.truncate_wal)) == 1

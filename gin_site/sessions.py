"""Django's database sessions, read in SQL: the ORM's query was a sixth of the cost of a move."""

from typing import Any

from django.contrib.sessions.backends import db
from django.db import connection
from django.utils import timezone


# The class's name salts the signature of every stored session, so it must stay Django's.
class SessionStore(db.SessionStore):
    def load(self) -> dict[str, Any]:
        now = connection.ops.adapt_datetimefield_value(timezone.now())
        with connection.cursor() as cursor:
            cursor.execute(
                "SELECT session_data FROM django_session "
                "WHERE session_key = %s AND expire_date > %s",
                [(self.session_key or "").replace("\0", ""), now],
            )
            row = cursor.fetchone()
        return self.decode(row[0]) if row else self._start_afresh()

    def _start_afresh(self) -> dict[str, Any]:
        """A key that the server did not issue is never adopted."""
        self._session_key = None
        return {}

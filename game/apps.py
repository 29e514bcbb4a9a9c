from functools import partial

from django.apps import AppConfig
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.signals import connection_created


class GameConfig(AppConfig):
    name = "game"

    def ready(self) -> None:
        connection_created.connect(_decode_text_leniently)


def _decode_text_leniently(connection: BaseDatabaseWrapper, **_: object) -> None:
    """Replace invalid UTF-8 in SQLite's rows, so that one damaged row cannot fail a whole query."""
    if connection.vendor == "sqlite":
        connection.connection.text_factory = partial(str, encoding="utf-8", errors="replace")

from functools import partial

from django.apps import AppConfig
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.signals import connection_created


class GameConfig(AppConfig):
    name = "game"

    def ready(self) -> None:
        connection_created.connect(_read_damaged_text)


def _read_damaged_text(connection: BaseDatabaseWrapper, **_: object) -> None:
    """Or one byte that is not UTF-8 would fail the whole query, and not just its own hand."""
    if connection.vendor == "sqlite":
        connection.connection.text_factory = partial(str, encoding="utf-8", errors="replace")

"""The site's own database, of either kind, and what a command requires of it."""

from contextlib import AbstractContextManager
from pathlib import Path
from typing import Protocol

from django.conf import settings
from django.core.management import CommandError
from django.db import connection

from gin_site.ops import formats, postgresql, sqlite


class DatabaseKind(Protocol):
    """What the modules `sqlite` and `postgresql` both offer."""

    SETTING: str

    def place(self) -> str:
        """Where the site is, in words."""

    def exists(self) -> bool:
        """Whether there is a database to connect to. Connecting would create SQLite's file."""

    def file_number(self) -> int | None:
        """The inode of the database's file, if it is a file that holds anything."""

    def only_migrator(self) -> AbstractContextManager[None]:
        """Of servers that start together, one migrates and the rest wait."""

    def shared_key(self) -> str | None:
        """The secret key, if the database holds it for several servers."""

    def share_key(self, key: str) -> None: ...

    def damage(self) -> str | None:
        """The first fault that an integrity check finds."""

    def snapshot_to(self, path: Path) -> None:
        """Write the database as it is at one instant to a SQLite file, while play goes on."""

    def set_aside(self, folder: Path) -> bool:
        """Copy the site's files as they are into a new folder, if it is made of files."""

    def replace_with(self, database: Path, key: Path) -> None:
        """Put a current SQLite file and its key in the site's place."""


def kind() -> DatabaseKind:
    if connection.vendor == "postgresql":
        return postgresql
    return sqlite


def has_a_site() -> bool:
    """False for an empty database. Another program's is refused."""
    if not kind().exists():
        return False
    formats.refuse_if_foreign(connection, f"What {kind().SETTING} leads to, in {kind().place()},")
    return bool(formats.applied(connection))


def require_a_site() -> None:
    if not has_a_site():
        raise CommandError(
            f"Set {kind().SETTING} to what the server uses: there is no site in {kind().place()}."
        )
    str(settings.SECRET_KEY)  # Reading the key refuses one that is missing or empty.


def require_a_current_site() -> None:
    require_a_site()
    formats.refuse_if_newer(connection, "The database")
    if formats.is_behind(connection):
        raise CommandError("The database is from an older release. Start the server to upgrade it.")

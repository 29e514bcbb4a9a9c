"""The site's own database, of either kind, and what a command requires of it."""

from datetime import date
from pathlib import Path
from typing import Protocol

from django.conf import settings
from django.core.management import CommandError
from django.db import connection

from gin_site.environment import DATABASE_FILE, KEY_FILE
from gin_site.ops import formats, logbook, postgresql, sqlite


class DatabaseKind(Protocol):
    """What the modules `sqlite` and `postgresql` both offer."""

    SETTING: str

    def place(self) -> str:
        """Where the site is, in words."""

    def exists(self) -> bool:
        """Whether there is a database to connect to. Connecting would create SQLite's file."""

    def shared_key(self) -> str | None:
        """The secret key, if the database holds it for several servers."""

    def keep_key(self, key: str) -> None:
        """Store the secret key where this kind of site has it."""

    def remove_traces(self, since: date | None) -> None:
        """Forget where messages came among the moves: those since that day, or all of them."""

    def snapshot_to(self, path: Path) -> None:
        """Write the database as it is at one instant to a SQLite file, while play goes on."""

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


def signs_of_a_site() -> list[str]:
    """What the data folder holds that only a site leaves there."""
    signs = [KEY_FILE, logbook.FILE, "backups/*.zip"]
    if kind() is not sqlite:  # There, a first start makes this file before it holds a site.
        signs.append(DATABASE_FILE)
    return [each for each in signs if any(settings.DATA_DIR.glob(each))]


def refuse_if_lost() -> None:
    """Call this on finding no site. An empty one in its place would outlive every good backup."""
    if not (signs := signs_of_a_site()):
        return
    if DATABASE_FILE in signs:
        way_out = (
            "To move its SQLite site, run `gin-rummy backup` without DATABASE_URL, and then "
            "`gin-rummy restore` with it."
        )
    else:
        way_out = (
            "Check DATABASE_URL, put the database back, or run `gin-rummy restore` on a backup."
        )
    raise CommandError(
        f"The database in {kind().place()} is missing or empty, but the data folder has held a "
        f"site. {way_out} To start an empty site, move these out of {settings.DATA_DIR}: "
        + " ".join(signs)
    )


def require_a_site() -> None:
    if not has_a_site():
        refuse_if_lost()
        raise CommandError(
            f"Set {kind().SETTING} to what the server uses: there is no site in {kind().place()}."
        )
    str(settings.SECRET_KEY)  # Reading the key refuses one that is missing or empty.


def require_a_known_site() -> None:
    require_a_site()
    formats.refuse_if_newer(connection, "The database")


def require_a_current_site() -> None:
    require_a_known_site()
    if formats.is_behind(connection):
        raise CommandError("The database is from an older release. Start the server to upgrade it.")

"""Checks that stop the site from running without its own database and secret key."""

import secrets
import shlex
from collections.abc import Callable
from pathlib import Path

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured, MiddlewareNotUsed
from django.core.management import CommandError
from django.db import OperationalError, connection
from django.http import HttpRequest, HttpResponse

from gin_site.environment import DATABASE_FILE, KEY_FILE
from gin_site.ops import daily_status, schema
from gin_site.ops.backends import current_backend, sqlite_inode

_Handler = Callable[[HttpRequest], HttpResponse]


def database_has_site() -> bool:
    """Return False if the database is missing or empty. Raise if it is another program's."""
    backend = current_backend()
    if not backend.exists():
        return False
    name = f"What {backend.environment_variable} leads to, in {backend.location()},"
    schema.refuse_if_foreign(connection, name)
    return bool(schema.applied_migrations(connection))


def signs_of_earlier_site() -> list[str]:
    """Return glob patterns for the files which show that the data folder has held a site."""
    patterns = [KEY_FILE, daily_status.FILE, "backups/*.zip"]
    # On SQLite the database file proves nothing, since a first start makes it before its tables.
    if connection.vendor != "sqlite":
        patterns.append(DATABASE_FILE)
    return [pattern for pattern in patterns if any(settings.DATA_DIR.glob(pattern))]


def refuse_if_database_lost() -> None:
    """Raise if the data folder has held a site. Call this if the database is missing or empty.

    A site that carried on with an empty database would expire every good backup within a month.
    """
    if not (signs := signs_of_earlier_site()):
        return
    remedy = "Check DATABASE_URL, put the database back, or run `gin-rummy restore` on a backup."
    if DATABASE_FILE in signs:
        remedy = (
            "To move its SQLite site, run `gin-rummy backup` without DATABASE_URL, and then "
            "`gin-rummy restore` with it."
        )
    raise CommandError(
        f"The database in {current_backend().location()} is missing or empty, but the data folder "
        f"has held a site. {remedy} To start an empty site, move these out of "
        f"{settings.DATA_DIR}: {' '.join(signs)}"
    )


def require_site() -> None:
    """Raise unless the site's database, from any release, and its secret key are both there."""
    if not database_has_site():
        refuse_if_database_lost()
        backend = current_backend()
        raise CommandError(
            f"Set {backend.environment_variable} to what the server uses: "
            f"there is no site in {backend.location()}."
        )
    str(settings.SECRET_KEY)  # The key is loaded lazily, and loading raises if it is lost.


def require_this_release_or_older() -> None:
    require_site()
    schema.refuse_if_newer(connection, "The database")


def require_migrated_site() -> None:
    require_this_release_or_older()
    if schema.needs_migrating(connection):
        raise CommandError("The database is from an older release. Start the server to upgrade it.")


def load_secret_key() -> str:
    """Return the stored secret key, or a random one for a new site, which `migrate` then stores.

    A lost key is an error, since a new one would end every session and cut players off from games.
    """
    if shared_key := current_backend().key_in_database():
        return shared_key
    path: Path = settings.DATA_DIR / KEY_FILE
    if not path.exists() and not database_has_site():
        return secrets.token_urlsafe(50)
    try:
        if key := path.read_text().strip():
            return key
        fault = "is empty"
    except FileNotFoundError:
        fault = "is missing"
    except UnicodeError:
        fault = "is damaged"
    except OSError as error:
        raise ImproperlyConfigured(f"Cannot read the key {path}: {error.strerror}.") from error
    raise ImproperlyConfigured(
        f"The secret key {path} {fault}. Put back the {path.name} from a backup's zip, or run "
        "`gin-rummy restore` on one. With no backup, make a new key, after which visitors can "
        "reach their games only by a recovery code: "
        f"head -c 48 /dev/urandom | base64 >{shlex.quote(str(path))}"
    )


def same_sqlite_file_middleware(get_response: _Handler) -> _Handler:
    """Fail requests while the SQLite file that the server started with is deleted or replaced.

    An open connection would go on writing to the old file, and a new one would make an empty file.
    """
    if connection.vendor != "sqlite" or (original_inode := sqlite_inode()) is None:
        raise MiddlewareNotUsed

    def middleware(request: HttpRequest) -> HttpResponse:
        if sqlite_inode() != original_inode:
            raise OperationalError(
                f"The database in {settings.DATA_DIR} has been deleted or replaced. "
                "Put it back, or stop the site and run `gin-rummy restore` on a backup."
            )
        return get_response(request)

    return middleware

"""Reads the environment variables behind the settings. A wrong value raises a clear error."""

import ipaddress
import os
import re
import stat
import tempfile
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import urlsplit

import dj_database_url
from django.core.exceptions import ImproperlyConfigured
from django.http.request import split_domain_port

DATABASE_FILE = "gin.sqlite3"
KEY_FILE = "secret-key"


class Owner(NamedTuple):
    """Who runs the site, as the About and Privacy pages show it. Any field may be empty."""

    name: str
    contact: str
    link: str


def owner() -> Owner:
    name = _utf8_variable("GIN_OWNER")
    contact = _utf8_variable("GIN_CONTACT")
    if re.fullmatch(r"https?://\S+", contact):
        return Owner(name, contact, contact)
    is_mail = re.fullmatch(r"[\w.+-]+@[\w.-]+", contact)
    return Owner(name, contact, f"mailto:{contact}" if is_mail else "")


def _utf8_variable(name: str) -> str:
    try:
        return os.fsencode(os.environ.get(name, "")).decode().strip()
    except UnicodeDecodeError:
        raise ImproperlyConfigured(f"{name} must be text in UTF-8.") from None


def data_dir() -> Path:
    text = os.environ.get("GIN_DATA_DIR") or "gin-data"
    try:
        return Path(text).expanduser().resolve()
    except (OSError, RuntimeError) as error:  # `~user` is unknown, or symbolic links form a loop.
        raise ImproperlyConfigured(
            f"GIN_DATA_DIR is {text!r}, which leads to no folder: {error}"
        ) from None


def make_data_dir(folder: Path) -> None:
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
        # Make an existing folder private too, unless it is another user's or shared like /tmp.
        status = folder.stat()
        if status.st_uid == os.geteuid() and not status.st_mode & stat.S_ISVTX:
            folder.chmod(0o700)
    except OSError as error:
        raise ImproperlyConfigured(
            f"Cannot write to the data folder {folder}: {error.strerror}. "
            "Set GIN_DATA_DIR to a folder that you can write to."
        ) from error


def site_origin() -> str | None:
    """Return GIN_SITE_URL as a browser writes it in an Origin header, or None if it is not set."""
    text = os.environ.get("GIN_SITE_URL", "").strip()
    if not text:
        return None
    try:
        url = urlsplit(text)
        default_port = {"http": 80, "https": 443}[url.scheme]
        host = (url.hostname or "").encode("idna").decode()
        port = "" if url.port in (None, default_port) else f":{url.port}"
        host = f"[{host}]" if ":" in host else host
        extras = url.path.strip("/"), url.query, url.fragment, url.username
        if not split_domain_port(host)[0] or any(extras):
            raise ValueError(text)
    except (KeyError, ValueError):
        raise ImproperlyConfigured(
            f"GIN_SITE_URL is {text!r}. It must be an address with no path, "
            "such as https://gin.example.com."
        ) from None
    return f"{url.scheme}://{host}{port}"


def trusted_proxies(has_site_url: bool) -> list[ipaddress.IPv4Network | ipaddress.IPv6Network]:
    """Return the networks whose X-Forwarded-For header is trusted."""
    # A site with a public URL is assumed to have a reverse proxy on the same machine.
    text = os.environ.get("GIN_PROXY") or ("127.0.0.1, ::1" if has_site_url else "")
    try:
        return [ipaddress.ip_network(network) for network in text.replace(",", " ").split()]
    except ValueError:
        raise ImproperlyConfigured(
            f"GIN_PROXY is {text!r}. It must list IP addresses or networks, such as 10.0.0.0/24."
        ) from None


def database(folder: Path) -> dict[str, Any]:
    if url := os.environ.get("DATABASE_URL", "").strip():
        return _postgresql(url)
    return {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": folder / DATABASE_FILE,
        "CONN_MAX_AGE": None,
        "OPTIONS": {
            # Wait for the write lock at BEGIN. A deferred transaction would fail without waiting.
            "transaction_mode": "IMMEDIATE",
            "timeout": 10,
            # On macOS a write is durable only with fullfsync, which other systems ignore.
            # Automatic checkpoints can corrupt older SQLite versions: see game/store/sqlite_wal.py.
            "init_command": (
                "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA fullfsync=ON; "
                "PRAGMA secure_delete=ON; PRAGMA wal_autocheckpoint=0"
            ),
        },
    }


def _postgresql(url: str) -> dict[str, Any]:
    try:
        config = dj_database_url.parse(url, conn_max_age=None, conn_health_checks=True)
        if config["ENGINE"] != "django.db.backends.postgresql" or not config["NAME"]:
            raise ValueError
    except ValueError:
        # The message leaves the URL out, since it holds a password.
        raise ImproperlyConfigured(
            "DATABASE_URL must be a PostgreSQL address with the database's name, such as "
            "postgresql://user:password@host/gin, with the user and the password percent-encoded."
        ) from None
    options = {"connect_timeout": 10, "options": "-c lock_timeout=10s"}
    return {**config, "OPTIONS": options | config.get("OPTIONS", {})}


def use_one_thread_for_numpy() -> None:
    """Call this before importing NumPy, whose threads would only compete with the web workers."""
    for name in ("OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"):
        os.environ[name] = "1"

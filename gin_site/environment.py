"""What the host provides: the data folder, the secret key in it, and the public address."""

import os
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit

from django.core.exceptions import ImproperlyConfigured


def data_dir() -> Path:
    return Path(os.environ.get("GIN_DATA_DIR") or "gin-data").expanduser().resolve()


def make_data_dir(folder: Path) -> None:
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        raise ImproperlyConfigured(
            f"Cannot write to the data folder {folder}: {error.strerror}. "
            "Set GIN_DATA_DIR to a folder that you can write to."
        ) from error


def secret_key(folder: Path) -> str:
    """The key that signs the sessions, made on first use."""
    path = folder / "secret-key"
    if not path.exists():
        make_data_dir(folder)
        with tempfile.NamedTemporaryFile("w", dir=folder) as draft:
            draft.write(secrets.token_urlsafe(50))
            draft.flush()
            os.fsync(draft.fileno())
            # A link appears whole and never replaces, so racing processes agree on one key.
            with suppress(FileExistsError):
                path.hardlink_to(draft.name)
    return path.read_text().strip()


def site_origin() -> str | None:
    """GIN_SITE_URL as a browser writes it in an Origin header, or None if it is not set."""
    text = os.environ.get("GIN_SITE_URL", "").strip()
    if not text:
        return None
    try:
        url = urlsplit(text)
        usual_port = {"http": 80, "https": 443}[url.scheme]
        host = (url.hostname or "").encode("idna").decode()
        port = "" if url.port in (None, usual_port) else f":{url.port}"
        if not host or " " in host or url.path.strip("/") or url.query or url.username:
            raise ValueError(text)
    except (KeyError, ValueError):
        raise ImproperlyConfigured(
            f"GIN_SITE_URL is {text!r}. It must be an address with no path, "
            "such as https://gin.example.com."
        ) from None
    return f"{url.scheme}://[{host}]{port}" if ":" in host else f"{url.scheme}://{host}{port}"

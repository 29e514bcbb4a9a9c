"""The key that signs the sessions: a file in the data folder, or a row that servers share."""

import secrets
import shlex
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured

from gin_site import environment


def current_key(folder: Path) -> str:
    """A new site gets a new key. A used one never does, since that would cut every visitor off."""
    # The settings import this module, and should not load the rest of the package with it.
    from gin_site.ops import databases

    if shared := databases.kind().shared_key():
        return shared
    path = folder / environment.KEY_FILE
    if not path.exists() and not databases.has_a_site():
        return secrets.token_urlsafe(50)  # `migrate` stores it, as it makes the site.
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

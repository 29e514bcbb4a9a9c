"""When the daily chores last ran and what went wrong, for the server and the owner to read."""

import json
import os
import time
from datetime import UTC, datetime

from django.conf import settings

FILE = "chores.json"
# The timer's runs can be 25.5 hours apart, on the night when the clocks go back.
_OVERDUE_SECONDS = 26 * 60 * 60


def write(troubles: list[str]) -> None:
    """The file is overwritten in place, which still works on a full disk."""
    with os.fdopen(os.open(settings.DATA_DIR / FILE, os.O_WRONLY | os.O_CREAT, 0o600), "w") as file:
        json.dump({"ran_at": time.time(), "troubles": troubles}, file)
        file.truncate()
        os.fsync(file.fileno())


def is_overdue() -> bool:
    ran_at, _ = _read()
    # A run in the future was made before the clock was put back.
    return abs(time.time() - ran_at) > _OVERDUE_SECONDS


def warnings() -> list[str]:
    ran_at, troubles = _read()
    when = f"{datetime.fromtimestamp(ran_at, UTC):%Y-%m-%d %H:%M} UTC"
    lines = [f"The daily chores reported at {when}: {each}" for each in troubles]
    if ran_at and is_overdue():
        lines.append(f"The daily chores last ran at {when}. `gin-rummy daily` runs them.")
    return lines


def _read() -> tuple[float, list[str]]:
    try:
        found = json.loads((settings.DATA_DIR / FILE).read_text())
        return found["ran_at"], found["troubles"]
    except (OSError, ValueError, TypeError, KeyError):
        return 0, []

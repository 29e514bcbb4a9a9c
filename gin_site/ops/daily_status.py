"""A file that records when `gin-rummy daily` last ran, and the errors of that run."""

import json
import os
import time
from datetime import UTC, datetime

from django.conf import settings

FILE = "chores.json"
# The systemd timer's runs can be 25.5 hours apart, on the night when summer time ends.
_OVERDUE_SECONDS = 26 * 60 * 60


def record_run(errors: list[str]) -> None:
    # Overwriting in place, and truncating only afterwards, still works on a full disk.
    with os.fdopen(os.open(settings.DATA_DIR / FILE, os.O_WRONLY | os.O_CREAT, 0o600), "w") as file:
        json.dump({"ran_at": time.time(), "troubles": errors}, file)
        file.truncate()
        os.fsync(file.fileno())


def is_overdue() -> bool:
    ran_at, _errors = _last_run()
    # A last run far in the future means that the clock has been put back, which counts as overdue.
    return abs(time.time() - ran_at) > _OVERDUE_SECONDS


def warnings() -> list[str]:
    ran_at, errors = _last_run()
    when = f"{datetime.fromtimestamp(ran_at, UTC):%Y-%m-%d %H:%M} UTC"
    lines = [f"The daily chores reported at {when}: {error}" for error in errors]
    if ran_at and is_overdue():
        lines.append(f"The daily chores last ran at {when}. `gin-rummy daily` runs them.")
    return lines


def _last_run() -> tuple[float, list[str]]:
    try:
        status = json.loads((settings.DATA_DIR / FILE).read_text())
        return status["ran_at"], status["troubles"]
    except (OSError, ValueError, TypeError, KeyError):
        return 0, []

"""What the daily chores leave for their next run, and for the owner's next command."""

import json
import os
import time
from dataclasses import asdict, dataclass, field
from datetime import UTC, datetime
from pathlib import Path

from django.conf import settings

FILE = "chores.json"
# The timer's runs can be 25.5 hours apart, on the night when the clocks go back.
_OVERDUE_SECONDS = 26 * 60 * 60


@dataclass
class Logbook:
    ran_at: float = 0
    """In seconds since 1970."""
    troubles: list[str] = field(default_factory=list)

    def is_overdue(self) -> bool:
        # A run in the future was made before the clock was put back.
        return abs(time.time() - self.ran_at) > _OVERDUE_SECONDS

    def save(self) -> None:
        """The file is overwritten in place, which still works on a full disk."""
        with os.fdopen(os.open(_path(), os.O_WRONLY | os.O_CREAT, 0o600), "w") as file:
            json.dump(asdict(self), file)
            file.truncate()
            os.fsync(file.fileno())


def read() -> Logbook:
    try:
        found = json.loads(_path().read_text())
        return Logbook(found["ran_at"], found["troubles"])
    except (OSError, ValueError, TypeError, KeyError):
        return Logbook()


def discard() -> None:
    _path().unlink(missing_ok=True)


def warnings() -> list[str]:
    book = read()
    when = f"{datetime.fromtimestamp(book.ran_at, UTC):%Y-%m-%d %H:%M} UTC"
    lines = [f"The daily chores reported at {when}: {each}" for each in book.troubles]
    if book.ran_at and book.is_overdue():
        lines.append(f"The daily chores last ran at {when}. `gin-rummy daily` runs them.")
    return lines


def _path() -> Path:
    return Path(settings.DATA_DIR, FILE)

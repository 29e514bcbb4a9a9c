"""Durable writes, and the lock on the data folder."""

import fcntl
import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from django.conf import settings
from django.core.management import CommandError

LOCK_FILE = "in-use"
_SCRATCH_PREFIX = ".unfinished-"


@contextmanager
def scratch_in(folder: Path) -> Iterator[Path]:
    """A temporary folder on the same disk, from which a finished file can be renamed."""
    remove_unfinished(folder)
    with (
        _locking(folder, fcntl.LOCK_SH),
        TemporaryDirectory(prefix=_SCRATCH_PREFIX, dir=folder) as scratch,
    ):
        yield Path(scratch)


def remove_unfinished(folder: Path) -> None:
    """A command at work there holds the folder's lock, so what is found is a killed one's."""
    with suppress(OSError), _locking(folder, fcntl.LOCK_EX | fcntl.LOCK_NB):
        for path in folder.glob(f"{_SCRATCH_PREFIX}*"):
            shutil.rmtree(path, ignore_errors=True)


def put_in_place(draft: Path, path: Path) -> None:
    """The file appears whole or not at all, readable by its owner alone."""
    draft.chmod(0o600)
    _flush(draft)
    draft.replace(path)
    _flush(path.parent)


@contextmanager
def holding_the_site(alone: bool) -> Iterator[None]:
    """Servers share this lock, and a restore needs it to itself."""
    with (settings.DATA_DIR / LOCK_FILE).open("a") as lock:
        try:
            fcntl.flock(lock, (fcntl.LOCK_EX if alone else fcntl.LOCK_SH) | fcntl.LOCK_NB)
        except BlockingIOError:
            raise CommandError(
                "The site is running. Stop it, restore, and start it again."
                if alone
                else "A backup is being restored. Start the site when that has finished."
            ) from None
        yield


def one_at_a_time() -> AbstractContextManager[None]:
    """Migrations, restores and the daily chores take turns at the data folder."""
    return _locking(settings.DATA_DIR, fcntl.LOCK_EX)


@contextmanager
def _locking(folder: Path, how: int) -> Iterator[None]:
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        fcntl.flock(descriptor, how)
        yield
    finally:
        os.close(descriptor)


def _flush(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        if sys.platform == "darwin":  # There, fsync leaves the data in the drive's cache.
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
        else:
            os.fsync(descriptor)
    finally:
        os.close(descriptor)

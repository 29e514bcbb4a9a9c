"""Durable writes, which leave nothing behind if they are cut short."""

import fcntl
import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

_SCRATCH_PREFIX = ".unfinished-"


@contextmanager
def scratch_in(folder: Path) -> Iterator[Path]:
    """A temporary folder on the same disk, from which a finished file can be renamed."""
    remove_unfinished(folder)
    with (
        locking(folder, fcntl.LOCK_SH),
        TemporaryDirectory(prefix=_SCRATCH_PREFIX, dir=folder) as scratch,
    ):
        yield Path(scratch)


def remove_unfinished(folder: Path) -> None:
    """A command at work there holds the folder's lock, so what is found is a killed one's."""
    with suppress(OSError), locking(folder, fcntl.LOCK_EX | fcntl.LOCK_NB):
        for path in folder.glob(f"{_SCRATCH_PREFIX}*"):
            shutil.rmtree(path, ignore_errors=True)


def put_in_place(draft: Path, path: Path) -> None:
    """The file appears whole or not at all, readable by its owner alone."""
    draft.chmod(0o600)
    _flush(draft)
    draft.replace(path)
    _flush(path.parent)


@contextmanager
def locking(folder: Path, how: int) -> Iterator[None]:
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

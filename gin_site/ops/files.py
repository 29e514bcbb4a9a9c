"""Writing files so that a crash leaves either the whole file or none of it."""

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
def scratch_folder(parent: Path) -> Iterator[Path]:
    """Make a temporary folder in `parent`, so that a file in it can be renamed into place."""
    remove_abandoned_scratch(parent)
    with (
        lock_folder(parent, fcntl.LOCK_SH),
        TemporaryDirectory(prefix=_SCRATCH_PREFIX, dir=parent) as scratch,
    ):
        yield Path(scratch)


def remove_abandoned_scratch(parent: Path) -> None:
    """Delete the scratch folders that killed commands have left in `parent`."""
    # A running command holds a shared lock on `parent`, and then nothing is deleted.
    with suppress(OSError), lock_folder(parent, fcntl.LOCK_EX | fcntl.LOCK_NB):
        for path in parent.glob(f"{_SCRATCH_PREFIX}*"):
            shutil.rmtree(path, ignore_errors=True)


def move_into_place(draft: Path, path: Path) -> None:
    """Rename `draft` to `path` atomically and durably, with permissions for this user only."""
    draft.chmod(0o600)
    _flush_to_disk(draft)
    draft.replace(path)
    _flush_to_disk(path.parent)


@contextmanager
def lock_folder(folder: Path, flock_mode: int) -> Iterator[None]:
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        fcntl.flock(descriptor, flock_mode)
        yield
    finally:
        os.close(descriptor)


def _flush_to_disk(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        if sys.platform == "darwin":  # On macOS, fsync leaves the data in the drive's cache.
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
        else:
            os.fsync(descriptor)
    finally:
        os.close(descriptor)

"""The log of deletions and replaced recovery codes, which is applied again to a restored backup.

Each entry is stored twice: in a table, which all servers that share the database can read, and in a
JSON Lines file for each day in the data folder, which survives the loss of the database.
"""

import logging
import os
from collections.abc import Iterator
from datetime import date
from graphlib import TopologicalSorter
from pathlib import Path

from django.conf import settings
from django.core import serializers
from django.core.exceptions import ValidationError
from django.core.serializers.base import DeserializationError
from django.db import transaction

from game.models import Revocation, RevocationKind

logger = logging.getLogger(__name__)


def record(revocation: Revocation) -> None:
    """Log a revocation in the transaction that applies it. A failed file write is not fatal."""
    revocation.save(force_insert=True)
    transaction.on_commit(lambda: _append_to_file(revocation), robust=True)


def read_files() -> dict[int, Revocation]:
    """Return the revocations in the data folder's files, by id, skipping any damaged line."""
    return {entry.pk: entry for path in _folder().glob("*.jsonl") for entry in _read_file(path)}


def in_replay_order(revocations: list[Revocation]) -> list[Revocation]:
    """Sort for a restore: each new code after the one that it replaced, then players' deletions.

    Timestamps are not used, because the system clock may have been wrong.
    """
    by_hash = {entry.new_hash: entry for entry in revocations if entry.new_hash}
    replaced = {new: entry.old_hashes for new, entry in by_hash.items()}
    codes = [by_hash[new] for new in TopologicalSorter(replaced).static_order() if new in by_hash]
    return codes + [entry for entry in revocations if entry.kind == RevocationKind.DELETION]


def delete_before(cutoff: date) -> None:
    """Delete revocations from before `cutoff`. Copy to the files any that only the table has."""
    Revocation.objects.filter(at__date__lt=cutoff).delete()
    for path in _folder().glob("*.jsonl"):
        if path.stem < cutoff.isoformat():
            path.unlink()
    in_files = read_files()
    for revocation in Revocation.objects.all():
        if revocation.pk not in in_files:
            _append_to_file(revocation)


def _append_to_file(revocation: Revocation) -> None:
    _folder().mkdir(mode=0o700, exist_ok=True)
    with (_folder() / f"{revocation.at.date()}.jsonl").open("ab", buffering=0) as file:
        # The leading newline ends any line that a crash left half written.
        file.write(f"\n{serializers.serialize('jsonl', [revocation])}".encode())
        os.fsync(file.fileno())


def _read_file(path: Path) -> Iterator[Revocation]:
    for line in path.read_text("utf-8", errors="replace").splitlines():
        try:
            for entry in serializers.deserialize("jsonl", line):
                assert isinstance(entry.object, Revocation)
                entry.object.clean_fields()
                yield entry.object
        except (DeserializationError, ValidationError):
            logger.error("A line of %s is damaged.", path)


def _folder() -> Path:
    folder: Path = settings.DATA_DIR / "revocations"
    return folder

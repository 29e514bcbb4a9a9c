"""The list of deletions and replaced codes, which a restore carries out again.

The table serves servers that share a database. A copy in the data folder, with a file for each day,
outlives a database that is lost or damaged.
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


def note(revocation: Revocation) -> None:
    """Call this in the transaction that carries it out. A copy that fails is logged."""
    revocation.save(force_insert=True)
    transaction.on_commit(lambda: _copy(revocation), robust=True)


def copies() -> dict[int, Revocation]:
    """Those in the data folder, by their numbers. A damaged line is logged and left out."""
    return {each.pk: each for path in _folder().glob("*.jsonl") for each in _read(path)}


def in_order(revocations: list[Revocation]) -> list[Revocation]:
    """Each new code follows those that it replaced, and deletions come last. No clock is asked."""
    making = {each.new_hash: each for each in revocations if each.new_hash}
    replaced = {new: each.old_hashes for new, each in making.items()}
    codes = [making[new] for new in TopologicalSorter(replaced).static_order() if new in making]
    return codes + [each for each in revocations if each.kind == RevocationKind.DELETION]


def forget_before(cutoff: date) -> None:
    """Forget the old ones, and copy any of the rest that have no copy."""
    Revocation.objects.filter(at__date__lt=cutoff).delete()
    for path in _folder().glob("*.jsonl"):
        if path.stem < cutoff.isoformat():
            path.unlink()
    copied = copies()
    for revocation in Revocation.objects.all():
        if revocation.pk not in copied:
            _copy(revocation)


def _copy(revocation: Revocation) -> None:
    _folder().mkdir(mode=0o700, exist_ok=True)
    with (_folder() / f"{revocation.at.date()}.jsonl").open("ab", buffering=0) as file:
        # The first line break ends a line that a crash left unfinished.
        file.write(f"\n{serializers.serialize('jsonl', [revocation])}".encode())
        os.fsync(file.fileno())


def _read(path: Path) -> Iterator[Revocation]:
    for line in path.read_text("utf-8", errors="replace").splitlines():
        try:
            for each in serializers.deserialize("jsonl", line):
                assert isinstance(each.object, Revocation)
                each.object.clean_fields()
                yield each.object
        except (DeserializationError, ValidationError):
            logger.error("A line of %s is damaged.", path)


def _folder() -> Path:
    folder: Path = settings.DATA_DIR / "revocations"
    return folder

"""Deleting feedback messages and public notes, so that restoring a backup brings none back."""

import hashlib

from django.core.management import CommandError
from django.db import transaction

from game.models import Revocation, RevocationKind
from game.store import clock, revocations
from game.store.sqlite_wal import truncate_wal
from gin_site.feedback.models import Message, Note


def delete_texts(model: type[Message] | type[Note], ids: set[int]) -> None:
    """Delete these messages or notes, all or none, and record that for later restores."""
    if missing := ids - set(model.objects.values_list("pk", flat=True)):
        kind = model.__name__.lower()
        raise CommandError(f"There is no {kind} {min(missing)}, so none was deleted.")
    with transaction.atomic():
        texts = model.objects.filter(pk__in=ids)
        deleted = [_fingerprint(text) for text in texts]
        texts.delete()
        revocations.record(
            Revocation(kind=RevocationKind.TEXTS, at=clock.now(), players=[], old_hashes=deleted)
        )
    truncate_wal()


def delete_texts_again(recorded: list[Revocation], database_alias: str) -> None:
    """Repeat the recorded deletions of messages and notes in a backup that is being restored."""
    deleted = {fingerprint for revocation in recorded for fingerprint in revocation.old_hashes}
    for model in (Message, Note):
        for text in model.objects.using(database_alias):
            if _fingerprint(text) in deleted:
                text.delete()


def _fingerprint(text: Message | Note) -> str:
    """Identify a text by its kind, ID, day and a hash that is too short to reveal its words."""
    # The ID alone would not do, because IDs are used again after a restore.
    return f"{text} {hashlib.sha256(text.text.encode()).hexdigest()[:4]}"

"""Deleting messages and the owner's notes, so that no restore brings them back."""

import hashlib

from django.core.management import CommandError
from django.db import transaction

from game.models import Revocation, RevocationKind
from game.store import clock, revocations
from game.store.scrubbing import scrub
from gin_site.feedback.models import Message, Note


def delete(model: type[Message] | type[Note], numbers: set[int]) -> None:
    if missing := numbers - set(model.objects.values_list("pk", flat=True)):
        kind = model.__name__.lower()
        raise CommandError(f"There is no {kind} {min(missing)}, so none was deleted.")
    with transaction.atomic():
        texts = model.objects.filter(pk__in=numbers)
        marks = [_mark(text) for text in texts]
        texts.delete()
        revocations.note(
            Revocation(kind=RevocationKind.TEXTS, at=clock.now(), players=[], old_hashes=marks)
        )
    scrub()


def delete_again(notes: list[Revocation], database: str) -> None:
    marks = {mark for note in notes for mark in note.old_hashes}
    for model in (Message, Note):
        for text in model.objects.using(database):
            if _mark(text) in marks:
                text.delete()


def _mark(text: Message | Note) -> str:
    """A restore can give a number to a second text. The hash is too short to reveal the words."""
    return f"{text} {hashlib.sha256(text.text.encode()).hexdigest()[:4]}"

from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError

from gin_site.feedback.formatting import quoted
from gin_site.feedback.forms import VisibleTextField
from gin_site.feedback.models import Note
from gin_site.ops import deletions, safeguards

_MAX_CHARS = 1000


class Command(BaseCommand):
    help = 'Post a public note under "You asked" on the About page, or list the notes there.'

    def add_arguments(self, parser: ArgumentParser) -> None:
        one_of = parser.add_mutually_exclusive_group().add_argument
        one_of("text", nargs="?", help="the note, in quotes; it is shown as plain text")
        one_of("--delete", metavar="NUMBER", type=int, help="take this note down")

    def handle(self, *args: Any, text: str | None, delete: int | None, **options: Any) -> None:
        safeguards.require_migrated_site()
        if text is not None:
            note = Note.objects.create(text=_clean_note(text))
            self.stdout.write(f"Note {note.pk} is on the About page.")
        elif delete is not None:
            deletions.delete_texts(Note, {delete})
            self.stdout.write(f"Note {delete} is deleted.")
        else:
            encoding = self.stdout.encoding or "utf-8"
            notes = [quoted(note, encoding) for note in Note.objects.order_by("pk")]
            self.stdout.write("\n".join(notes) or "No notes.")


def _clean_note(typed: str) -> str:
    text = VisibleTextField().to_python(typed)
    if not text:
        raise CommandError("The note is empty.")
    if len(text) > _MAX_CHARS:
        raise CommandError(f"The note has {len(text)} characters, and the limit is {_MAX_CHARS}.")
    try:
        text.encode()
    except UnicodeEncodeError:
        raise CommandError("The note must be text in UTF-8.") from None
    return text

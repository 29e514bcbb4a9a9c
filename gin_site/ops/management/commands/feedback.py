import io
import sys
import unicodedata
from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError

from gin_site.feedback import mail
from gin_site.feedback.formatting import EXPORT_FORMATS, quoted
from gin_site.feedback.models import Message
from gin_site.ops import daily_status, deletions, safeguards


class Command(BaseCommand):
    help = "Print the unread messages. Those that are shown on a terminal are marked as read."

    def add_arguments(self, parser: ArgumentParser) -> None:
        one_of = parser.add_mutually_exclusive_group().add_argument
        one_of("--all", action="store_true", help="print the read ones too")
        one_of("--search", metavar="TEXT", help="print all that hold this text, in any case")
        one_of("--delete", metavar="NUMBER", type=int, nargs="+", help="delete these messages")
        one_of("--export", choices=EXPORT_FORMATS, help="write out every message; marks none")
        one_of("--mail", action="store_true", help="mail the unread ones to GIN_MAIL_TO")
        parser.add_argument(
            "--mark-read", action="store_true", help="mark what is printed to a pipe or a file too"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        if options["mark_read"] and any(options[name] for name in ("delete", "export", "mail")):
            raise CommandError("--mark-read goes alone, or with --all or --search.")
        for warning in daily_status.warnings():
            self.stderr.write(warning)
        safeguards.require_this_release_or_older()
        # Output that goes to a pipe or a file may never be seen, so by default it stays unread.
        self.marks_read = options["mark_read"] or self.stdout.isatty()
        messages = Message.objects.order_by("pk")
        if ids := set(options["delete"] or []):
            safeguards.require_migrated_site()
            deletions.delete_texts(Message, ids)
            self.stdout.write(f"Messages deleted: {len(ids)}")
        elif options["export"]:
            if isinstance(sys.stdout, io.TextIOWrapper):
                sys.stdout.reconfigure(encoding="utf-8")
            self.stdout.write(EXPORT_FORMATS[options["export"]](messages), ending="")
        elif options["mail"]:
            self.stdout.write(f"Messages mailed: {mail.send_unread()}")
        elif options["search"] is not None:
            query = _normalised(options["search"])
            matches = [message for message in messages if query in _normalised(message.text)]
            self._print(matches, "No match.")
        elif options["all"]:
            self._print(list(messages), "No messages.")
        else:
            self._print(list(messages.filter(is_read=False)), "No unread messages.")

    def _print(self, messages: list[Message], if_empty: str) -> None:
        encoding = self.stdout.encoding or "utf-8"
        for message in messages:
            self.stdout.write(quoted(message, encoding) + "\n")
            # Flush before marking, so that a message that cannot be written out stays unread.
            self.stdout.flush()
            if self.marks_read:
                Message.objects.filter(pk=message.pk, is_read=False).update(is_read=True)
        if not messages:
            self.stdout.write(if_empty)
        elif not self.marks_read and not all(message.is_read for message in messages):
            self.stderr.write("These stay unread, as this is no terminal. --mark-read marks them.")


def _normalised(text: str) -> str:
    """Normalise text so that a search ignores case, accents, spacing and curly apostrophes."""
    letters = unicodedata.normalize("NFKD", text.replace("\N{RIGHT SINGLE QUOTATION MARK}", "'"))
    return " ".join("".join(c for c in letters if not unicodedata.combining(c)).casefold().split())

import io
import sys
import unicodedata
from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError

from gin_site.feedback import exports, mail
from gin_site.feedback.models import Message
from gin_site.feedback.terminal import quoted
from gin_site.ops import daily_status, deletions, safeguards


class Command(BaseCommand):
    help = "Print the unread messages. Those that are shown on a terminal are marked as read."

    def add_arguments(self, parser: ArgumentParser) -> None:
        one_of = parser.add_mutually_exclusive_group().add_argument
        one_of("--all", action="store_true", help="print the read ones too")
        one_of("--search", metavar="TEXT", help="print all that hold this text, in any case")
        one_of("--delete", metavar="NUMBER", type=int, nargs="+", help="delete these messages")
        one_of("--export", choices=exports.FORMATS, help="write out every message; marks none")
        one_of("--mail", action="store_true", help="mail the unread ones to GIN_MAIL_TO")
        parser.add_argument(
            "--mark-read", action="store_true", help="mark what is printed to a pipe or a file too"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        if options["mark_read"] and any(options[each] for each in ("delete", "export", "mail")):
            raise CommandError("--mark-read goes alone, or with --all or --search.")
        for warning in daily_status.warnings():
            self.stderr.write(warning)
        safeguards.require_this_release_or_older()
        # A pipe takes text that its reader may never show.
        self.is_seen = options["mark_read"] or self.stdout.isatty()
        messages = Message.objects.order_by("pk")
        if numbers := set(options["delete"] or []):
            safeguards.require_migrated_site()
            deletions.delete_texts(Message, numbers)
            self.stdout.write(f"Messages deleted: {len(numbers)}")
        elif options["export"]:
            if isinstance(sys.stdout, io.TextIOWrapper):
                sys.stdout.reconfigure(encoding="utf-8")
            self.stdout.write(exports.FORMATS[options["export"]](messages), ending="")
        elif options["mail"]:
            self.stdout.write(f"Messages mailed: {mail.send_unread()}")
        elif options["search"] is not None:
            wanted = _folded(options["search"])
            self._print([each for each in messages if wanted in _folded(each.text)], "No match.")
        elif options["all"]:
            self._print(list(messages), "No messages.")
        else:
            self._print(list(messages.filter(is_read=False)), "No unread messages.")

    def _print(self, messages: list[Message], if_none: str) -> None:
        encoding = self.stdout.encoding or "utf-8"
        for message in messages:
            self.stdout.write(quoted(message, encoding) + "\n")
            # A message that could not be written out stays unread.
            self.stdout.flush()
            if self.is_seen:
                Message.objects.filter(pk=message.pk, is_read=False).update(is_read=True)
        if not messages:
            self.stdout.write(if_none)
        elif not self.is_seen and not all(message.is_read for message in messages):
            self.stderr.write("These stay unread, as this is no terminal. --mark-read marks them.")


def _folded(text: str) -> str:
    """The same for text that differs only in case, accents, spacing or curly apostrophes."""
    letters = unicodedata.normalize("NFKD", text.replace("\N{RIGHT SINGLE QUOTATION MARK}", "'"))
    return " ".join("".join(c for c in letters if not unicodedata.combining(c)).casefold().split())

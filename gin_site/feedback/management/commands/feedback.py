from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import OperationalError

from gin_site.feedback.models import Message
from gin_site.feedback.terminal import quoted


class Command(BaseCommand):
    help = "Print the unread messages, and mark them as read."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--all", action="store_true", help="print the read ones too")

    def handle(self, *args: Any, **options: Any) -> None:
        wanted = Message.objects.all() if options["all"] else Message.objects.filter(is_read=False)
        try:
            messages = list(wanted.order_by("pk"))
        except OperationalError as error:
            raise CommandError(
                f"Cannot read a site in {settings.DATA_DIR}: {error}. "
                "Set GIN_DATA_DIR to the folder that the server uses."
            ) from error

        encoding = getattr(self.stdout, "encoding", None) or "utf-8"
        for message in messages:
            self.stdout.write(f"{message}\n{quoted(message.text, encoding)}\n\n")
            # A message that could not be written out stays unread.
            self.stdout.flush()
            wanted.filter(pk=message.pk).update(is_read=True)
        if not messages:
            self.stdout.write("No messages." if options["all"] else "No unread messages.")

"""Mails the unread messages to the owner."""

import os
from typing import Any
from urllib.parse import unquote, urlsplit

from django.core.mail import EmailMessage, get_connection
from django.core.management import CommandError

from gin_site.feedback.models import Message
from gin_site.feedback.terminal import quoted

_MESSAGES_A_MAIL = 100
_THIS_MACHINE = ("localhost", "127.0.0.1", "::1")


def is_wanted() -> bool:
    return bool(_recipients())


def send_unread() -> int:
    """Returns how many were sent. A message is marked as read once the server has accepted it."""
    if not (recipients := _recipients()):
        raise CommandError("Set GIN_MAIL_TO to the address that feedback should go to.")
    sender = os.environ.get("GIN_MAIL_FROM") or recipients[0]
    server, count = get_connection(timeout=30, **_server()), 0
    while batch := list(Message.objects.filter(is_read=False).order_by("pk")[:_MESSAGES_A_MAIL]):
        subject = f"Gin Rummy feedback: {len(batch)} new"
        body = "\n".join(quoted(message, "utf-8") for message in batch)
        try:
            EmailMessage(subject, body, sender, recipients, connection=server).send()
        except (OSError, ValueError) as error:
            raise CommandError(
                f"The mail was not sent, and its messages stay unread: {error}"
            ) from error
        count += Message.objects.filter(pk__in=[each.pk for each in batch]).update(is_read=True)
    return count


def _recipients() -> list[str]:
    return [each.strip() for each in os.environ.get("GIN_MAIL_TO", "").split(",") if each.strip()]


def _server() -> dict[str, Any]:
    try:
        url = urlsplit(os.environ.get("GIN_SMTP_URL", "").strip() or "smtp://localhost:25")
        usual_port = {"smtp": 587, "smtps": 465}[url.scheme]
        if not url.hostname:
            raise ValueError
        return {
            "host": url.hostname,
            "port": url.port or usual_port,
            "username": unquote(url.username or ""),
            "password": unquote(url.password or ""),
            "use_ssl": url.scheme == "smtps",
            # Nothing leaves the machine in the clear.
            "use_tls": url.scheme == "smtp" and url.hostname not in _THIS_MACHINE,
        }
    except (KeyError, ValueError):
        raise CommandError(
            "GIN_SMTP_URL must look like smtp://user:password@mail.example.com:587, or smtps://…"
        ) from None

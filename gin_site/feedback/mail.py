"""Mail to the owner: the unread messages, and whatever else they must hear of."""

import os
from smtplib import SMTPRecipientsRefused
from urllib.parse import unquote, urlsplit

from django.core.mail import EmailMessage
from django.core.mail.backends.smtp import EmailBackend
from django.core.management import CommandError

from gin_site.feedback.models import Message
from gin_site.feedback.terminal import harmless, quoted

_USUAL_PORTS = {"smtp": 587, "smtps": 465}
_MESSAGES_A_MAIL = 100
_THIS_MACHINE = ("localhost", "127.0.0.1", "::1")


def recipients() -> list[str]:
    addresses = os.environ.get("GIN_MAIL_TO", "").split(",")
    return [address.strip() for address in addresses if address.strip()]


def send_unread() -> int:
    """Returns how many were sent. They are marked as read once every recipient is accepted."""
    _connection()  # A wrong setting is named even on a day with nothing to send.
    count = 0
    while batch := list(Message.objects.filter(is_read=False).order_by("pk")[:_MESSAGES_A_MAIL]):
        body = "\n".join(quoted(message, "utf-8") for message in batch)
        send(f"Gin Rummy feedback: {len(batch)} new", body)
        count += Message.objects.filter(pk__in=[each.pk for each in batch]).update(is_read=True)
    return count


def send(subject: str, body: str) -> None:
    connection = _connection()
    sender = os.environ.get("GIN_MAIL_FROM") or recipients()[0]
    refused: dict[str, tuple[int, bytes]] = {}
    try:
        with connection:
            # Each recipient gets a separate mail: Django ignores a refusal unless all are refused.
            for recipient in recipients():
                try:
                    EmailMessage(subject, body, sender, [recipient], connection=connection).send()
                except SMTPRecipientsRefused as error:
                    refused |= error.recipients
        if refused:
            raise SMTPRecipientsRefused(refused)
    except (OSError, ValueError) as error:
        raise CommandError(
            f"Mail through {connection.host}:{connection.port} failed, so feedback stays unread. "
            "Check GIN_SMTP_URL, GIN_MAIL_TO and GIN_MAIL_FROM. "
            + harmless(f"{type(error).__name__}: {error}")
        ) from error


def _connection() -> EmailBackend:
    if not recipients():
        raise CommandError("Set GIN_MAIL_TO to the address that feedback should go to.")
    # There is no default, since a stock machine's own server takes mail that it never delivers.
    try:
        url = urlsplit(os.environ.get("GIN_SMTP_URL", "").strip())
        usual_port = _USUAL_PORTS[url.scheme]
        user, password = unquote(url.username or ""), unquote(url.password or "")
        if not (url.hostname and (user + password).isascii()):
            raise ValueError
        return EmailBackend(
            url.hostname,
            url.port or usual_port,
            user,
            password,
            use_ssl=url.scheme == "smtps",
            # Nothing leaves the machine in the clear.
            use_tls=url.scheme == "smtp" and url.hostname not in _THIS_MACHINE,
            timeout=30,
        )
    except (KeyError, ValueError):
        raise CommandError(
            "Set GIN_SMTP_URL to your mail server, as smtp://user:password@mail.example.com:587 "
            "or smtps://…, with the user and the password in ASCII."
        ) from None

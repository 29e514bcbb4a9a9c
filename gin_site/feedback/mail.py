"""Sends mail to the site's owner: unread feedback, and reports of failed maintenance."""

import os
from smtplib import SMTPRecipientsRefused
from urllib.parse import unquote, urlsplit

from django.core.mail import EmailMessage
from django.core.mail.backends.smtp import EmailBackend
from django.core.management import CommandError

from gin_site.feedback.formatting import escape_controls, quoted
from gin_site.feedback.models import Message

_DEFAULT_PORTS = {"smtp": 587, "smtps": 465}
_MESSAGES_PER_MAIL = 100
_LOOPBACK_HOSTS = ("localhost", "127.0.0.1", "::1")


def recipients() -> list[str]:
    addresses = os.environ.get("GIN_MAIL_TO", "").split(",")
    return [address.strip() for address in addresses if address.strip()]


def send_unread() -> int:
    """Mail the unread messages and count them. Mark them read only if every recipient accepts."""
    _connection()  # Report a wrong setting even on a day with nothing to send.
    count = 0
    unread = Message.objects.filter(is_read=False).order_by("pk")
    while batch := list(unread[:_MESSAGES_PER_MAIL]):
        body = "\n".join(quoted(message, "utf-8") for message in batch)
        send(f"Gin Rummy feedback: {len(batch)} new", body)
        count += Message.objects.filter(pk__in=[sent.pk for sent in batch]).update(is_read=True)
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
            + escape_controls(f"{type(error).__name__}: {error}")
        ) from error


def _connection() -> EmailBackend:
    if not recipients():
        raise CommandError("Set GIN_MAIL_TO to the address that feedback should go to.")
    # There is no default server, since localhost's often accepts mail that it never delivers.
    try:
        url = urlsplit(os.environ.get("GIN_SMTP_URL", "").strip())
        default_port = _DEFAULT_PORTS[url.scheme]
        user, password = unquote(url.username or ""), unquote(url.password or "")
        if not (url.hostname and (user + password).isascii()):
            raise ValueError
        return EmailBackend(
            url.hostname,
            url.port or default_port,
            user,
            password,
            use_ssl=url.scheme == "smtps",
            # Require STARTTLS for any other machine, so that no mail travels unencrypted.
            use_tls=url.scheme == "smtp" and url.hostname not in _LOOPBACK_HOSTS,
            timeout=30,
        )
    except (KeyError, ValueError):
        raise CommandError(
            "Set GIN_SMTP_URL to your mail server, as smtp://user:password@mail.example.com:587 "
            "or smtps://…, with the user and the password in ASCII."
        ) from None

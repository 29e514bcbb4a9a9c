"""The daily chores. What goes wrong in one holds up no other, and the owner is told of it."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from django.core.management import CommandError

from gin_site.feedback import mail
from gin_site.ops import backups, databases, logbook
from gin_site.ops.expiry import Expiry

Say = Callable[[str], object]


def do(say: Say, is_clock_right: bool) -> list[str]:
    """Says each thing that was done, and returns what went wrong."""
    book = logbook.read()
    troubles: list[str] = []

    @contextmanager
    def trying(what: str) -> Iterator[None]:
        try:
            yield
        except CommandError as error:
            troubles.append(str(error))
        except Exception as error:  # Damage can take any form, and each must reach the owner.
            troubles.append(f"{what} failed: {error}")

    with trying("Opening the site"):
        databases.require_a_current_site()
        expiry, damage = Expiry(book, is_clock_right), databases.kind().damage()
        # A gap is noted before today's backup hides it, in case this run is cut short.
        with trying("Writing the logbook"):
            book.save()
        if damage:
            troubles.append(
                f"The database in {databases.kind().place()} is damaged ({damage}). No visitor is "
                "cleared and no backup expires until you restore one from before the damage."
            )
        else:
            with trying("Clearing visitors"):
                say(expiry.clear_visitors())
        with trying("The backup"):
            say(f"Backed up in {backups.keep('daily')}")
        if not damage:
            with trying("Deleting old backups"):
                if retired := backups.retire_sqlite_site():
                    say(f"The SQLite site that PostgreSQL replaced will expire in {retired}")
                say(expiry.delete_backups())
        with trying("Mailing the feedback"):
            say(_mail_feedback())
        with trying("Removing traces"):
            databases.kind().remove_traces(since=None)

    if troubles and mail.is_wanted():
        with trying("Mailing these troubles"):
            mail.send("Gin Rummy needs your attention", "\n\n".join(troubles))
    with trying("Writing the logbook"):
        book.ran_at, book.troubles = time.time(), list(dict.fromkeys(troubles))
        book.save()
    return list(dict.fromkeys(troubles))


def _mail_feedback() -> str:
    if not mail.is_wanted():
        return "Feedback is not mailed, since GIN_MAIL_TO is not set."
    return f"Messages mailed: {mail.send_unread()}"

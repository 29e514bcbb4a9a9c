"""The daily chores. What goes wrong in one holds up no other, and the owner is told of it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from django.core.management import CommandError
from django.db import connection

from gin_site.feedback import mail
from gin_site.ops import backups, databases, expiry, logbook, sqlite

Say = Callable[[str], object]


def do(say: Say, is_clock_right: bool, was_clock_behind: bool) -> list[str]:
    """Says each thing that was done, and returns what went wrong."""
    troubles: list[str] = []
    is_open = False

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
        is_open = True
        with trying("The backup"):
            say(f"Backed up in {backups.keep('daily')}")
        with trying("Checking the database and the clock"):
            _refuse_if_damaged()
            now = expiry.accept_the_clock(is_clock_right or was_clock_behind)
            expiry.date_from_today(everything=was_clock_behind)
            with trying("Clearing visitors"):
                say(expiry.clear_visitors(now))
            with trying("Deleting old backups"):
                if retired := backups.retire_sqlite_site():
                    say(f"The SQLite site that PostgreSQL replaced will expire in {retired}")
                say(f"Expired backups deleted: {backups.delete_expired(now)}")
        with trying("Mailing the feedback"):
            say(_mail_feedback())
        with trying("Removing traces"):
            databases.kind().remove_traces(since=None)

    if troubles and mail.is_wanted():
        with trying("Mailing these troubles"):
            mail.send("Gin Rummy needs your attention", "\n\n".join(troubles))
    with trying("Writing the logbook"):
        if is_open:  # Otherwise the chores stay overdue, and the server tries them again.
            logbook.write(list(dict.fromkeys(troubles)))
    return list(dict.fromkeys(troubles))


def _refuse_if_damaged() -> None:
    # PostgreSQL has no check that an ordinary role may run.
    if databases.kind() is sqlite and (damage := sqlite.damage_in(connection)):
        raise CommandError(
            f"The database in {sqlite.place()} is damaged ({damage}). No visitor is "
            "cleared and no backup expires until you restore one from before the damage."
        )


def _mail_feedback() -> str:
    if not mail.is_wanted():
        return "Feedback is not mailed, since GIN_MAIL_TO is not set."
    return f"Messages mailed: {mail.send_unread()}"

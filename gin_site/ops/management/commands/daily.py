from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import connection

from gin_site import environment
from gin_site.feedback import mail
from gin_site.ops import backups, databases, expiry, locks, logbook, sqlite


class Command(BaseCommand):
    help = "Back up, check the database, clear expired visitors and backups, and mail feedback."

    def add_arguments(self, parser: ArgumentParser) -> None:
        one_of = parser.add_mutually_exclusive_group().add_argument
        one_of("--clock-is-right", action="store_true", help="delete what a jump had held back")
        one_of("--clock-was-behind", action="store_true", help="date what is stored from today")

    def handle(self, *args: Any, clock_is_right: bool, clock_was_behind: bool, **_: Any) -> None:
        # A folder that never held a site is a wrong setting, and is left as it is.
        if not (databases.signs_of_a_site() or databases.has_a_site()):
            databases.require_a_site()
        environment.make_data_dir(settings.DATA_DIR)
        self.troubles: list[str] = []
        is_open = False
        with locks.one_at_a_time():
            with self._trying("Opening the site"):
                databases.require_a_current_site()
                is_open = True
                self._do_the_chores(clock_is_right, clock_was_behind)
            if self.troubles and mail.is_wanted():
                with self._trying("Mailing these troubles"):
                    mail.send("Gin Rummy needs your attention", "\n\n".join(self.troubles))
            if is_open:  # Otherwise the chores stay overdue, and the server tries them again.
                with self._trying("Writing the logbook"):
                    logbook.write(self.troubles)
        if self.troubles:
            raise CommandError("\n".join(["Not every chore was done.", *self.troubles]))

    def _do_the_chores(self, is_clock_right: bool, was_clock_behind: bool) -> None:
        say = self.stdout.write
        with self._trying("The backup"):
            say(f"Backed up in {backups.keep('daily')}")
        with self._trying("Checking the database and the clock"):
            _refuse_if_damaged()
            if was_clock_behind:  # This comes first, so that a run that is cut short loses nothing.
                expiry.date_from_today(everything=True)
            now = expiry.accept_the_clock(is_clock_right or was_clock_behind)
            expiry.date_from_today(everything=False)
            with self._trying("Clearing visitors"):
                say(expiry.clear_visitors(now))
            with self._trying("Deleting old backups"):
                if retired := backups.retire_sqlite_site():
                    say(f"The SQLite site that PostgreSQL replaced will expire in {retired}")
                say(f"Expired backups deleted: {backups.delete_expired(now)}")
        with self._trying("Mailing the feedback"):
            if mail.is_wanted():
                say(f"Messages mailed: {mail.send_unread()}")
            else:
                say("Feedback is not mailed, since GIN_MAIL_TO is not set.")
        with self._trying("Removing traces"):
            databases.kind().remove_traces(since=None)

    @contextmanager
    def _trying(self, what: str) -> Iterator[None]:
        """What goes wrong in one chore holds up no other, and the owner is told of it."""
        try:
            yield
        except Exception as error:  # Damage can take any form.
            trouble = str(error) if isinstance(error, CommandError) else f"{what} failed: {error}"
            if trouble not in self.troubles:
                self.troubles.append(trouble)


def _refuse_if_damaged() -> None:
    # PostgreSQL has no check that an ordinary role may run.
    if databases.kind() is sqlite and (damage := sqlite.damage_in(connection)):
        raise CommandError(
            f"The database in {sqlite.place()} is damaged ({damage}). No visitor is "
            "cleared and no backup expires until you restore one from before the damage."
        )

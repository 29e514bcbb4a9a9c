from typing import Any

from django.conf import settings
from django.core.management.commands import migrate
from django.db import connection

from gin_site import environment
from gin_site.ops import backups, databases, formats, locks, logbook


class Command(migrate.Command):
    help = "Make the data folder and the secret key, copy the database, and bring it up to date."
    # The checks open the database, and would make an empty file in place of a lost one.
    requires_system_checks = []

    def handle(self, *args: Any, **options: Any) -> None:
        kind, is_for_real = databases.kind(), not (options["plan"] or options["check_unapplied"])
        environment.make_data_dir(settings.DATA_DIR)
        with locks.migrating():
            if has_a_site := databases.has_a_site():
                databases.require_a_known_site()  # This loads the key, for the workers to inherit.
            else:
                databases.refuse_if_lost()
            # A new site gets its key before its tables, so that it is never found without one.
            if is_for_real and not kind.shared_key():
                kind.keep_key(str(settings.SECRET_KEY))
            if is_for_real and has_a_site and formats.is_behind(connection):
                path = backups.keep_before_upgrade()
                self.stdout.write(f"Before upgrading, the site was copied to {path}")
            super().handle(*args, **options)
            if is_for_real and not has_a_site:
                logbook.write(troubles=[])  # Nothing is overdue on a new site.

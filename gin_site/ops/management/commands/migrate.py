from typing import Any

from django.conf import settings
from django.core.management.commands import migrate
from django.db import connection
from django.utils import timezone

from gin_site import environment
from gin_site.ops import backups, daily_status, locks, safeguards, schema
from gin_site.ops.backends import current_backend


class Command(migrate.Command):
    help = "Make the data folder and the secret key, copy the database, and bring it up to date."
    # Django's checks open the database, and would make an empty file in place of a lost one.
    requires_system_checks = []

    def handle(self, *args: Any, **options: Any) -> None:
        will_write = not (options["plan"] or options["check_unapplied"])
        environment.make_data_dir(settings.DATA_DIR)
        with locks.migration_lock():
            if has_site := safeguards.database_has_site():
                # This also loads the secret key, so that a server's workers inherit it.
                safeguards.require_this_release_or_older()
            else:
                safeguards.refuse_if_database_lost()
            # Store a new site's key before its tables, so that no crash leaves them without a key.
            if will_write and not current_backend().key_in_database():
                current_backend().store_key(str(settings.SECRET_KEY))
            if will_write and has_site and schema.needs_migrating(connection):
                # A same-day retry overwrites this backup unless more migrations have been applied,
                # so a restart loop neither fills the disk nor loses the copy from before them.
                prefix = f"{timezone.localdate()}-{len(schema.applied_migrations(connection))}"
                path = backups.create("before-upgrade", prefix)
                self.stdout.write(f"Before upgrading, the site was copied to {path}")
            super().handle(*args, **options)
            if will_write and not has_site:
                daily_status.record_run(errors=[])  # A new site needs no `gin-rummy daily` yet.

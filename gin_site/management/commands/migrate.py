from typing import Any

from django.conf import settings
from django.core.management.commands import migrate

from gin_site import environment


class Command(migrate.Command):
    help = "Make the data folder and its secret key, then bring the database up to date."

    def execute(self, *args: Any, **options: Any) -> Any:
        environment.make_data_dir(settings.DATA_DIR)
        environment.secret_key(settings.DATA_DIR)
        return super().execute(*args, **options)

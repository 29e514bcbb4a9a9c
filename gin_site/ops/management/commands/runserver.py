from typing import Any

from django.conf import settings
from django.contrib.staticfiles.management.commands import runserver
from django.core.management import call_command

from gin_site.ops import catalogues


class Command(runserver.Command):
    help = "Migrate, then start the development server with DEBUG on."

    def handle(self, *args: Any, **options: Any) -> None:
        settings.DEBUG = True
        super().handle(*args, **options)

    def check_migrations(self) -> None:
        call_command("migrate", verbosity=0)
        catalogues.compile_all()

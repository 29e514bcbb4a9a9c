import os
import re
from argparse import ArgumentParser, ArgumentTypeError
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, call_command

from gin_site import environment
from gin_site.ops import catalogues, locks
from gin_site.ops.backends import current_backend
from gin_site.ops.server import Server

# django-htmx ships these too. No page loads them, and compressing them would slow every start.
_UNUSED = ["hx-*.js", "htm*-4*.js", "htmx-2.js"]


def address(text: str) -> str:
    match = re.fullmatch(r"\S+:([0-9]{1,5})", text)
    if not match or int(match[1]) > 65535:
        raise ArgumentTypeError(f"{text!r} is not HOST:PORT, such as 127.0.0.1:8000")
    return text


def count(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise ArgumentTypeError(f"{text!r} is not a whole number of 1 or more")
    return int(text)


class Command(BaseCommand):
    help = "Prepare the data folder, migrate, and serve the site under gunicorn."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--bind",
            type=address,
            default="127.0.0.1:8000",
            metavar="HOST:PORT",
            help="where to listen (default: %(default)s)",
        )
        parser.add_argument(
            "--workers",
            type=count,
            default=2,
            metavar="N",
            help="how many processes serve (default: %(default)s)",
        )

    def handle(self, *args: Any, bind: str, workers: int, **options: Any) -> None:
        os.umask(0o077)
        environment.make_data_dir(settings.DATA_DIR)
        with locks.server_lock():
            # All of this happens before the fork, so that workers have nothing to race for.
            call_command("migrate", verbosity=0)
            call_command("collectstatic", interactive=False, verbosity=0, ignore_patterns=_UNUSED)
            catalogues.compile_all()
            self.stdout.write(f"Games and feedback are kept in {current_backend().location()}")
            self.stdout.flush()
            Server(bind, workers).run()

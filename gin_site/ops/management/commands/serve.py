"""Serves the site with gunicorn's threaded workers. Slow clients are left to the reverse proxy."""

import gc
import os
import re
import socket
import sys
from argparse import ArgumentParser, ArgumentTypeError
from pathlib import Path
from tempfile import TemporaryFile
from threading import Thread
from typing import Any
from wsgiref.types import WSGIApplication

from django.conf import settings
from django.core.management import BaseCommand, call_command
from django.db import connections
from django.template import engines
from django.urls import get_resolver
from gunicorn.app.base import BaseApplication
from gunicorn.arbiter import Arbiter
from gunicorn.http.message import Request
from gunicorn.workers.base import Worker

from gin_site import environment
from gin_site.ops import background, catalogues, locks
from gin_site.ops.backends import current_backend

# With fewer, writes that wait for the database could hold every thread. More only cost memory.
THREADS_PER_WORKER = 8
_DEFER_ACCEPT_SECONDS = 60
# django-htmx ships these scripts. No page loads them, and compressing them would slow every start.
_UNUSED_SCRIPTS = ["hx-*.js", "htm*-4*.js", "htmx-2.js"]


class Command(BaseCommand):
    help = "Prepare the data folder, migrate, and serve the site under gunicorn."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--bind",
            type=_host_and_port,
            default="127.0.0.1:8000",
            metavar="HOST:PORT",
            help="where to listen (default: %(default)s)",
        )
        parser.add_argument(
            "--workers",
            type=_positive_integer,
            default=2,
            metavar="N",
            help="how many processes serve (default: %(default)s)",
        )

    def handle(self, *args: Any, bind: str, workers: int, **options: Any) -> None:
        os.umask(0o077)
        environment.make_data_dir(settings.DATA_DIR)
        with locks.server_lock():
            # Prepare everything before gunicorn forks, so that the workers do not race to do it.
            call_command("migrate", verbosity=0)
            call_command(
                "collectstatic", interactive=False, verbosity=0, ignore_patterns=_UNUSED_SCRIPTS
            )
            catalogues.compile_all()
            self.stdout.write(f"Games and feedback are kept in {current_backend().location()}")
            self.stdout.flush()
            Server(bind, workers).run()


def _host_and_port(text: str) -> str:
    match = re.fullmatch(r"\S+:([0-9]{1,5})", text)
    if not match or int(match[1]) > 65535:
        raise ArgumentTypeError(f"{text!r} is not HOST:PORT, such as 127.0.0.1:8000")
    return text


def _positive_integer(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise ArgumentTypeError(f"{text!r} is not a whole number of 1 or more")
    return int(text)


class Server(BaseApplication):  # type: ignore[misc]  # gunicorn has no type annotations.
    def __init__(self, bind: str, workers: int) -> None:
        lock_file = TemporaryFile()  # noqa: SIM115  # It stays open for the workers to inherit.
        self.options = {
            "bind": bind,
            "workers": workers,
            "worker_class": "gthread",
            "threads": THREADS_PER_WORKER,
            # Load before forking, so that the workers share memory and the rate limits' counters.
            "preload_app": True,
            # gunicorn allows 8 KB at most, or no limit. The scorer's URL can hold a longer paste.
            "limit_request_line": 0,
            "pre_request": _truncate_long_path,
            # A browser may repeat a long URL in the next request's headers, such as Referer.
            "limit_request_field_size": settings.DATA_UPLOAD_MAX_MEMORY_SIZE,
            # By default gunicorn trusts a SCRIPT_NAME header, which a proxy passes on from anyone.
            "forwarder_headers": "",
            # gunicorn would create its control socket in the home folder, outside the data folder.
            "control_socket_disable": True,
            # Never log a visitor's IP address, as gunicorn's warnings or an access log would.
            "loglevel": "error",
            "when_ready": _when_ready,
            "post_worker_init": lambda _worker: Thread(
                target=background.run_jobs, args=[lock_file], daemon=True
            ).start(),
        }
        super().__init__()

    def load_config(self) -> None:
        for name, value in self.options.items():
            self.cfg.set(name, value)

    def load(self) -> WSGIApplication:
        # This import indexes the static files, so it has to come after `collectstatic`.
        from gin_site.wsgi import application

        get_resolver().check()  # This imports every view.
        # Compile the game's templates now, or every busy thread would do so just after a restart.
        jinja = engines["jinja2"]
        for folder in map(Path, jinja.template_dirs):
            for path in (*folder.glob("common/*.html"), *folder.glob("table/*.html")):
                jinja.get_template(str(path.relative_to(folder)))
        # gunicorn forks next, and processes must not share a database connection.
        connections.close_all()
        # Keep the garbage collector off the loaded objects, so that their memory stays shared.
        gc.freeze()
        return application


def _when_ready(arbiter: Arbiter) -> None:
    [listener] = arbiter.LISTENERS
    if sys.platform == "linux" and listener.family != socket.AF_UNIX:
        # Browsers open spare connections, and gunicorn would give each a thread for five seconds.
        # With this option the kernel holds a connection until the client sends something.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_DEFER_ACCEPT, _DEFER_ACCEPT_SECONDS)
    print(f"Gin Rummy is ready at {listener} (Ctrl-C stops it)", flush=True)


def _truncate_long_path(worker: Worker, request: Request) -> None:
    """Cut a huge path to a length that is still refused. Decoding it is slow, and not metered."""
    request.path = request.path[: len("%41") * (settings.MAX_PATH_BYTES + 1)]

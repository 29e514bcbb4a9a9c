"""gunicorn's stock threaded worker, set up for this site. Slow clients are left to the proxy."""

import gc
import socket
import sys
from pathlib import Path
from tempfile import TemporaryFile
from threading import Thread
from wsgiref.types import WSGIApplication

from django.conf import settings
from django.db import connections
from django.template import engines
from django.urls import get_resolver
from gunicorn.app.base import BaseApplication
from gunicorn.arbiter import Arbiter
from gunicorn.http.message import Request
from gunicorn.workers.base import Worker

from gin_site.ops import background

# Fewer would leave none for pages while writes wait. More cost memory and carry no more players.
THREADS = 8
_SILENT_SECONDS = 60


class Server(BaseApplication):  # type: ignore[misc]  # gunicorn has no type annotations.
    def __init__(self, bind: str, workers: int) -> None:
        duty = TemporaryFile()  # noqa: SIM115  # Every worker inherits it, to lock.
        self.options = {
            "bind": bind,
            "workers": workers,
            "worker_class": "gthread",
            "threads": THREADS,
            # The workers share what the master loaded: its memory, and the rate limits' counters.
            "preload_app": True,
            # gunicorn allows 8 KB or no limit, and the scorer must be able to explain a long paste.
            "limit_request_line": 0,
            "pre_request": _cut_a_long_path,
            # The next request repeats that address in its Referer and HX-Current-URL headers.
            "limit_request_field_size": settings.DATA_UPLOAD_MAX_MEMORY_SIZE,
            # gunicorn would believe a SCRIPT_NAME header that a proxy passes on from anyone.
            "forwarder_headers": "",
            # The control socket would be written into the home folder.
            "control_socket_disable": True,
            # gunicorn's warnings name the visitor's address. There is no access log either.
            "loglevel": "error",
            "when_ready": _when_ready,
            "post_worker_init": lambda _: Thread(
                target=background.run_jobs, args=[duty], daemon=True
            ).start(),
        }
        super().__init__()

    def load_config(self) -> None:
        for name, value in self.options.items():
            self.cfg.set(name, value)

    def load(self) -> WSGIApplication:
        # Importing it loads the static files, which `serve` has only just collected.
        from gin_site.wsgi import application

        get_resolver().check()  # This imports every view.
        _compile_the_table()
        # A database connection must not cross a fork, and this is the last step before it.
        connections.close_all()
        # Freeze loaded objects, so that forked workers share their memory.
        gc.freeze()
        return application


def _compile_the_table() -> None:
    """Otherwise, after a restart, each busy thread would compile these templates at once."""
    jinja = engines["jinja2"]
    for folder in map(Path, jinja.template_dirs):
        for path in (*folder.glob("common/*.html"), *folder.glob("table/*.html")):
            jinja.get_template(str(path.relative_to(folder)))


def _when_ready(arbiter: Arbiter) -> None:
    [listener] = arbiter.LISTENERS
    if sys.platform == "linux" and listener.family != socket.AF_UNIX:
        # Browsers open spare connections, and gunicorn would give each a thread for five seconds.
        # With this option the kernel holds a connection until it sends something.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_DEFER_ACCEPT, _SILENT_SECONDS)
    print(f"Gin Rummy is ready at {listener} (Ctrl-C stops it)", flush=True)


def _cut_a_long_path(worker: Worker, request: Request) -> None:
    """Decoding a path is slow, and comes before any budget. Keep enough for the site to refuse."""
    request.path = request.path[: len("%41") * (settings.LONGEST_PATH + 1)]

"""gunicorn, set up for this site."""

from django.core.handlers.wsgi import WSGIHandler
from gunicorn.app.base import BaseApplication
from gunicorn.arbiter import Arbiter

# Browsers open connections ahead of need, and an idle one holds a thread for five seconds.
THREADS = 16


class Server(BaseApplication):  # type: ignore[misc]  # gunicorn has no type annotations.
    def __init__(self, bind: str, workers: int) -> None:
        self.options = {
            "bind": bind,
            "workers": workers,
            "worker_class": "gthread",
            "threads": THREADS,
            "preload_app": True,
            # The control socket would be written into the home folder.
            "control_socket_disable": True,
            # gunicorn's warnings name the visitor's address. There is no access log either.
            "loglevel": "error",
            "when_ready": _announce,
        }
        super().__init__()

    def load_config(self) -> None:
        for name, value in self.options.items():
            self.cfg.set(name, value)

    def load(self) -> WSGIHandler:
        return WSGIHandler()


def _announce(arbiter: Arbiter) -> None:
    print(f"Gin Rummy is ready at {arbiter.LISTENERS[0]} (Ctrl-C stops it)", flush=True)

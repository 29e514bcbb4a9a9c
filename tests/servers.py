"""The `gin-rummy` command as a real process, and a client that talks to it over HTTP."""

import os
import re
import signal
import sqlite3
import subprocess
import sys
import time
from contextlib import closing, contextmanager, suppress
from http.cookiejar import CookieJar
from pathlib import Path
from secrets import token_urlsafe
from urllib.error import HTTPError
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener

from tests import postgres
from tests.visitor import Page

COMMAND = [str(Path(sys.executable).with_name("gin-rummy"))]


def wait_for(condition, seconds=30):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "It never happened."
        time.sleep(0.02)


class Site:
    def __init__(self, folder, database="sqlite"):
        self.folder = Path(folder)
        self.data = self.folder / "data"
        self.home = self.folder / "home"
        self.home.mkdir()
        self.command = COMMAND
        self.env = {"PATH": os.environ["PATH"], "HOME": self.home, "GIN_DATA_DIR": self.data}
        if database == "postgresql":
            self.env["DATABASE_URL"] = postgres.new_database()
        self.process = None

    def run(self, *arguments, **options):
        command = [*self.command, *arguments]
        options |= {"capture_output": True, "text": True, "timeout": 60}
        return subprocess.run(command, cwd=self.folder, env=self.env, **options)

    def start(self, *arguments):
        """Start the server, by default on a free port, and return the URL that it prints."""
        self.process = subprocess.Popen(
            [*self.command, *(arguments or ["serve", "--bind", "127.0.0.1:0"])],
            cwd=self.folder,
            env=self.env | {"PYTHONUNBUFFERED": "1"},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            start_new_session=True,
        )
        output = ""
        for line in self.process.stdout:
            output += line
            if address := re.search(r"http://127\.0\.0\.1:\d+", line):
                self.url = address[0]
                return self.url
        raise AssertionError(f"The server did not start:\n{output}")

    @contextmanager
    def sqlite(self):
        with closing(sqlite3.connect(self.data / "gin.sqlite3")) as database, database:
            yield database

    def pids(self):
        """Return the process IDs of gunicorn's master and then of its workers."""
        children = subprocess.run(["pgrep", "-P", str(self.process.pid)], capture_output=True)
        return [self.process.pid, *map(int, children.stdout.split())]

    def kill(self):
        """Send SIGKILL to gunicorn's master and workers. Return what they logged after start-up."""
        if not self.process:
            return ""
        with suppress(ProcessLookupError):
            os.killpg(self.process.pid, signal.SIGKILL)
        log, _ = self.process.communicate()
        self.process = None
        return log


class Caller:
    """An HTTP client for a running `Site`. It keeps cookies, as a browser does."""

    def __init__(self, site):
        self.site = site
        self.cookies = CookieJar()
        self.opener = build_opener(ProxyHandler({}), HTTPCookieProcessor(self.cookies))

    @classmethod
    def returning(cls, site, session):
        caller = cls(site)
        caller.opener = build_opener(ProxyHandler({}))
        caller.opener.addheaders = [("Cookie", f"csrftoken={'a' * 32}; sessionid={session}")]
        return caller

    @property
    def session(self):
        return next(cookie.value for cookie in self.cookies if cookie.name == "sessionid")

    def open(self, path, data=None, headers=None):
        """Send a request and return the response, without raising on an error status."""
        try:
            return self.opener.open(Request(self.site.url + path, data, headers or {}), timeout=40)
        except HTTPError as error:
            return error

    def get(self, path):
        return self._page(self.open(path))

    def post(self, path, page, headers=None, **fields):
        token = page.one("[name=csrfmiddlewaretoken]")["value"]
        data = urlencode(
            {"csrfmiddlewaretoken": token, "once": token_urlsafe(16), **fields}
        ).encode()
        return self._page(self.open(path, data, {"HX-Request": "true"} | (headers or {})))

    def new_game(self, **fields):
        return self.post("/new", self.get("/"), **{"target": 500} | fields)

    def move(self, page):
        return self.post("/move", page, turn=page.turn, **page.sensible_move())

    def _page(self, response):
        with response:
            page = Page(response.read().decode())
        page.status = response.status
        return page

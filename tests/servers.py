"""The `gin-rummy` command as a real process, and a client that talks to it over HTTP."""

import os
import re
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener

from tests.visitor import Page

COMMAND = [str(Path(sys.executable).with_name("gin-rummy"))]


class Site:
    def __init__(self, folder):
        self.folder = Path(folder)
        self.data = self.folder / "data"
        self.home = self.folder / "home"
        self.home.mkdir()
        self.command = COMMAND
        self.env = {"PATH": os.environ["PATH"], "HOME": self.home, "GIN_DATA_DIR": self.data}
        self.process = None

    def run(self, *arguments, **options):
        command = [*self.command, *arguments]
        options |= {"capture_output": True, "text": True, "timeout": 60}
        return subprocess.run(command, cwd=self.folder, env=self.env, **options)

    def start(self, *arguments):
        """Serve on a free port, and return the address that the command announces."""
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

    def pids(self):
        """The master's, then the workers'."""
        children = subprocess.run(["pgrep", "-P", str(self.process.pid)], capture_output=True)
        return [self.process.pid, *map(int, children.stdout.split())]

    def kill(self):
        """`kill -9` on the master and its workers. Returns what they logged after starting."""
        if not self.process:
            return ""
        with suppress(ProcessLookupError):
            os.killpg(self.process.pid, signal.SIGKILL)
        log, _ = self.process.communicate()
        self.process = None
        return log


class Caller:
    """Keeps cookies, like a browser."""

    def __init__(self, site):
        self.site = site
        self.opener = build_opener(ProxyHandler({}), HTTPCookieProcessor())

    def open(self, path, data=None, headers=None):
        return self.opener.open(Request(self.site.url + path, data, headers or {}), timeout=20)

    def get(self, path):
        with self.open(path) as response:
            return Page(response.read().decode())

    def post(self, path, page, **fields):
        token = page.one("[name=csrfmiddlewaretoken]")["value"]
        data = urlencode({"csrfmiddlewaretoken": token, **fields}).encode()
        with self.open(path, data, {"HX-Request": "true"}) as response:
            return Page(response.read().decode())

    def move(self, page):
        return self.post("/move", page, turn=page.turn, **page.sensible_move())

"""A minimal WebDriver client for Debian's WebKit, which Playwright cannot drive."""

import json
import os
import signal
import socket
import subprocess
from contextlib import contextmanager
from urllib.error import HTTPError
from urllib.request import ProxyHandler, Request, build_opener

from tests.programs import free_port, program
from tests.servers import wait_for
from tests.visitor import Page

_IS_AT_REST = "document.body.dataset.state == 'yours' && !document.querySelector('#shield')"


class WebKit:
    def __init__(self, port):
        self.address = f"http://127.0.0.1:{port}/session"
        self.address += "/" + self.send("", capabilities={})["sessionId"]
        self.send("/timeouts", implicit=10_000)

    def send(self, path, **fields):
        request = Request(self.address + path, json.dumps(fields).encode())
        try:
            with build_opener(ProxyHandler({})).open(request, timeout=60) as answer:
                return json.load(answer)["value"]
        except HTTPError as error:
            with error:
                raise AssertionError(error.read().decode()) from None

    def evaluate(self, expression):
        return self.send("/execute/sync", script=f"return {expression}", args=[])

    def click(self, selector):
        (element,) = self.send("/element", using="css selector", value=selector).values()
        self.send(f"/element/{element}/click")

    def resize(self, width, height):
        """Set the viewport's size, allowing for the window's toolbar."""
        frame = self.evaluate("[outerWidth - innerWidth, outerHeight - innerHeight]")
        self.send("/window/rect", width=width + frame[0], height=height + frame[1])

    def read(self):
        return Page(self.evaluate("document.documentElement.outerHTML"))

    def make(self, action, card=None):
        turn = self.read().turn
        if card:
            self.click(f"#hand [data-card='{card}'] input")
        wait_for(lambda: self.evaluate(_IS_AT_REST))
        buttons = {"discard": "#discard", "knock": "#knock, #gin"}
        self.click(buttons.get(action, f"button[value={action}]"))
        wait_for(lambda: self.read().turn != turn)


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def running_webkit(folder):
    """Start WebKit on a virtual display, and yield its driver. Downloads are saved in `folder`."""
    port = free_port()
    screen = [program("xvfb-run"), "--auto-servernum", "--server-args=-screen 0 1400x1400x24"]
    command = [*screen, program("WebKitWebDriver"), f"--port={port}"]
    # Without a GPU, compositing only slows WebKit down.
    environment = {
        "PATH": os.environ["PATH"],
        "HOME": folder,
        "WEBKIT_DISABLE_COMPOSITING_MODE": "1",
    }
    with subprocess.Popen(command, env=environment, cwd=folder, start_new_session=True) as driver:
        try:
            wait_for(lambda: is_listening(port))
            yield WebKit(port)
        finally:
            os.killpg(driver.pid, signal.SIGTERM)

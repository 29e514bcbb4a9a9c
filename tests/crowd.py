"""A lightweight asyncio player, so that load and fault tests can simulate a crowd of them."""

import asyncio
import gzip
import re
from secrets import token_urlsafe
from urllib.parse import urlencode, urlsplit

from tests.visitor import sensible_move

CSRF_SECRET = "a" * 32


class RefusedError(Exception):
    """The server responded with a status other than 200."""


class Player:
    """A simulated visitor, whose own IP address is sent in X-Forwarded-For, as a proxy would."""

    def __init__(self, url, number, level="steady", keeps_alive=False):
        self.server, self.level, self.keeps_alive = urlsplit(url), level, keeps_alive
        self.address = f"10.0.{number // 256}.{number % 256}"
        self.session = self.table = ""
        self.streams = None

    @property
    def turn(self):
        return self._find('name="turn" value') or "0"

    @property
    def phase(self):
        return self._find("data-phase")

    @property
    def deal(self):
        return self._find("data-deal")

    @property
    def hand(self):
        return re.findall('data-card="(..)"', self.table.partition('id="hand"')[2])

    async def look(self):
        self.table = await self.send("GET", "/")

    async def play(self, target=100):
        """Make the next move, or start a game if there is none to play."""
        if self.phase in (None, "game-over"):
            path, fields = "/new", {"target": target, "level": self.level}
        else:
            path, fields = "/move", sensible_move(self.phase, self.hand)
        # A new visitor would get the idempotency token from the welcome page, which is skipped.
        once = self._find('name="once" value') or token_urlsafe(16)
        fields["order"] = self._find('name="order" value') or ""
        self.table = await self.send("POST", path, turn=self.turn, once=once, **fields)
        assert 'class="notice"' not in self.table, self.table

    async def send(self, method, path, **fields):
        body = urlencode(fields | {"csrfmiddlewaretoken": CSRF_SECRET})
        request = (
            f"{method} {path} HTTP/1.1\r\nHost: {self.server.netloc}\r\nHX-Request: true\r\n"
            f"Cookie: csrftoken={CSRF_SECRET}; sessionid={self.session}\r\n"
            f"X-Forwarded-For: {self.address}\r\nAccept-Encoding: gzip\r\n"
            f"Content-Type: application/x-www-form-urlencoded\r\n"
            f"Content-Length: {len(body)}\r\n\r\n{body}"
        )
        try:
            head, answer = await asyncio.wait_for(self._exchange(request.encode()), 60)
        except BaseException:
            self.hang_up()
            raise
        if not self.keeps_alive or "Connection: close" in head:
            self.hang_up()
        if cookie := re.search(r"sessionid=(\w+)", head):
            self.session = cookie[1]
        text = (gzip.decompress(answer) if "Content-Encoding: gzip" in head else answer).decode()
        if (status := int(head.split()[1])) != 200:
            raise RefusedError(status, text)
        return text

    def hang_up(self):
        if self.streams:
            self.streams[1].close()
        self.streams = None

    async def _exchange(self, request):
        if not self.streams:
            self.streams = await asyncio.open_connection(self.server.hostname, self.server.port)
        reader, writer = self.streams
        writer.write(request)
        head = (await reader.readuntil(b"\r\n\r\n")).decode()
        return head, await reader.readexactly(int(re.search(r"Content-Length: (\d+)", head)[1]))

    def _find(self, attribute):
        found = re.search(f'{attribute}="([^"]*)"', self.table)
        return found and found[1]

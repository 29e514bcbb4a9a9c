"""How much one address may ask of the site. docs/hosting.md lists the limits.

The counters are in memory that the workers inherit from the master, so they are shared and never
reach a disk or a backup. An address is not stored: its keyed hash picks a counter, which is wiped
every hour. There is no lock for a killed worker to leave held; at worst two requests in the same
instant count as one. Time is read from the monotonic clock, which all processes share and nobody
can set.
"""

import hashlib
import ipaddress
import mmap
import secrets
import time
from math import ceil

from django.conf import settings
from django.http import HttpRequest

_COUNTERS = 65_536
_KEY = secrets.token_bytes(32)
_MINUTE, _HOUR = 60, 3600


class TooOftenError(Exception):
    def __init__(self, what: str, seconds: int) -> None:
        super().__init__(what, seconds)
        self.what, self.seconds = what, seconds
        self.minutes = ceil(seconds / _MINUTE)


class _Counters:
    def __init__(self, what: str) -> None:
        self.what = what
        # The first value is the number of the hour that the counters are for.
        self._values = memoryview(mmap.mmap(-1, 8 * (1 + _COUNTERS))).cast("d")

    def counter_of(self, request: HttpRequest) -> int:
        self.forget_if_over()
        subject = f"{self.what} {self._values[0]} {network_of(request)}".encode()
        digest = hashlib.blake2b(subject, key=_KEY, digest_size=4).digest()
        return 1 + int.from_bytes(digest) % _COUNTERS

    def forget_if_over(self) -> None:
        hour = time.monotonic() // _HOUR
        if self._values[0] != hour:
            self.forget()
            self._values[0] = hour

    def forget(self) -> None:
        self._values.cast("B")[:] = bytes(self._values.nbytes)


class Limit(_Counters):
    """How many times an hour an address may do one thing."""

    def __init__(self, what: str, most: int) -> None:
        super().__init__(what)
        self.most = most

    def spend(self, request: HttpRequest) -> None:
        """Count a request, or raise TooOftenError."""
        counter = self.counter_of(request)
        if self._values[counter] >= self.most:
            raise TooOftenError(self.what, ceil(_HOUR - time.monotonic() % _HOUR))
        self._values[counter] += 1


class Budget(_Counters):
    """The processor time that an address owes, which drains at its share of one core.

    A counter holds the moment when its debt will be gone, so nothing has to count it down.
    """

    def owed(self, counter: int) -> float:
        share: float = settings.PROCESSOR_SHARE
        return max(0, self._values[counter] - time.monotonic()) * share

    def charge(self, counter: int, seconds: float) -> None:
        """A negative charge is a refund."""
        now, to_drain = time.monotonic(), seconds / settings.PROCESSOR_SHARE
        self._values[counter] = max(now, self._values[counter]) + to_drain


VISITORS = Limit("visitors", 2_000)
GAMES = Limit("games", 6_000)
MESSAGES = Limit("messages", 100)
CODES = Limit("codes", 60)
# A new code is cheap to make, but its note is kept for years.
NEW_CODES = Limit("new codes", 2_000)
PROCESSOR = Budget("processor")
ALL = (VISITORS, GAMES, MESSAGES, CODES, NEW_CODES, PROCESSOR)


def network_of(request: HttpRequest) -> str:
    """The visitor's address. In IPv6 it is the /64 network, which belongs to one household."""
    address = _parsed(request.META.get("REMOTE_ADDR", ""))
    if address and any(address in proxy for proxy in settings.PROXIES):
        # The proxy's own entry is the last. The visitor could have written the others.
        forwarded = request.META.get("HTTP_X_FORWARDED_FOR", "").rpartition(",")[2]
        address = _parsed(forwarded) or address
    return address.packed[:8].hex() if address else ""


def _parsed(text: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        address = ipaddress.ip_address(text.strip())
    except ValueError:
        return None
    return getattr(address, "ipv4_mapped", None) or address

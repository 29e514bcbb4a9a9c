"""Rate limits for each IP address. docs/hosting.md lists them.

The counters are in shared memory that the worker processes inherit from the master process, so they
never reach a disk or a backup. IP addresses are not stored: a keyed hash of one selects a counter,
and all counters are reset every hour. There is no lock, which a killed worker could leave held, so
two simultaneous requests may count as one. Time comes from the monotonic clock, which all processes
share and which cannot be set.
"""

import hashlib
import ipaddress
import mmap
import secrets
import time
from math import ceil

from django.conf import settings
from django.http import HttpRequest

_COUNTERS_PER_LIMIT = 65_536
# gunicorn's master process imports this module before it forks, so all workers share this key.
_HASH_KEY = secrets.token_bytes(32)
_SECONDS_PER_HOUR = 3600


class RateLimitError(Exception):
    """An IP address has reached an hourly limit, and can try again in `seconds`."""

    def __init__(self, limit_name: str, seconds: int) -> None:
        super().__init__(limit_name, seconds)
        self.limit_name = limit_name
        self.seconds = seconds
        self.minutes = ceil(seconds / 60)


class _Counters:
    def __init__(self, name: str) -> None:
        self.name = name
        # Element 0 of this array of doubles is the hour that the other elements are counting.
        self._values = memoryview(mmap.mmap(-1, 8 * (1 + _COUNTERS_PER_LIMIT))).cast("d")

    def counter_index(self, request: HttpRequest) -> int:
        """Return the index of the counter for the request's IP address."""
        self.reset_if_new_hour()
        subject = f"{self.name} {self._values[0]} {network_of(request)}".encode()
        digest = hashlib.blake2b(subject, key=_HASH_KEY, digest_size=4).digest()
        return 1 + int.from_bytes(digest) % _COUNTERS_PER_LIMIT

    def reset_if_new_hour(self) -> None:
        hour = time.monotonic() // _SECONDS_PER_HOUR
        if self._values[0] != hour:
            self.reset()
            self._values[0] = hour

    def reset(self) -> None:
        self._values.cast("B")[:] = bytes(self._values.nbytes)


class HourlyLimit(_Counters):
    """A limit on how many times an hour one IP address may do something."""

    def __init__(self, name: str, max_per_hour: int) -> None:
        super().__init__(name)
        self.max_per_hour = max_per_hour

    def spend(self, request: HttpRequest) -> None:
        """Count the request, or raise RateLimitError if its IP address has reached the limit."""
        counter = self.counter_index(request)
        if self._values[counter] >= self.max_per_hour:
            seconds_left = _SECONDS_PER_HOUR - time.monotonic() % _SECONDS_PER_HOUR
            raise RateLimitError(self.name, ceil(seconds_left))
        self._values[counter] += 1


class LeakyBucket(_Counters):
    """The processor time that each IP address has used, which drains at `PROCESSOR_SHARE`.

    A counter holds the time at which its bucket will be empty, so nothing has to count it down.
    """

    def owed(self, counter: int) -> float:
        """Return the seconds of processor time that are still in the counter's bucket."""
        share: float = settings.PROCESSOR_SHARE
        return max(0, self._values[counter] - time.monotonic()) * share

    def charge(self, counter: int, seconds: float) -> None:
        """Add processor time to the counter's bucket. A negative amount is a refund."""
        seconds_to_drain = seconds / settings.PROCESSOR_SHARE
        self._values[counter] = max(time.monotonic(), self._values[counter]) + seconds_to_drain


VISITORS = HourlyLimit("visitors", 2_000)
GAMES = HourlyLimit("games", 6_000)
MESSAGES = HourlyLimit("messages", 100)
CODES = HourlyLimit("codes", 60)
# A new recovery code is cheap to make, but each adds a `Revocation` row that is kept for years.
NEW_CODES = HourlyLimit("new codes", 2_000)
PROCESSOR = LeakyBucket("processor")
ALL = (VISITORS, GAMES, MESSAGES, CODES, NEW_CODES, PROCESSOR)


def network_of(request: HttpRequest) -> str:
    """Return the client's IPv4 address or IPv6 /64 network (one household), in hexadecimal."""
    address = _parse_ip(request.META.get("REMOTE_ADDR", ""))
    if address and any(address in proxy for proxy in settings.PROXIES):
        # Trust only the last entry, which our proxy added. The client could forge the others.
        forwarded = request.META.get("HTTP_X_FORWARDED_FOR", "").rpartition(",")[2]
        address = _parse_ip(forwarded) or address
    return address.packed[:8].hex() if address else ""


def _parse_ip(text: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        address = ipaddress.ip_address(text.strip())
    except ValueError:
        return None
    return getattr(address, "ipv4_mapped", None) or address

"""Charges every request's processor time to its address, and refuses one that owes too much."""

import threading
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from math import ceil
from weakref import WeakValueDictionary

from django.conf import settings
from django.http import FileResponse, HttpRequest, HttpResponseBase, StreamingHttpResponse

from game.guards.limits import PROCESSOR
from gin_site import problems
from gin_site.middleware import CONTENT_SECURITY_POLICY

MOST_OWED = 4.0
"""The seconds of processor time that an address may use ahead of its share."""
DEPOSIT = 0.15
"""A request's cost is known only at its end, so until then it counts as about the costliest.
Otherwise an address with a moment left could start one in every thread."""
MOST_OVERHEAD, MOST_OVERHEAD_PER_BYTE = 0.001, 0.000_000_1
"""What the server may have spent on reading a request. Any more time since the thread's last one
may have gone on a third, which the server refused."""
LONGEST_WAIT = 1.0
"""A request waits no longer for its turn, since the one ahead may be waiting for the database."""
PRICE_OF_WAITING = 0.08
"""Waiting holds a thread. Were it free, a flood of cheap requests could hold them all."""
PAUSE, PAUSED_AT_ONCE = 0.5, 6
"""A refusal waits, or a flood would ask again at once. It leaves a worker two threads."""


class _Meter(threading.local):
    """A thread's time between readings, so that what the server spends on a request counts too."""

    last = 0.0

    def read(self) -> float:
        before, self.last = self.last, time.thread_time()
        return self.last - before


def _most_overhead(request: HttpRequest) -> float:
    size = sum(len(value) for value in request.META.values() if isinstance(value, str))
    return MOST_OVERHEAD + size * MOST_OVERHEAD_PER_BYTE


class ProcessorBudget:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response
        self.meter = _Meter()
        self.turns: WeakValueDictionary[int, threading.Lock] = WeakValueDictionary()
        self.pauses = threading.Semaphore(PAUSED_AT_ONCE)
        self.downloads: dict[int, _Download] = {}
        """This worker's downloads in progress, by counter. Each holds a thread for long."""

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        counter = PROCESSOR.counter_of(request)
        if (excess := PROCESSOR.owed(counter) + DEPOSIT - MOST_OWED) > 0:
            return self._refuse(request, ceil(excess / settings.PROCESSOR_SHARE))
        PROCESSOR.charge(counter, DEPOSIT + min(self.meter.read(), _most_overhead(request)))
        response = self._in_turn(request, counter)
        PROCESSOR.charge(counter, self.meter.read() - DEPOSIT)
        # A file is sent by the kernel, at next to no cost.
        if isinstance(response, StreamingHttpResponse) and not isinstance(response, FileResponse):
            pieces = self._charged(iter(response), counter)
            download = _Download(pieces, lambda: self.downloads.pop(counter, None))
            if self.downloads.setdefault(counter, download) is not download:
                return self._refuse(request, 1)
            response.streaming_content = download
        return response

    def _in_turn(self, request: HttpRequest, counter: int) -> HttpResponseBase:
        """Threads share a core evenly, so an address with many would crowd everyone else out."""
        turn, start = self.turns.setdefault(counter, threading.Lock()), time.monotonic()
        has_turn = turn.acquire(timeout=LONGEST_WAIT)
        PROCESSOR.charge(counter, PRICE_OF_WAITING * (time.monotonic() - start))
        try:
            return self.get_response(request)
        finally:
            if has_turn:
                turn.release()

    def _refuse(self, request: HttpRequest, seconds: int) -> HttpResponseBase:
        response = problems.over_budget(request, seconds)
        response["Content-Security-Policy"] = CONTENT_SECURITY_POLICY
        self.meter.read()  # Otherwise the next visitor would pay for this.
        if self.pauses.acquire(blocking=False):
            time.sleep(PAUSE)
            self.pauses.release()
        return response

    def _charged(self, pieces: Iterator[bytes], counter: int) -> Iterator[bytes]:
        """A download cannot be refused half way, so it is slowed down."""
        for piece in pieces:
            PROCESSOR.charge(counter, cost := self.meter.read())
            yield piece
            # From here it takes half of the share, so that the others at its address can play on.
            if PROCESSOR.owed(counter) > MOST_OWED / 4:
                time.sleep(2 * cost / settings.PROCESSOR_SHARE)


@dataclass
class _Download:
    pieces: Iterator[bytes]
    close: Callable[[], object]
    """Django calls this when the answer is over. A generator's `finally` needs it to have begun."""

    def __iter__(self) -> Iterator[bytes]:
        return self.pieces

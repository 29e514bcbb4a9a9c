"""Middleware that limits how much CPU time each IP address can use.

A request's CPU time is added to its address's debt, which drains at `settings.PROCESSOR_SHARE`
seconds a second. An address whose debt is too high gets status 429.
"""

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

MAX_DEBT_SECONDS = 4.0
# A request's CPU time is known only at its end, so until then it is charged about as much as the
# slowest takes. Otherwise an IP address near its limit could start a request in every thread.
DEPOSIT_SECONDS = 0.15
# A request is charged at most this for the CPU time that gunicorn spent before passing it on. Any
# more may have gone on a malformed request, which gunicorn refused and nobody is charged for.
MAX_PARSING_SECONDS = 0.001
MAX_PARSING_SECONDS_PER_BYTE = 0.000_000_1
# A request waits only this long behind another from its address, which may be stuck on a lock.
MAX_QUEUE_SECONDS = 1.0
# Queueing holds a thread. If that were free, a flood of cheap requests could hold every thread.
CHARGE_PER_QUEUED_SECOND = 0.08
# A 429 is delayed to slow a flood down, but never in more than six of a worker's eight threads.
REFUSAL_DELAY_SECONDS = 0.5
MAX_DELAYED_REFUSALS = 6


class _CpuMeter(threading.local):
    """Measures a thread's CPU time between readings, which includes gunicorn's own work."""

    last_reading = 0.0

    def read(self) -> float:
        previous = self.last_reading
        self.last_reading = time.thread_time()
        return self.last_reading - previous


class ProcessorBudget:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response
        self.meter = _CpuMeter()
        self.delay_slots = threading.Semaphore(MAX_DELAYED_REFUSALS)
        # Both are keyed by the index of the rate-limit counter that an IP address hashes to.
        self.locks: WeakValueDictionary[int, threading.Lock] = WeakValueDictionary()
        self.downloads: dict[int, _Download] = {}

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        counter = PROCESSOR.counter_index(request)
        if (excess := PROCESSOR.owed(counter) + DEPOSIT_SECONDS - MAX_DEBT_SECONDS) > 0:
            return self._refuse(request, retry_after=ceil(excess / settings.PROCESSOR_SHARE))
        size = sum(len(value) for value in request.META.values() if isinstance(value, str))
        max_parsing = MAX_PARSING_SECONDS + size * MAX_PARSING_SECONDS_PER_BYTE
        PROCESSOR.charge(counter, DEPOSIT_SECONDS + min(self.meter.read(), max_parsing))
        response = self._respond_in_turn(request, counter)
        PROCESSOR.charge(counter, self.meter.read() - DEPOSIT_SECONDS)
        # A generated download holds a thread for long, so an address gets only one in each worker.
        # A static file is exempt, because the kernel sends it at almost no cost.
        if isinstance(response, StreamingHttpResponse) and not isinstance(response, FileResponse):
            chunks = self._charge_for_chunks(iter(response), counter)
            download = _Download(chunks, close=lambda: self.downloads.pop(counter, None))
            if self.downloads.setdefault(counter, download) is not download:
                return self._refuse(request, retry_after=1)
            response.streaming_content = download
        return response

    def _respond_in_turn(self, request: HttpRequest, counter: int) -> HttpResponseBase:
        """Run an address's requests in this worker one at a time, so as not to crowd out others."""
        lock = self.locks.setdefault(counter, threading.Lock())
        start = time.monotonic()
        has_lock = lock.acquire(timeout=MAX_QUEUE_SECONDS)
        PROCESSOR.charge(counter, CHARGE_PER_QUEUED_SECOND * (time.monotonic() - start))
        try:
            return self.get_response(request)
        finally:
            if has_lock:
                lock.release()

    def _refuse(self, request: HttpRequest, retry_after: int) -> HttpResponseBase:
        response = problems.over_budget(request, retry_after)
        response["Content-Security-Policy"] = CONTENT_SECURITY_POLICY
        self.meter.read()  # Reset the meter, or this thread's next request would pay for this one.
        if self.delay_slots.acquire(blocking=False):
            time.sleep(REFUSAL_DELAY_SECONDS)
            self.delay_slots.release()
        return response

    def _charge_for_chunks(self, chunks: Iterator[bytes], counter: int) -> Iterator[bytes]:
        """Charge for a download as it is sent. It is too late for a 429, so debt slows it down."""
        for chunk in chunks:
            cost = self.meter.read()
            PROCESSOR.charge(counter, cost)
            yield chunk
            # Use only half of the address's CPU share, so that players at that address can go on.
            if PROCESSOR.owed(counter) > MAX_DEBT_SECONDS / 4:
                time.sleep(2 * cost / settings.PROCESSOR_SHARE)


@dataclass
class _Download:
    """Streaming content with a `close` callback, which Django calls when the response ends."""

    chunks: Iterator[bytes]
    # A generator's `finally` would not do, since it never runs if the generator is never started.
    close: Callable[[], object]

    def __iter__(self) -> Iterator[bytes]:
        return self.chunks

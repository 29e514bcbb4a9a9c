"""Charges every request's processor time to its address, and refuses one that owes too much."""

import time
from collections.abc import Callable, Iterator
from math import ceil
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase, StreamingHttpResponse

from game.guards.limits import PROCESSOR
from gin_site import problems

MOST_OWED = 4.0
"""The seconds of processor time that an address may use ahead of its share."""
DEPOSIT = 0.15
"""A request's cost is known only at its end, so until then it counts as about the costliest.
Otherwise an address with a moment left could start one in every thread."""


class ProcessorBudget:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response
        self.downloads: dict[int, _Download] = {}
        """This worker's downloads in progress, by counter. Each holds a thread for long."""

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        counter = PROCESSOR.counter_of(request)
        if (excess := PROCESSOR.owed(counter) + DEPOSIT - MOST_OWED) > 0:
            return problems.over_budget(request, ceil(excess / settings.PROCESSOR_SHARE))
        PROCESSOR.charge(counter, DEPOSIT)
        start = time.thread_time()
        response = self.get_response(request)  # Django has made any exception into a response.
        PROCESSOR.charge(counter, time.thread_time() - start - DEPOSIT)
        if isinstance(response, StreamingHttpResponse):
            download = _Download(iter(response), counter, lambda: self.downloads.pop(counter, None))
            if self.downloads.setdefault(counter, download) is not download:
                return problems.over_budget(request, 1)
            response.streaming_content = download
        return response


class _Download:
    """A streamed answer, charged piece by piece. It is slowed down, since it cannot be refused."""

    def __init__(self, pieces: Iterator[bytes], counter: int, close: Callable[[], Any]) -> None:
        self.pieces, self.counter = pieces, counter
        self.close = close
        """Django calls this when the answer is over, whether or not it was read."""

    def __iter__(self) -> Iterator[bytes]:
        start = time.thread_time()
        for piece in self.pieces:
            yield piece
            cost, start = time.thread_time() - start, time.thread_time()
            PROCESSOR.charge(self.counter, cost)
            # From here it takes half of the share, so that the others at its address can play on.
            if PROCESSOR.owed(self.counter) > MOST_OWED / 4:
                time.sleep(2 * cost / settings.PROCESSOR_SHARE)

"""A page that needs more work than one request may do redirects to itself, and counts the times."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

_COUNT = "judging"
# Browsers give up after 16 redirects or more.
_MOST_REDIRECTS = 14
_COUNTS = {str(count): count for count in range(_MOST_REDIRECTS + 1)}


def redirects_so_far(request: HttpRequest) -> int:
    return _COUNTS.get(request.GET.get(_COUNT, ""), 0)


def may_ask_again(request: HttpRequest) -> bool:
    return redirects_so_far(request) < _MOST_REDIRECTS


def ask_again(request: HttpRequest, is_work_done: bool = False) -> HttpResponse:
    """Once the work is done the count is dropped, so that the browser shows the plain address."""
    count = [] if is_work_done else [str(redirects_so_far(request) + 1)]
    return redirect(_with_count(request, count))


def plain_address(request: HttpRequest) -> str:
    return _with_count(request, [])


def _with_count(request: HttpRequest, count: list[str]) -> str:
    query = request.GET.copy()
    query.setlist(_COUNT, count)
    return f"{request.path}?{query.urlencode()}".removesuffix("?")

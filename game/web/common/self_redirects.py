"""Spreads slow work over several requests, by redirecting a page to its own URL.

Each request does part of the work and stores it. A query parameter counts the redirects.
"""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

_COUNT_PARAMETER = "judging"
# Some browsers give up after as few as 16 redirects.
_MAX_REDIRECTS = 14
_VALID_COUNTS = {str(count): count for count in range(_MAX_REDIRECTS + 1)}


def redirects_so_far(request: HttpRequest) -> int:
    return _VALID_COUNTS.get(request.GET.get(_COUNT_PARAMETER, ""), 0)


def may_redirect(request: HttpRequest) -> bool:
    return redirects_so_far(request) < _MAX_REDIRECTS


def redirect_to_self(request: HttpRequest, is_work_done: bool = False) -> HttpResponse:
    """Redirect to the same URL with the count raised, or with no count once the work is done."""
    return redirect(own_url(request, 0 if is_work_done else redirects_so_far(request) + 1))


def own_url(request: HttpRequest, redirect_count: int = 0) -> str:
    """Return the request's path and query with this count of redirects, which is left out if 0."""
    query = request.GET.copy()
    query.setlist(_COUNT_PARAMETER, [str(redirect_count)] if redirect_count else [])
    return f"{request.path}?{query.urlencode()}".removesuffix("?")

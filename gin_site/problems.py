"""The error pages. All but the CSRF failure page work without the database."""

import sys
from functools import lru_cache

from django.contrib.sessions.exceptions import SessionInterrupted
from django.core.exceptions import RequestDataTooBig, TooManyFieldsSent
from django.db import DatabaseError, InterfaceError
from django.http import HttpRequest, HttpResponse, HttpResponsePermanentRedirect
from django.shortcuts import render
from django.urls import is_valid_path
from django.utils import translation
from django.utils.encoding import escape_uri_path
from django.utils.translation import gettext as _

from game.guards import notices
from game.guards.limits import RateLimitError
from game.web.common import preferences
from game.web.common.preferences import Preference

_MAX_COOKIE_HEADER_PARSED = 4096


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, RequestDataTooBig | TooManyFieldsSent):
        return too_large(request)
    if isinstance(exception, SessionInterrupted):  # The session could not be saved.
        return _unavailable(request)
    return _problem(
        request, 400, _("Misdeal"), _("The site could not read that address or request.")
    )


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    """Respond with 403: a `FormView` shows its own page with a new token, other views an error."""
    text = _("That did not go through: the page had expired, or cookies are blocked. Try again.")
    route = request.resolver_match
    if not (route and isinstance(route.func, notices.FormView)):
        return _problem(request, 403, _("Misdeal"), text)
    notice = notices.Notice(text, notices.posted_fields(request))
    response = route.func.on_csrf_failure(request, notice, **route.kwargs)
    response.status_code = 403
    return response


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    # Redirect only to one of the site's routes, or `//another.host/` would be an open redirect.
    page = request.path.rstrip("/")
    if page != request.path and is_valid_path(page):
        query = request.META.get("QUERY_STRING")
        address = escape_uri_path(page) + (f"?{query}" if query else "")
        return HttpResponsePermanentRedirect(address, preserve_request=request.method == "POST")
    problem = _("This page does not exist, or it belongs to a record that is not in this browser.")
    return _problem(request, 404, _("No such page"), problem)


def too_large(request: HttpRequest, status: int = 413) -> HttpResponse:
    return _problem(
        request, status, _("Too much"), _("That is far more than this site takes at once.")
    )


def too_often(request: HttpRequest, error: RateLimitError) -> HttpResponse:
    response = render(request, "site/too_often.html", {"error": error}, status=429)
    response["Retry-After"] = error.seconds
    return response


def over_budget(request: HttpRequest, seconds: int) -> HttpResponse:
    """Return the 429 page for a client that has used up its processor time.

    A flood of requests gets this thousands of times a second, so the page is cached.
    """
    if len(request.META.get("HTTP_COOKIE", "")) > _MAX_COOKIE_HEADER_PARSED:
        request.COOKIES = {}  # Parsing a huge header would make the refusal itself expensive.
    language = translation.get_language_from_request(request, check_path=True)
    is_large = Preference.LARGE_PRINT in request.COOKIES.get(preferences.COOKIE, "")
    page = _wait_page(language, is_large)
    headers = {"Retry-After": seconds, "Cache-Control": "no-store", "Content-Length": len(page)}
    return notices.mark_refused(HttpResponse(page, status=429, headers=headers))


@lru_cache
def _wait_page(language: str, is_large: bool) -> bytes:
    blank_request = HttpRequest()
    # Pose as a POST, since a page for a GET has a canonical URL, which needs a real Host header.
    blank_request.method, blank_request.path = "POST", "/"
    blank_request.COOKIES = {preferences.COOKIE: Preference.LARGE_PRINT} if is_large else {}
    with translation.override(language):
        problem = _("Sorry: your network has asked a lot of this site. Try again in a moment.")
        return _problem(blank_request, 429, _("A short wait"), problem).content


def server_error(request: HttpRequest) -> HttpResponse:
    if isinstance(sys.exception(), DatabaseError | InterfaceError):
        return _unavailable(request)
    return _problem(request, 500, _("Our mistake"), _("Something went wrong on our side."))


def _unavailable(request: HttpRequest) -> HttpResponse:
    problem = _("The site cannot read or save just now. Try again in a moment.")
    return _problem(request, 503, _("One moment"), problem)


def _problem(request: HttpRequest, status: int, title: str, problem: str) -> HttpResponse:
    return render(
        request, "site/problem.html", {"heading": title, "problem": problem}, status=status
    )

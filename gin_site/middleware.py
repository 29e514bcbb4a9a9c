"""Middleware for every request: the HTTPS scheme, response headers, and limits on size and rate."""

from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from game.guards.htmx import is_htmx
from game.guards.limits import RateLimitError
from game.guards.notices import mark_refused
from game.web.common.jinja import asset_version
from gin_site import problems

Handler = Callable[[HttpRequest], HttpResponse]

CONTENT_SECURITY_POLICY = (
    "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'; "
    "object-src 'none'"
)
_HEADERS = {
    # Pages are personal, and the Back button must fetch the game as it now stands.
    "Cache-Control": "private, no-store",
    "Vary": "Accept-Language, Cookie, HX-Request",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Permissions-Policy": "camera=(), geolocation=(), microphone=()",
}


def behind_tls(get_response: Handler) -> Handler:
    """On an HTTPS site, treat every request as secure unless X-Forwarded-Proto says "http".

    Django's SECURE_PROXY_SSL_HEADER would redirect for ever behind a proxy that omits the header.
    """

    def middleware(request: HttpRequest) -> HttpResponse:
        if settings.SECURE_SSL_REDIRECT and request.META.get("HTTP_X_FORWARDED_PROTO") != "http":
            request.META["wsgi.url_scheme"] = "https"
        return get_response(request)

    return middleware


def page_headers(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        # Django's own debug pages need their inline styles.
        if not (settings.DEBUG and response.status_code >= 400):
            response["Content-Security-Policy"] = CONTENT_SECURITY_POLICY
        for name, value in _HEADERS.items():
            response[name] = value
        if request.method == "POST" and not is_htmx(request):
            _allow_back_button(response)
        if response.status_code >= 400:
            mark_refused(response)
        response["Gin-Edition"] = asset_version()
        return response

    return middleware


def _allow_back_button(response: HttpResponse) -> None:
    """Let the browser store a page that answers a POST, or its Back button would show an error."""
    if "Location" not in response:
        response["Cache-Control"] = "private, no-cache"
        del response["Vary"]  # The stored page must still match after a cookie has changed.


def redirects_for_scripts(get_response: Handler) -> Handler:
    """Turn a 302 into a 204 with the same Location, for a form that connection.js has posted.

    The script navigates to Location itself, since XMLHttpRequest would follow a 302 invisibly.
    """

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if response.status_code == 302 and "HTTP_GIN_FOLLOWS_REDIRECTS" in request.META:
            response.status_code = 204
        return response

    return middleware


class Limits:
    """Refuses oversized requests, and turns RateLimitError into a page with status 429."""

    def __init__(self, get_response: Handler) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        # Drop cookies with a NUL: ours have none, and PostgreSQL fails on such a session key.
        request.COOKIES = {name: text for name, text in request.COOKIES.items() if "\0" not in text}
        if len(request.META.get("QUERY_STRING", "")) > settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
            request.META["QUERY_STRING"] = ""  # Or the error page's links would repeat it.
            return problems.too_large(request, status=414)
        if len(request.path.encode()) > settings.MAX_PATH_BYTES:
            return problems.too_large(request)
        return self.get_response(request)

    def process_view(self, request: HttpRequest, *view: object) -> HttpResponse | None:
        length = request.META.get("CONTENT_LENGTH") or "0"
        # Compared as a float, since int() refuses a number with thousands of digits.
        is_too_large = length.isdecimal() and float(length) > settings.DATA_UPLOAD_MAX_MEMORY_SIZE
        return problems.too_large(request) if is_too_large else None

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        return problems.too_often(request, error) if isinstance(error, RateLimitError) else None

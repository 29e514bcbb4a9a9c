"""Showing a form again after a POST, with a notice that says why and the fields as they were sent.

A POST without htmx is answered with a redirect even when it is refused (Post/Redirect/Get), so that
the browser's Back button always works. The notice reaches the next page in the cookie of Django's
messages framework, so the server stores nothing. A request from htmx never enters the browser's
history, so it gets the form directly.
"""

import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from django.contrib import messages
from django.contrib.messages.middleware import MessageMiddleware
from django.core import signing
from django.http import HttpRequest, HttpResponse, HttpResponseNotAllowed
from django.shortcuts import redirect

from game.guards import idempotency
from game.guards.htmx import is_htmx

View = Callable[..., HttpResponse]

_TOKEN_FIELDS = ("csrfmiddlewaretoken", idempotency.FIELD)
# Django drops a message that would make its cookie longer than 2,048 bytes.
_MAX_SIGNED_MESSAGE_BYTES = 1800


class Notice(NamedTuple):
    """A sentence to show above a form, and the values to put back in its fields."""

    text: str = ""
    fields: Mapping[str, str] = {}


NO_NOTICE = Notice()
ShowForm = Callable[[HttpRequest, Notice], HttpResponse]


@dataclass(frozen=True)
class FormView:
    """A view for a URL that takes a form.

    It calls `get(request, notice, **url_arguments)` or `post(request, **url_arguments)`. If a POST
    fails the CSRF check, gin_site/problems.py calls `on_csrf_failure` with the arguments of `get`.
    """

    get: View
    post: View
    on_csrf_failure: View
    csrf_exempt: bool = False  # Django's CSRF middleware reads this attribute of any view.

    def __call__(self, request: HttpRequest, **url_arguments: Any) -> HttpResponse:
        notice = pop_notice(request)  # A POST pops it too, to discard one that was never shown.
        if request.method == "POST":
            return self.post(request, **url_arguments)
        if request.method in ("GET", "HEAD"):
            return self.get(request, notice, **url_arguments)
        return HttpResponseNotAllowed(["GET", "HEAD", "POST"])


def form_view(
    show: View, on_csrf_failure: View | None = None, csrf_exempt: bool = False
) -> Callable[[View], FormView]:
    """Decorate the function that handles a form's POST. `show` renders the form and its notice."""
    return lambda post: FormView(show, post, on_csrf_failure or show, csrf_exempt)


def refuse(
    request: HttpRequest, show: ShowForm, reason: object = "", url: str = ""
) -> HttpResponse:
    """Respond to a POST that changed nothing, by showing the form again as it was filled in.

    `show` renders the form. `url` is the form's page, if that differs from the URL that it posts
    to. `reason` may be empty if the form itself shows which of its fields are invalid.
    """
    notice = Notice(str(reason), posted_fields(request))
    return mark_refused(redirect_with_notice(request, notice, url) or show(request, notice))


def mark_refused(response: HttpResponse) -> HttpResponse:
    """Add the header that tells the page's scripts that nothing was saved, despite a status 200."""
    response["Gin-Refused"] = "true"
    return response


def redirect_with_notice(
    request: HttpRequest, notice: Notice, url: str = ""
) -> HttpResponse | None:
    """Return a redirect to `url`, or to the request's own path, that carries the notice.

    Return None if the caller should render the page itself: for htmx, or if the notice is too
    long for a cookie, since a redirect would then lose what the visitor typed.
    """
    url = url or request.path
    message = json.dumps([url, *notice])
    if is_htmx(request) or len(signing.dumps(message, compress=True)) > _MAX_SIGNED_MESSAGE_BYTES:
        return None
    messages.info(request, message)
    return redirect(url)


def pop_notice(request: HttpRequest) -> Notice:
    """Return the notice that a redirect carried to this page. A GET from htmx never gets one."""
    waiting = messages.get_messages(request)
    if not waiting or (request.method != "POST" and is_htmx(request)):
        return NO_NOTICE
    url, text, fields = json.loads(str(list(waiting)[-1]))
    return Notice(text, fields) if url == request.path else NO_NOTICE


def posted_fields(request: HttpRequest) -> dict[str, str]:
    return {name: str(text) for name, text in request.POST.items() if name not in _TOKEN_FIELDS}


class NoticeMiddleware(MessageMiddleware):
    """Discards a waiting notice once any page has been served, even one that does not show it.

    A notice may hold a recovery code, and Django would keep it in the cookie until it was read.
    """

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        # After a redirect or a server error, the notice's own page may still be requested.
        is_page = "Location" not in response and response.status_code < 500
        # A game in another browser tab refreshes itself, and must not use up this tab's notice.
        route = request.resolver_match
        is_refresh = is_htmx(request) and route and route.url_name == "home"
        if is_page and not is_refresh and (waiting := messages.get_messages(request)):
            list(waiting)  # Iterating is how Django marks messages as read.
        return super().process_response(request, response)

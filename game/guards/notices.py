"""A plain form is answered with a redirect, even when it is refused, so that Back always works.

The reason and what was typed reach the next page in Django's cookie of messages, so the server
stores nothing. A fragment never enters the browser's history, and is answered at once.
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

from game.guards import once

View = Callable[..., HttpResponse]

_GUARD_FIELDS = ("csrfmiddlewaretoken", once.FIELD)
# Django drops a message that would make its cookie longer than 2,048 bytes.
_LONGEST_SIGNED = 1800


class Notice(NamedTuple):
    """Why a form came back, and the fields to fill in again. A fresh page has neither."""

    text: str = ""
    typed: Mapping[str, str] = {}


NO_NOTICE = Notice()


@dataclass(frozen=True)
class FormView:
    """A route that takes a form: `act` answers a POST, and `show` draws the form and its notice."""

    show: View
    act: View
    csrf_exempt: bool = False

    def __call__(self, request: HttpRequest, **address: Any) -> HttpResponse:
        notice = carried_to(request)
        if request.method == "POST":
            return self.act(request, **address)
        if request.method in ("GET", "HEAD"):
            return self.show(request, notice, **address)
        return HttpResponseNotAllowed(["GET", "HEAD", "POST"])


class Middleware(MessageMiddleware):
    """Any page ends a notice. Django would keep one, with its code, until some page read it."""

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        # After a redirect or a failure, the page that it is meant for may still come.
        is_page = "Location" not in response and response.status_code < 500
        # A table in another tab redraws itself unasked, and must not take this tab's notice.
        route = request.resolver_match
        is_redraw = "HX-Request" in request.headers and route and route.url_name == "home"
        if is_page and not is_redraw and (waiting := messages.get_messages(request)):
            list(waiting)
        return super().process_response(request, response)


def form_view(show: View, csrf_exempt: bool = False) -> Callable[[View], FormView]:
    return lambda act: FormView(show, act, csrf_exempt)


def mark_refused(response: HttpResponse) -> HttpResponse:
    """Tell the page's scripts that nothing was done, which a status of 200 cannot."""
    response["Gin-Refused"] = "true"
    return response


def refuse(request: HttpRequest, reason: object, page: str = "") -> HttpResponse:
    """Send the form back as it was typed, to its own address unless another page holds it.

    The reason is empty where the form marks its own faulty fields.
    """
    return mark_refused(send_back(request, Notice(str(reason), typed_into(request)), page))


def send_back(request: HttpRequest, notice: Notice, page: str = "") -> HttpResponse:
    """A notice that gives a reason is a refusal."""
    page = page or request.path
    message = json.dumps([page, *notice])
    # Text that is too long for a cookie is shown at once too, since a redirect would lose it.
    if "HX-Request" in request.headers or not _fits_in_a_cookie(message):
        response = show_at_once(request, notice)
    else:
        messages.info(request, message)
        response = redirect(page)
    return mark_refused(response) if notice.text else response


def show_at_once(request: HttpRequest, notice: Notice) -> HttpResponse:
    route = request.resolver_match
    assert route is not None
    assert isinstance(route.func, FormView)
    return route.func.show(request, notice, **route.kwargs)


def carried_to(request: HttpRequest) -> Notice:
    """The notice for this page. A newer form discards one that was never shown."""
    waiting = messages.get_messages(request)
    if not waiting or (request.method != "POST" and "HX-Request" in request.headers):
        return NO_NOTICE
    page, text, typed = json.loads(str(list(waiting)[-1]))
    return Notice(text, typed) if page == request.path else NO_NOTICE


def typed_into(request: HttpRequest) -> dict[str, str]:
    return {name: str(text) for name, text in request.POST.items() if name not in _GUARD_FIELDS}


def _fits_in_a_cookie(message: str) -> bool:
    return len(signing.dumps(message, compress=True)) <= _LONGEST_SIGNED

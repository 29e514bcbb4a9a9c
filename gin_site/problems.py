"""The pages for when a request cannot be answered. None of them needs the database."""

import sys

from django.contrib.sessions.exceptions import SessionInterrupted
from django.core.exceptions import RequestDataTooBig, TooManyFieldsSent
from django.db import DatabaseError, InterfaceError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from gin_site.limits import TooOftenError

UNAVAILABLE = "The site cannot read or save just now. Try again in a moment."


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, RequestDataTooBig | TooManyFieldsSent):
        return too_much(request)
    if isinstance(exception, SessionInterrupted):  # How Django reports a session that did not save.
        return _unavailable(request)
    return unreadable(request)


def unreadable(request: HttpRequest) -> HttpResponse:
    return _problem(request, 400, "Misdeal", "The site could not read that address or request.")


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    problem = "There is nothing at this address that this browser may see."
    return _problem(request, 404, "No such page", problem)


def too_much(request: HttpRequest) -> HttpResponse:
    return _problem(request, 413, "Too much", "That is far more than this site takes at once.")


def too_often(request: HttpRequest, error: TooOftenError) -> HttpResponse:
    response = _problem(request, 429, "A short wait", str(error))
    response["Retry-After"] = error.seconds
    return response


def server_error(request: HttpRequest) -> HttpResponse:
    if isinstance(sys.exception(), DatabaseError | InterfaceError):
        return _unavailable(request)
    return _problem(request, 500, "Our mistake", "Something went wrong on our side.")


def _unavailable(request: HttpRequest) -> HttpResponse:
    return _problem(request, 503, "One moment", UNAVAILABLE)


def _problem(request: HttpRequest, status: int, title: str, problem: str) -> HttpResponse:
    return render(request, "problem.html", {"title": title, "problem": problem}, status=status)

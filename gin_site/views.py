"""What belongs to the whole site: the health check, the manifest and the error pages."""

from django.core.exceptions import RequestDataTooBig, TooManyFieldsSent
from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_safe

from game.models import Player
from game.views.table import show_table
from gin_site.feedback.views import ask_again


@require_safe
def health(request: HttpRequest) -> HttpResponse:
    try:
        Player.objects.exists()
    except DatabaseError:
        return HttpResponse("The database does not answer.\n", "text/plain", status=503)
    return HttpResponse("ok\n", "text/plain")


@require_safe
def manifest(request: HttpRequest) -> HttpResponse:
    return render(request, "manifest.webmanifest", content_type="application/manifest+json")


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    """Cleared or blocked cookies are the usual cause. The answer carries a fresh token."""
    notice = "That did not go through: the page had expired, or cookies are blocked. Try again."
    if request.path == reverse("feedback"):
        response = ask_again(request, notice)
    elif request.path == reverse("settings"):
        response = render(request, "game/settings.html", {"notice": notice})
    else:
        response = show_table(request, notice)
    response.status_code = 403
    return response


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, RequestDataTooBig | TooManyFieldsSent):
        return _problem(request, 413, "Too much", "That is far more than this site takes at once.")
    return _problem(request, 400, "Misdeal", "The site could not read that address or request.")


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return _problem(request, 404, "No such page", "There is nothing at this address.")


def server_error(request: HttpRequest) -> HttpResponse:
    return _problem(request, 500, "Our mistake", "Something went wrong on our side.")


def _problem(request: HttpRequest, status: int, title: str, problem: str) -> HttpResponse:
    return render(request, "problem.html", {"title": title, "problem": problem}, status=status)

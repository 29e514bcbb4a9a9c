"""What belongs to the whole site: the health check, the manifest, privacy and CSRF."""

from django.conf import settings
from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_safe

from game.models import Player
from game.views.answers import show_table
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


@require_safe
def privacy(request: HttpRequest) -> HttpResponse:
    days = {"kept_days": settings.SESSION_COOKIE_AGE // 86400, "backup_days": settings.BACKUP_DAYS}
    return render(request, "privacy.html", days)


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    """Cleared or blocked cookies are the usual cause. The answer carries a fresh token."""
    notice = "That did not go through: the page had expired, or cookies are blocked. Try again."
    if request.path == reverse("feedback"):
        response = ask_again(request, notice)
    elif request.path == reverse("settings"):
        response = render(request, "game/settings.html", {"notice": notice})
    elif request.path == reverse("recover"):
        response = render(request, "record/recover.html", {"notice": notice})
    else:
        response = show_table(request, notice)
    response.status_code = 403
    return response

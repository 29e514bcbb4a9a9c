"""The site-wide views: the About page, the health check and the web app manifest."""

from importlib.metadata import version

from django.conf import settings
from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from game.models import Player
from gin_site import strength
from gin_site.feedback.models import Note

_VERSION = version("gin-rummy")


@require_safe
def about(request: HttpRequest) -> HttpResponse:
    context = {
        "owner": settings.OWNER,
        "notes": Note.objects.order_by("-pk"),
        "strength": strength,
        "version": _VERSION,
    }
    return render(request, "site/about.html", context)


@require_safe
def health(request: HttpRequest) -> HttpResponse:
    try:
        Player.objects.exists()
    except DatabaseError:
        return HttpResponse("The database does not answer.\n", "text/plain", status=503)
    return HttpResponse("ok\n", "text/plain")


@require_safe
def manifest(request: HttpRequest) -> HttpResponse:
    return render(request, "site/manifest.webmanifest", content_type="application/manifest+json")

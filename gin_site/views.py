"""What belongs to the whole site: About, the health check, the manifest, a failed CSRF check."""

from importlib.metadata import version

from django.conf import settings
from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from game.models import Player
from game.web.record.recovery import ask_for_code
from game.web.scorer.pad_views import show_pad
from game.web.settings.views import show_form
from game.web.table.render import show_table
from gin_site import strength
from gin_site.feedback.models import Note
from gin_site.feedback.views import ask_again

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


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    """Cleared or blocked cookies are the usual cause. The answer carries a fresh token."""
    notice = _("That did not go through: the page had expired, or cookies are blocked. Try again.")
    forms = {"feedback": ask_again, "settings": show_form, "recover": ask_for_code, "pad": show_pad}
    show = next((view for name, view in forms.items() if reverse(name) == request.path), show_table)
    response = show(request, notice)
    response.status_code = 403
    return response

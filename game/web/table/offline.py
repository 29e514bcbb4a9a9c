"""The page that a browser shows when it cannot reach the site, and the worker that caches it."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe


@require_safe
def page(request: HttpRequest) -> HttpResponse:
    return render(request, "table/offline.html")


@require_safe
def worker(request: HttpRequest) -> HttpResponse:
    """The script names the language and the styles, so a change to either installs it afresh."""
    response = render(request, "table/offline.js", content_type="text/javascript")
    response["Service-Worker-Allowed"] = "/"  # Its own address may start with a language.
    return response

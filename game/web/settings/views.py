from itertools import chain

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods
from django_htmx.http import trigger_client_event

from game.web.common import preferences
from game.web.common.htmx import is_htmx


@require_http_methods(["GET", "HEAD", "POST"])
def settings(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return show_form(request)
    chosen = preferences.among(chain(*(values for _, values in request.POST.lists())))
    if is_htmx(request):
        response = show_form(request)
        trigger_client_event(response, "settings-changed", {"classes": " ".join(chosen)})
    else:
        response = redirect("home")
    preferences.save(response, chosen)
    return response


def show_form(request: HttpRequest, notice: str = "") -> HttpResponse:
    return render(request, "settings/settings.html", {"notice": notice})

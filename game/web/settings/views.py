from itertools import chain

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django_htmx.http import trigger_client_event

from game.guards.notices import NO_NOTICE, Notice, form_view
from game.web.common import preferences
from game.web.common.htmx import is_htmx
from game.web.common.preferences import Preference
from game.web.table.ordering import keep_the_order


def _show(request: HttpRequest, notice: Notice = NO_NOTICE) -> HttpResponse:
    return render(request, "settings/settings.html", {"notice": notice.text})


@form_view(_show)
def settings(request: HttpRequest) -> HttpResponse:
    chosen = preferences.among(chain(*(values for _, values in request.POST.lists())))
    if Preference.OWN_ORDER in {*chosen} ^ {*preferences.of(request)}:
        keep_the_order(request)
    if is_htmx(request):
        response = _show(request)
        trigger_client_event(response, "settings-changed", {"classes": " ".join(chosen)})
    else:
        response = redirect("home")
    preferences.save(response, chosen)
    return response

from itertools import chain

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from game.guards.notices import Notice, form_view
from game.web.common import preferences
from game.web.common.preferences import Preference
from game.web.table.ordering import keep_the_order


def _show(request: HttpRequest, notice: Notice) -> HttpResponse:
    return render(request, "settings/settings.html", {"notice": notice.text})


@form_view(_show)
def settings(request: HttpRequest) -> HttpResponse:
    chosen = preferences.parse(chain(*(values for _, values in request.POST.lists())))
    if Preference.OWN_ORDER in {*chosen} ^ {*preferences.of(request)}:
        keep_the_order(request)
    response = redirect("home")
    preferences.save(response, chosen)
    return response

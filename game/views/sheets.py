"""Pages that open in a dialog over the table. None of them changes the game."""

from itertools import chain

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_safe
from django_htmx.http import trigger_client_event

from game import preferences, store, visitors
from game.presenter.examples import rule_examples
from game.presenter.sheet import sheet_for
from game.views import is_htmx


@require_safe
def rules(request: HttpRequest) -> HttpResponse:
    return render(request, "game/rules.html", {"examples": rule_examples()})


@require_safe
def keys(request: HttpRequest) -> HttpResponse:
    return render(request, "game/keys.html")


@require_safe
def pile(request: HttpRequest) -> HttpResponse:
    saved = visitors.saved_game(request)
    cards = saved.snapshot.view.table.pile[::-1] if saved else ()
    return render(request, "game/pile.html", {"cards": cards})


@require_safe
def score_sheet(request: HttpRequest) -> HttpResponse:
    saved = visitors.saved_game(request)
    sheet = saved and sheet_for(saved.snapshot, store.results(saved))
    return render(request, "game/sheet.html", {"sheet": sheet})


@require_http_methods(["GET", "HEAD", "POST"])
def settings(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return render(request, "game/settings.html")
    chosen = preferences.among(chain(*(values for _, values in request.POST.lists())))
    if is_htmx(request):
        response = render(request, "game/settings.html", {"preferences": chosen})
        trigger_client_event(response, "settings-changed", {"classes": " ".join(chosen)})
    else:
        response = redirect("home")
    preferences.keep(response, chosen)
    return response

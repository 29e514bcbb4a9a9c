"""Pages about the game on the table, which open in a dialog over it and change nothing."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from game.store import past
from game.web.common import visitor
from game.web.rules import house_rules
from game.web.table.score_sheet import sheet_for
from game.web.table.standing import aids_of, score_of


@require_safe
def menu(request: HttpRequest) -> HttpResponse:
    saved = visitor.saved_game(request)
    return render(request, "table/menu.html", {"aids": saved and aids_of(saved.snapshot)})


@require_safe
def pile(request: HttpRequest) -> HttpResponse:
    saved = visitor.saved_game(request)
    cards = saved.snapshot.position.public.pile[::-1] if saved else ()
    return render(request, "table/pile.html", {"cards": cards})


@require_safe
def score_sheet(request: HttpRequest) -> HttpResponse:
    if not (saved := visitor.saved_game(request)):
        return render(request, "table/score_sheet.html", {"score": None})
    context = {
        "score": score_of(saved),
        "departures": house_rules.departures(saved.snapshot.rules),
        "sheet": sheet_for(past.scored_hands(saved.hand.game), saved.snapshot.rules),
    }
    return render(request, "table/score_sheet.html", context)

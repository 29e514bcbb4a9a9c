"""Read-only pages that belong to the table: its menu, pile, score sheet and offline page."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from game.store import history
from game.web.common import visitor
from game.web.rules import house_rules
from game.web.table.render import can_undo, scoreboard_of
from game.web.table.score_sheet import sheet_for, sheet_for_day


@require_safe
def menu(request: HttpRequest) -> HttpResponse:
    saved = visitor.saved_game(request)
    context = {
        "is_hand_in_play": saved and not saved.snapshot.result,
        "can_undo": saved and can_undo(saved.snapshot),
    }
    return render(request, "table/menu.html", context)


@require_safe
def pile(request: HttpRequest) -> HttpResponse:
    saved = visitor.saved_game(request)
    cards = saved.snapshot.position.public.pile[::-1] if saved else ()
    return render(request, "table/pile.html", {"cards": cards})


@require_safe
def score_sheet(request: HttpRequest) -> HttpResponse:
    if not (saved := visitor.saved_game(request)):
        return render(request, "table/score_sheet.html", {"snapshot": None})
    game, rules = saved.hand.game, saved.snapshot.rules
    scoreboard = scoreboard_of(saved, visitor.today(request))
    # A one-hand game is listed with the other games of its day instead, unless it is for practice.
    game_hands = history.scored_hands(game) if rules.target or game.is_practice else []
    context = {
        "snapshot": saved.snapshot,
        "you_dealt": scoreboard.you_dealt,
        "is_replay": game.is_replay,
        "departures": house_rules.departures(rules),
        "sheet": sheet_for(game_hands, rules),
        "days": [
            (totals, sheet_for_day(hands))
            for totals in (scoreboard.day_totals, scoreboard.previous_day_totals)
            if totals and (hands := history.one_hand_results_on(saved.player, totals.day))
        ],
        "interrupted": history.game_to_resume(game),
    }
    return render(request, "table/score_sheet.html", context)


@require_safe
def offline(request: HttpRequest) -> HttpResponse:
    """Serve the page that the service worker caches, and shows when the site cannot be reached."""
    return render(request, "table/offline.html")


@require_safe
def service_worker(request: HttpRequest) -> HttpResponse:
    """Serve the script from a template, so that a new language or release makes browsers update."""
    response = render(request, "table/offline.js", content_type="text/javascript")
    # By default a worker served from /de/offline.js would control only the pages under /de/.
    response["Service-Worker-Allowed"] = "/"
    return response

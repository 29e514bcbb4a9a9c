"""Pages about the game on the table, which open in a dialog over it and change nothing."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from game.store import history
from game.web.common import visitor
from game.web.rules import house_rules
from game.web.table.score_sheet import sheet_for, sheet_of_a_day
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
    game, rules = saved.hand.game, saved.snapshot.rules
    score = score_of(saved, visitor.today(request))
    # A single hand is on its day's sheet, unless it is practice.
    own_hands = history.scored_hands(game) if rules.target or game.is_practice else []
    context = {
        "score": score,
        "is_replay": game.is_replay,
        "departures": house_rules.departures(rules),
        "sheet": sheet_for(own_hands, rules),
        "days": [
            (totals, sheet_of_a_day(hands))
            for totals in (score.today, score.last_day)
            if totals and (hands := history.one_hand_results_on(saved.player, totals.day))
        ],
        "waiting": history.game_to_resume(game),
    }
    return render(request, "table/score_sheet.html", context)

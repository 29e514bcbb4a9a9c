"""The hand scorer, for people at a real table."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from game import visitors
from game.engine.cards import DECK
from game.engine.rules import PRESETS
from game.forms.score import ScoreForm
from game.presenter import house
from game.presenter.scorer import lone_hand, scored_knock


@require_safe
def score(request: HttpRequest) -> HttpResponse:
    form, in_force = ScoreForm(request.GET), visitors.rules_in_force(request)
    rules = PRESETS.get(request.GET.get("rules", ""), in_force)
    context: dict[str, object] = {
        "form": form,
        "suits": [DECK[first : first + 13] for first in range(0, len(DECK), 13)],
        "presets": house.PRESET_TEXTS,
        "own_rules_name": house.name_of(in_force),
        "departures": house.departures(rules),
    }
    try:
        knocker, defender, upcard = form.cards()
        if knocker and defender:
            context["knock"] = scored_knock(knocker, defender, rules, upcard)
            context["lacks_upcard"] = not upcard and (
                rules.upcard_sets_limit or rules.spades_double
            )
        elif knocker or defender:
            context["lone"] = lone_hand(knocker | defender)
        elif "knocker" in request.GET:
            context["notice"] = "Both hands are empty. Type or tap in some cards first."
    except ValueError as error:
        context["notice"] = str(error)
    return render(request, "coach/score.html", context)

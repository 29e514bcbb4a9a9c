"""Any position, set up by hand. The address holds it all, and nothing is stored."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_safe

from game.coach.analysis import advice_on
from game.engine.cards import DECK
from game.engine.notation.sketch import Sketch, complete_sketch
from game.web.advice.combinations import in_combinations
from game.web.board.address import fields_of, fields_to_change
from game.web.board.forms import SketchForm
from game.web.board.questions import if_offered, if_taken
from game.web.board.ranked import RankedMoves
from game.web.board.reading import grid_of
from game.web.rules import house_rules


@require_safe
def analyse(request: HttpRequest) -> HttpResponse:
    form = SketchForm(request.GET.dict())
    if form.sketch and "show" in request.GET:
        # The form sends every box, as it was typed. This address is the short one, to keep.
        return redirect(reverse("analyse", query=fields_of(form.sketch, form.chosen_level)))

    context: dict[str, object] = {
        "form": form,
        "deck": DECK,
        "ranked": None,
    }
    if form.sketch:
        context |= _analysis(request, form.sketch, form.chosen_level)
    return render(request, "board/analyse.html", context)


def _analysis(request: HttpRequest, given: Sketch, level: str) -> dict[str, object]:
    sketch = complete_sketch(given)
    advice = advice_on(sketch, level)
    return {
        "position": advice.position,
        "knows_top": bool(sketch.top),
        "side": in_combinations(sketch.hand),
        "advised": RankedMoves(advice, {}),
        "departures": house_rules.departures(sketch.rules),
        "ranked": RankedMoves(advice, request.GET.dict()),
        "grid": grid_of(advice.orders, level),
        "is_averaged": len(advice.orders) > 1,
        "fields": fields_of(given, level),
        "to_change": fields_to_change(given, level),
        "if_taken": if_taken(given, level),
        "if_offered": if_offered(given, level),
    }

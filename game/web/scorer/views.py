from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from game.engine.cards import DECK
from game.engine.refusals import RefusedError
from game.engine.rules import HAND_SIZE, Rules
from game.engine.scoring import settlements
from game.web.common import visitor
from game.web.common.refusals import why_refused
from game.web.rules import house_rules, variants
from game.web.rules.form import RulesForm
from game.web.scorer.forms import ScoreForm
from game.web.scorer.results import lone_hand, scored_knock


@require_safe
def score(request: HttpRequest) -> HttpResponse:
    form, rules = ScoreForm(request.GET), visitor.rules_in_force(request)
    if form.is_valid():
        rules = form.chosen_rules(rules)
    context = {
        "form": form,
        "rules_form": form if form.errors else RulesForm(variants.fields_for(rules)),
        "rule_fields": variants.fields_for(rules),
        "suits": [DECK[first : first + 13] for first in range(0, len(DECK), 13)],
        "departures": house_rules.departures(rules),
        "uses_upcard": rules.upcard_sets_limit or rules.spades_double,
        "knocks": [],
        "lone": None,
    }
    answer = {"notice": form.first_error} if form.errors else _answer(form, rules)
    return render(request, "scorer/score.html", context | answer)


def _answer(form: ScoreForm, rules: Rules) -> dict[str, object]:
    knocker, defender = form.held("knocker"), form.held("defender")
    if not knocker and not defender:
        empty = _("Both hands are empty. Type or tap in some cards first.")
        return {"notice": empty} if "knocker" in form.data else {}
    if not (knocker and defender):
        if len(held := knocker | defender) in (HAND_SIZE, HAND_SIZE + 1):
            return {"lone": lone_hand(held)}
        sentence = _("A hand has 10 cards, or 11 before its discard, not %(number)s.")
        return {"notice": sentence % {"number": len(held)}}
    if len(knocker) == HAND_SIZE + 1 and not rules.big_gin:
        return {"notice": _("The knocker needs 10 cards, not 11: leave out the discard.")}
    try:
        melds = form.cleaned_data["knocker"].melds
        ways = settlements(knocker, defender, rules, form.first_upcard, melds)
    except RefusedError as error:
        return {"notice": why_refused(error.refusal)}
    return {"knocks": [scored_knock(each) for each in ways]}

"""The scorer's page. While a pad's game is on, its rules apply, and hands go straight onto it."""

from dataclasses import replace

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render

from game.engine.cards import DECK
from game.engine.moves import Seat
from game.engine.rules import Rules
from game.guards.notices import Notice, form_view, refuse
from game.web.common import visitor
from game.web.rules import house_rules, variants
from game.web.rules.form import RulesForm
from game.web.scorer import pad as pads
from game.web.scorer.forms import HandsForm
from game.web.scorer.pad import Pad
from game.web.scorer.pad_forms import SEATS
from game.web.scorer.pad_views import out_of_date, write_line
from game.web.scorer.results import ScoredKnock, ScorerAnswer, answer_to


def _show(request: HttpRequest, notice: Notice) -> HttpResponse:
    sent = QueryDict(mutable=True)
    sent.update(notice.fields or request.GET)
    pad, form = pads.load(request), HandsForm(sent)
    form.full_clean()
    is_on = bool(pad and not pad.winner)
    rules = usual = pad.rules if pad else visitor.current_rules(request)
    rules_form = RulesForm({} if is_on else sent, rules)
    if rules_form.is_valid():
        rules = rules_form.chosen_rules()
        rules_form = RulesForm(variants.form_data(rules))
        answer = ScorerAnswer() if "edit" in sent else answer_to(form, rules)
    else:
        answer = ScorerAnswer(rules_form.first_error)
    context = {
        "form": form,
        "answer": answer,
        "notice": notice.text or answer.refusal,
        "pad": pad,
        "is_on": is_on,
        "line": pad.next_line if pad and is_on else 1,
        "written_as": _line_that_holds(answer.knocks, pad, sent.get("line", "")),
        "rules_name": variants.name_of(rules) or variants.NAMES["standard"],
        "are_taken_over": bool(variants.name_of(usual)) and _are_alike(rules, usual),
        "rules_form": rules_form,
        "rule_fields": {} if is_on else variants.form_data(rules),
        "departures": house_rules.departures(rules),
        "uses_upcard": rules.needs_upcard,
        "suits": [DECK[first : first + 13] for first in range(0, len(DECK), 13)],
        # In another language, cards that were only typed wait, and a scored hand keeps its line.
        "unsent_with": {"line": sent.get("line", "")} if answer != ScorerAnswer() else {"edit": 1},
    }
    return render(request, "scorer/score.html", context)


@form_view(_show)
def score(request: HttpRequest) -> HttpResponse:
    """Write a hand on the pad. It is scored afresh, so its points cannot come from other rules."""
    pad, knocker = pads.load(request), SEATS.get(request.POST.get("by", ""))
    knocks = answer_to(HandsForm(request.POST), pad.rules).knocks if pad else ()
    if not pad or len(knocks) != 1 or knocker is None:
        return refuse(request, _show, out_of_date(pad))
    return write_line(request, _show, pad, knocks[0].result(knocker))


def _are_alike(rules: Rules, others: Rules) -> bool:
    """The scorer's form has no target, so that may differ."""
    return replace(rules, target=others.target) == others


def _line_that_holds(knocks: tuple[ScoredKnock, ...], pad: Pad | None, line: str) -> int:
    """The line that these cards were scored for, if it now has their score, as after Back."""
    if not pad or len(knocks) != 1 or not (number := pad.line_named(line)):
        return 0
    # Beside a finished game, line 1 means the first line of the next pad.
    is_of_this_pad = not pad.winner or number > 1 or len(pad.results) == 1
    is_there = pad.results[number - 1] in map(knocks[0].result, Seat)
    return number if is_of_this_pad and is_there else 0

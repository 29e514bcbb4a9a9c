"""The hand scorer's view. A GET scores the cards, and a POST writes the result on the score pad.

While the pad's game is unfinished, the scorer uses the pad's rules and offers no others.
"""

from dataclasses import replace

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render

from game.engine.cards import DECK
from game.engine.moves import Seat
from game.guards.notices import Notice, form_view, refuse
from game.web.common import visitor
from game.web.rules import house_rules, variants
from game.web.rules.form import RulesForm, first_error
from game.web.scorer.hands import HandsForm, ScoredKnock
from game.web.scorer.pad import Pad, load_pad
from game.web.scorer.pad_forms import SEATS_BY_FORM_VALUE
from game.web.scorer.pad_views import add_line, out_of_date_notice


def _show(request: HttpRequest, notice: Notice) -> HttpResponse:
    data = QueryDict(mutable=True)
    data.update(notice.fields or request.GET)
    pad = load_pad(request)
    is_pad_in_play = bool(pad and not pad.winner)
    rules = default_rules = pad.rules if pad else visitor.current_rules(request)
    rules_form = RulesForm({} if is_pad_in_play else data, default_rules)
    error = first_error(rules_form)
    if not error:
        rules = rules_form.chosen_rules()
        rules_form = RulesForm(variants.form_data(rules))
    # The language switch sends `edit` with cards that the visitor has typed but not yet submitted.
    should_score = not error and "edit" not in data
    form = HandsForm(data, rules if should_score else None)
    form.full_clean()  # The template shows the tapped cards even if nothing is scored.
    if should_score:
        error = first_error(form)
    has_answer = error or form.knocks or form.lone_hand
    written_on_line = _line_already_written(form.only_knock, pad, data.get("line", ""))
    # The scorer's form has no field for the target, so this comparison ignores the target.
    uses_default_rules = replace(rules, target=default_rules.target) == default_rules
    context = {
        "form": form,
        "notice": notice.text or error,
        "pad": pad,
        "is_pad_in_play": is_pad_in_play,
        "line": pad.next_line if pad and is_pad_in_play else 1,
        "written_on_line": written_on_line,
        "needs_new_pad": pad and pad.winner and form.knocks and not written_on_line,
        "rules_name": variants.name_of(rules) or variants.NAMES["standard"],
        "has_inherited_house_rules": uses_default_rules and bool(variants.name_of(default_rules)),
        "rules_form": rules_form,
        "rule_fields": {} if is_pad_in_play else variants.form_data(rules),
        "departures": house_rules.departures(rules),
        "uses_upcard": rules.needs_upcard,
        "suits": [DECK[first : first + 13] for first in range(0, len(DECK), 13)],
        # The language switch adds these to the query, to come back to the page in the same state.
        "unsent_with": {"line": data.get("line", "")} if has_answer else {"edit": 1},
    }
    return render(request, "scorer/score.html", context)


@form_view(_show)
def score(request: HttpRequest) -> HttpResponse:
    """Write a hand on the pad. Its cards are scored again, so the pad's own rules always apply."""
    pad = load_pad(request)
    knock = HandsForm(request.POST, pad.rules).only_knock if pad else None
    knocker = SEATS_BY_FORM_VALUE.get(request.POST.get("by", ""))
    if not pad or not knock or knocker is None:
        return refuse(request, _show, out_of_date_notice(pad))
    return add_line(request, _show, pad, knock.result(knocker))


def _line_already_written(knock: ScoredKnock | None, pad: Pad | None, line_field: str) -> int:
    """Return the number in `line_field` if that line of the pad has the knock's result, or 0.

    This keeps the scorer from offering to write a hand twice after the visitor presses Back.
    """
    if not pad or not knock or not (line := pad.parse_line_number(line_field)):
        return 0
    # Once a game of several hands is over, the scorer's line 1 is the first line of the next pad.
    if pad.winner and line == 1 and len(pad.results) > 1:
        return 0
    return line if pad.results[line - 1] in map(knock.result, Seat) else 0

"""The score pad's page. A form names the line that it writes, so sending it twice adds one line."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from game.engine.rules import STANDARD
from game.guards.notices import Notice, form_view, refuse, send_back, typed_into
from game.web.rules import house_rules, variants
from game.web.scorer import pad as pads
from game.web.scorer.pad import Pad
from game.web.scorer.pad_forms import LineForm, NewPadForm, fields_of

_USUAL_TARGET = 100
# The scorer sends these with a hand that it has scored.
_SCORED = ("outcome", "points")


def _show_pad(request: HttpRequest, returned: Notice) -> HttpResponse:
    pad, query, notice = (
        pads.load(request),
        dict(returned.typed) or request.GET.dict(),
        returned.text,
    )
    if not pad or "new" in query or query.get("do") == "start":
        rules = pad.rules if pad else STANDARD
        fields = variants.fields_for(rules) | {"target": rules.target or _USUAL_TARGET}
        names = dict(zip(("first", "second"), pad.names, strict=True)) if pad else {}
        form = NewPadForm(fields | names | query)
        return _ask_for_names(request, pad, form, form.errors if returned.typed else {}, notice)
    if "correct" in query and pad.results:
        return _show(request, pad, len(pad.results), fields_of(pad.results[-1]) | query, notice)
    return _show(request, pad, len(pad.results) + 1, query, notice)


@form_view(_show_pad)
def score_pad(request: HttpRequest) -> HttpResponse:
    pad, action = pads.load(request), request.POST.get("do")
    if action == "start":
        return _start(request)
    if action == "wipe" or not pad:
        return _saved(None)
    return _write(request, pad, erase=action == "erase")


def _start(request: HttpRequest) -> HttpResponse:
    form = NewPadForm(request.POST.dict())
    if not form.is_valid():
        return refuse(request, "")
    return _saved(
        form.pad(), {name: request.POST[name] for name in _SCORED if name in request.POST}
    )


def _write(request: HttpRequest, pad: Pad, erase: bool) -> HttpResponse:
    count, form = len(pad.results), LineForm(request.POST)
    # A page may write the line after those that it showed, or rewrite the last of them.
    line = {str(count): count, str(count + 1): count + 1}.get(request.POST.get("line", ""), 0)
    is_correction = "correct" in request.POST
    if line == count and not is_correction and form.is_valid():
        is_repeat = pad.results[-1:] == (form.result(),)
        line = line if is_repeat else 0
    if not line or pad.first(line - 1).winner:
        notice = _("The pad had changed since that page was shown, so nothing was written.")
        typed = {name: text for name, text in typed_into(request).items() if name != "correct"}
        return send_back(request, Notice(notice, typed))
    if erase:
        return _saved(pad.first(line - 1))
    if line > pads.MOST_LINES:
        return refuse(request, _("The pad is full. Start a new one."))
    if not form.is_valid():
        error = str(next(iter(form.errors.values()))[0])
        return refuse(request, error)
    return _saved(pad.first(line - 1).plus(form.result()))


def _saved(pad: Pad | None, query: dict[str, Any] | None = None) -> HttpResponse:
    response = redirect(reverse("pad", query=query))
    pads.save(response, pad)
    return response


def _ask_for_names(
    request: HttpRequest, old: Pad | None, form: NewPadForm, errors: Any, notice: str = ""
) -> HttpResponse:
    scored = {name: form.data[name] for name in _SCORED if name in form.data}
    context = {"old": old, "form": form, "errors": errors, "scored": scored, "notice": notice}
    return render(request, "scorer/new_pad.html", context)


def _show(
    request: HttpRequest, pad: Pad, line: int, typed: dict[str, Any], notice: str
) -> HttpResponse:
    context = {
        "pad": pad,
        "line": line,
        "is_correction": line <= len(pad.results),
        "typed": typed,
        "notice": notice,
        "departures": house_rules.departures(pad.rules),
        "rule_fields": variants.fields_for(pad.rules),
    }
    return render(request, "scorer/pad.html", context)

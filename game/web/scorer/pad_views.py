"""The score pad's page. A form names the pad that it was shown, so an old page changes nothing."""

from collections.abc import Mapping

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from game.engine.result import Result
from game.engine.rules import STANDARD
from game.guards.notices import Notice, form_view, refuse, send_back
from game.web.rules import house_rules, variants
from game.web.scorer import pad as pads
from game.web.scorer.forms import BOXES
from game.web.scorer.pad import Pad
from game.web.scorer.pad_forms import LineForm, NewPadForm, fields_of, possible_points

_USUAL_TARGET = 100


def _show(request: HttpRequest, notice: Notice) -> HttpResponse:
    pad, asked = pads.load(request), notice.typed or request.GET.dict()
    if not pad or asked.get("do") == "start":
        return _ask_for_names(request, pad, asked, notice)
    if asked.get("do") == "wipe":
        return render(request, "scorer/wipe.html", {"pad": pad, "notice": notice.text})
    is_correction = asked.get("do") in ("correct", "erase") and _is_of(pad, asked)
    line = pad.line_named(asked.get("line", "")) if is_correction else 0
    context = {
        "pad": pad,
        "correcting": line,
        "typed": {**(fields_of(pad.results[line - 1]) if line else {}), **notice.typed},
        "outcomes": list(possible_points(pad.rules)),
        "notice": notice.text,
        "departures": house_rules.departures(pad.rules),
    }
    return render(request, "scorer/pad.html", context)


def _ask_for_names(
    request: HttpRequest, old: Pad | None, asked: Mapping[str, str], notice: Notice
) -> HttpResponse:
    """The old pad's names and target are offered again, and its rules unless a link names some."""
    rules = old.rules if old else STANDARD
    fields = {
        "target": rules.target or _USUAL_TARGET,
        **({} if "rules" in asked else variants.fields_for(rules)),
        **(dict(zip(("first", "second"), old.names, strict=True)) if old else {}),
    }
    form = NewPadForm({**fields, **asked})
    context = {
        "old": old,
        "form": form,
        "errors": form.errors if notice.typed.get("do") == "start" else {},
        "hand": _hand_in(asked),
        "notice": notice.text,
    }
    return render(request, "scorer/new_pad.html", context)


@form_view(_show)
def score_pad(request: HttpRequest) -> HttpResponse:
    pad, action = pads.load(request), request.POST.get("do")
    if action == "start":
        return _start(request, pad)
    if action == "wipe" and (not pad or _is_of(pad, request.POST.dict())):
        return _saved(None)
    if not pad or action == "wipe":
        return refuse(request, out_of_date(pad))
    if action in ("correct", "erase"):
        return _correct(request, pad, erases=action == "erase")
    form = LineForm(request.POST.dict(), pad.rules)
    return write_line(request, pad, form.result()) if form.is_valid() else _refuse(request, form)


def write_line(request: HttpRequest, pad: Pad, result: Result) -> HttpResponse:
    line = request.POST.get("line", "")
    if (number := pad.line_named(line)) and pad.results[number - 1] == result:
        said = _("Hand %(number)s is already on the pad.") % {"number": number}
        return send_back(request, Notice(said), reverse("pad"))
    if pad.winner:
        return refuse(request, _("The pad's game is over, so this hand was not written on it."))
    if line != str(pad.next_line) or not _is_of(pad, request.POST.dict()):
        return refuse(request, out_of_date(pad))
    if pad.next_line > pads.MOST_LINES:
        return refuse(request, _("The pad is full. Start a new one."))
    return _saved(pad.with_line(pad.next_line, result))


def out_of_date(pad: Pad | None) -> str:
    if pad:
        return _("The pad had changed since that page was shown, so it was left as it is.")
    return _("This browser has no pad now, so nothing was written.")


def _start(request: HttpRequest, old: Pad | None) -> HttpResponse:
    form = NewPadForm(request.POST.dict())
    if not form.is_valid():
        return refuse(request, "")
    if old and old.results and request.POST.get("seen") != old.stamp:
        return refuse(request, out_of_date(old))
    hand = _hand_in(request.POST.dict())
    return _saved(form.pad(), reverse("score", query={**hand, "line": 1}) if hand else "")


def _correct(request: HttpRequest, pad: Pad, erases: bool) -> HttpResponse:
    line, form = (
        pad.line_named(request.POST.get("line", "")),
        LineForm(request.POST.dict(), pad.rules),
    )
    if not line or request.POST.get("seen") != pad.stamp:
        return send_back(request, Notice(out_of_date(pad)))
    if erases:
        return _saved(pad.with_line(line, None))
    return _saved(pad.with_line(line, form.result())) if form.is_valid() else _refuse(request, form)


def _is_of(pad: Pad, fields: Mapping[str, str]) -> bool:
    return fields.get("seen", pad.stamp) == pad.stamp


def _hand_in(fields: Mapping[str, str]) -> dict[str, str]:
    """The cards that the scorer sent along, to be scored again once the pad has its rules."""
    return {box: fields[box] for box in BOXES if fields.get(box)}


def _refuse(request: HttpRequest, form: LineForm) -> HttpResponse:
    return refuse(request, next(iter(form.errors.values()))[0])


def _saved(pad: Pad | None, page: str = "") -> HttpResponse:
    response = redirect(page or reverse("pad"))
    pads.save(response, pad)
    return response

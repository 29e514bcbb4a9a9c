"""The score pad's page. A form names the pad that it was shown, so an old page does no harm."""

from collections.abc import Mapping
from dataclasses import replace

from django.forms import Form
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from game.engine.result import Result
from game.engine.rules import STANDARD
from game.guards import idempotency
from game.guards.notices import (
    Notice,
    ShowForm,
    form_view,
    mark_refused,
    redirect_with_notice,
    refuse,
)
from game.web.rules import house_rules, variants
from game.web.scorer import pad as pads
from game.web.scorer.pad import Pad
from game.web.scorer.pad_forms import (
    LineForm,
    NamesForm,
    NewPadForm,
    fields_of,
    names_of,
    possible_points,
)

_USUAL_TARGET = 100


def _show(request: HttpRequest, notice: Notice) -> HttpResponse:
    pad, asked = pads.load(request), notice.fields or request.GET.dict()
    action = asked.get("do")
    if not pad or action == "start":
        return _ask_to_start(request, pad, asked, notice)
    if action == "rename":
        form = NamesForm({**names_of(pad), **notice.fields})
        return render(request, "scorer/rename.html", {"pad": pad, **_marked(form, notice)})
    if action == "wipe":
        return render(request, "scorer/wipe.html", {"pad": pad, "notice": notice.text})
    if action in ("correct", "erase"):
        return _show_correction(request, pad, asked, notice)
    return _show_pad(request, pad, 0 if pad.winner else pad.next_line, notice)


def _show_correction(
    request: HttpRequest, pad: Pad, asked: Mapping[str, str], notice: Notice
) -> HttpResponse:
    """Back can ask for this at any time, and must never get the form that adds a hand."""
    if not (line := _line_meant(pad, asked)):
        changed = _("The pad has changed since that page was shown. This is how it stands now.")
        return _show_pad(request, pad, 0, Notice(notice.text or changed))
    if asked["do"] == "erase" and _is_of(pad, asked):
        context = {"pad": pad, "line": line, "notice": notice.text}
        return render(request, "scorer/erase.html", context)
    corrected = _("Hand %(number)s has been corrected. You can correct it again.")
    text = notice.text or ("" if _is_of(pad, asked) else corrected % {"number": line})
    typed = {**fields_of(pad.results[line - 1]), **notice.fields}
    return _show_pad(request, pad, line, Notice(text), typed)


def _show_pad(
    request: HttpRequest,
    pad: Pad,
    line: int,
    notice: Notice,
    typed: Mapping[str, object] | None = None,
) -> HttpResponse:
    """The page has the form for this line, or for line 0 no form."""
    context = {
        "pad": pad,
        "line": line,
        "typed": typed or notice.fields,
        "outcomes": list(possible_points(pad.rules)),
        "notice": notice.text,
        "departures": house_rules.departures(pad.rules),
    }
    return render(request, "scorer/pad.html", context)


def _ask_to_start(
    request: HttpRequest, old: Pad | None, asked: Mapping[str, str], notice: Notice
) -> HttpResponse:
    """The old pad's names and target are offered again, and its rules unless a link names some."""
    fields = {
        **(names_of(old) if old else {"target": _USUAL_TARGET}),
        **({} if "rules" in asked else variants.form_data(old.rules if old else STANDARD)),
    }
    form = NewPadForm({**fields, **asked})
    return render(request, "scorer/new_pad.html", {"old": old, **_marked(form, notice)})


def _marked(form: NamesForm, notice: Notice) -> dict[str, object]:
    """A form that was refused for a fault of its own has each reason beside its box."""
    is_faulty = any(notice.text in reasons for reasons in form.errors.values())
    errors, text = (form.errors, "") if is_faulty else ({}, notice.text)
    return {"form": form, "errors": errors, "notice": text}


@form_view(_show)
def score_pad(request: HttpRequest) -> HttpResponse:
    pad, action = pads.load(request), request.POST.get("do")
    if action == "start":
        return _start(request, pad)
    if action == "wipe" and (not pad or _is_of(pad, request.POST.dict())):
        return _saved(None)
    if not pad or action == "wipe":
        return refuse(request, _show, out_of_date(pad))
    if action == "rename":
        return _rename(request, pad)
    if action in ("correct", "erase"):
        return _correct(request, pad, erases=action == "erase")
    form = LineForm(request.POST.dict(), pad.rules)
    if not form.is_valid():
        return _refuse(request, form)
    return write_line(request, _show, pad, form.result())


def write_line(request: HttpRequest, show: ShowForm, pad: Pad, result: Result) -> HttpResponse:
    """Add a hand to the pad. If that is refused, `show` renders the form that sent the hand."""
    line = request.POST.get("line", "")
    if (number := pad.line_named(line)) and pad.results[number - 1] == result:
        notice = Notice(_("Hand %(number)s is already on the pad.") % {"number": number})
        to_the_pad = redirect_with_notice(request, notice, reverse("pad"))
        return mark_refused(to_the_pad or show(request, notice))
    if pad.winner:
        reason = _("The pad's game is over, so this hand was not written on it.")
        return refuse(request, show, reason)
    if line != str(pad.next_line) or not _is_of(pad, request.POST.dict()):
        return refuse(request, show, out_of_date(pad))
    if pad.next_line > pads.MOST_LINES:
        return refuse(request, show, _("The pad is full. Start a new one."))
    return _saved(pad.with_line(pad.next_line, result))


def out_of_date(pad: Pad | None) -> str:
    if pad:
        return _("The pad had changed since that page was shown, so it was left as it is.")
    return _("This browser has no pad now, so nothing was written.")


def _start(request: HttpRequest, old: Pad | None) -> HttpResponse:
    form = NewPadForm(request.POST.dict())
    if not form.is_valid():
        return _refuse(request, form)
    if old and old.results and old != form.pad() and request.POST.get("seen") != old.stamp:
        return refuse(request, _show, out_of_date(old))
    numbering = idempotency.submission(request).seed("pad")[:6].hex()
    return _saved(replace(form.pad(), numbering=numbering))


def _rename(request: HttpRequest, pad: Pad) -> HttpResponse:
    form = NamesForm(request.POST.dict())
    if not form.is_valid():
        return _refuse(request, form)
    if form.applied_to(pad) != pad and not _is_of(pad, request.POST.dict()):
        return refuse(request, _show, out_of_date(pad))
    return _saved(form.applied_to(pad))


def _correct(request: HttpRequest, pad: Pad, erases: bool) -> HttpResponse:
    sent = request.POST.dict()
    line = _line_meant(pad, sent)
    if not line or (erases and not _is_of(pad, sent)):
        return refuse(request, _show, out_of_date(pad))
    if erases:
        return _saved(pad.without_line(line))
    form = LineForm(sent, pad.rules)
    return _saved(pad.with_line(line, form.result())) if form.is_valid() else _refuse(request, form)


def _line_meant(pad: Pad, fields: Mapping[str, str]) -> int:
    """The line that a page named, or 0 if its number may now be another hand's."""
    line = pad.line_named(fields.get("line", ""))
    return line if _is_of(pad, fields) or fields.get("around") == pad.stamp_around(line) else 0


def _is_of(pad: Pad, fields: Mapping[str, str]) -> bool:
    return fields.get("seen", pad.stamp) == pad.stamp


def _refuse(request: HttpRequest, form: Form) -> HttpResponse:
    return refuse(request, _show, next(iter(form.errors.values()))[0])


def _saved(pad: Pad | None) -> HttpResponse:
    # Without the anchor, a browser may come back as far down the page as the form was.
    response = redirect(reverse("pad", fragment="totals" if pad else None))
    pads.save(response, pad)
    return response

"""The score pad's view. The field `do` names an action; without it, a POST adds a line.

A form sends back the version of the pad that it was shown with, in the field `seen`, so that a form
from an old tab or from the browser's Back button cannot overwrite a newer pad.
"""

from collections.abc import Mapping
from dataclasses import replace

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from game.engine.result import Result
from game.engine.rules import STANDARD
from game.guards import idempotency, notices
from game.guards.notices import Notice, ShowForm, form_view, refuse
from game.web.rules import house_rules, variants
from game.web.rules.form import first_error
from game.web.scorer.pad import MAX_LINES, Pad, load_pad, save_pad
from game.web.scorer.pad_forms import LineForm, NamesAndTargetForm, NewPadForm, possible_points

_DEFAULT_TARGET = 100


def _show(request: HttpRequest, notice: Notice) -> HttpResponse:
    pad = load_pad(request)
    fields = notice.fields or request.GET.dict()
    action = fields.get("do")
    if not pad or action == "start":
        return _show_new_pad_form(request, pad, fields, notice)
    if action == "rename":
        form = NamesAndTargetForm({**NamesAndTargetForm.data_for(pad), **notice.fields})
        return render(request, "scorer/rename.html", {"pad": pad} | _form_context(form, notice))
    if action == "wipe":
        return render(request, "scorer/wipe.html", {"pad": pad, "notice": notice.text})
    if action in ("correct", "erase"):
        return _show_correction(request, pad, fields, notice)
    return _show_pad(request, pad, notice, line=0 if pad.winner else pad.next_line)


def _show_pad(request: HttpRequest, pad: Pad, notice: Notice, line: int) -> HttpResponse:
    """Render the pad with the form that adds or corrects `line`, or with no form if that is 0."""
    context = {
        "pad": pad,
        "line": line,
        "is_correction": 0 < line < pad.next_line,
        "typed": notice.fields,
        "outcomes": list(possible_points(pad.rules)),
        "notice": notice.text,
        "departures": house_rules.departures(pad.rules),
    }
    return render(request, "scorer/pad.html", context)


def _show_correction(
    request: HttpRequest, pad: Pad, fields: Mapping[str, str], notice: Notice
) -> HttpResponse:
    """Render the form that corrects a line, or the page that asks before erasing one."""
    if not (line := _line_to_correct(pad, fields)):
        # Show no form: after pressing Back, a player could mistake adding a hand for correcting it.
        changed = _("The pad has changed since that page was shown. This is how it stands now.")
        return _show_pad(request, pad, Notice(notice.text or changed), line=0)
    text = notice.text
    if not _is_up_to_date(pad, fields):
        corrected = _("Hand %(number)s has been corrected. You can correct it again.")
        text = text or corrected % {"number": line}
    elif fields["do"] == "erase":
        return render(request, "scorer/erase.html", {"pad": pad, "line": line, "notice": text})
    typed = {**LineForm.data_for(pad.results[line - 1]), **notice.fields}
    return _show_pad(request, pad, Notice(text, typed), line)


def _show_new_pad_form(
    request: HttpRequest, old_pad: Pad | None, fields: Mapping[str, str], notice: Notice
) -> HttpResponse:
    """Render the form that starts a pad, with the old pad's settings as its defaults."""
    defaults = NamesAndTargetForm.data_for(old_pad) if old_pad else {"target": _DEFAULT_TARGET}
    if "rules" not in fields:
        defaults |= variants.form_data(old_pad.rules if old_pad else STANDARD)
    context = {"old_pad": old_pad} | _form_context(NewPadForm({**defaults, **fields}), notice)
    return render(request, "scorer/new_pad.html", context)


def _form_context(form: NamesAndTargetForm, notice: Notice) -> dict[str, object]:
    """Return a form's template variables. Its errors appear only if they caused the notice."""
    if any(notice.text in messages for messages in form.errors.values()):
        general_error = next(iter(form.non_field_errors()), "")
        return {"form": form, "errors": form.errors, "notice": general_error}
    return {"form": form, "errors": {}, "notice": notice.text}


@form_view(_show)
def score_pad(request: HttpRequest) -> HttpResponse:
    pad = load_pad(request)
    action = request.POST.get("do")
    if action == "start":
        return _start(request, pad)
    if action == "wipe" and (not pad or _is_up_to_date(pad, request.POST)):
        return _save_and_redirect(None)
    if not pad or action == "wipe":
        return refuse(request, _show, out_of_date_notice(pad))
    if action == "rename":
        return _rename(request, pad)
    if action in ("correct", "erase"):
        return _correct(request, pad, should_erase=action == "erase")
    form = LineForm(request.POST, pad.rules)
    if not form.is_valid():
        return refuse(request, _show, first_error(form))
    return add_line(request, _show, pad, form.result())


def add_line(request: HttpRequest, show: ShowForm, pad: Pad, result: Result) -> HttpResponse:
    """Add a hand to the pad. If that is refused, `show` renders the form that sent the hand."""
    line_field = request.POST.get("line", "")
    line = pad.parse_line_number(line_field)
    if line and pad.results[line - 1] == result:
        notice = Notice(_("Hand %(number)s is already on the pad.") % {"number": line})
        to_the_pad = notices.redirect_with_notice(request, notice, reverse("pad"))
        return notices.mark_refused(to_the_pad or show(request, notice))
    if pad.winner:
        reason = _("The pad's game is over, so this hand was not written on it.")
        return refuse(request, show, reason)
    if line_field != str(pad.next_line) or not _is_up_to_date(pad, request.POST):
        return refuse(request, show, out_of_date_notice(pad))
    if pad.next_line > MAX_LINES:
        return refuse(request, show, _("The pad is full. Start a new one."))
    return _save_and_redirect(pad.with_line(pad.next_line, result))


def out_of_date_notice(pad: Pad | None) -> str:
    if pad:
        return _("The pad had changed since that page was shown, so it was left as it is.")
    return _("This browser has no pad now, so nothing was written.")


def _start(request: HttpRequest, old_pad: Pad | None) -> HttpResponse:
    form = NewPadForm(request.POST)
    if not form.is_valid():
        return refuse(request, _show, first_error(form))
    pad = form.pad()
    # A pad with lines may be replaced only from a page that warned of losing those very lines.
    was_warned = old_pad and request.POST.get("seen") == old_pad.version
    if old_pad and old_pad.results and old_pad != pad and not was_warned:
        return refuse(request, _show, out_of_date_notice(old_pad))
    numbering = idempotency.submission(request).seed("pad")[:6].hex()
    return _save_and_redirect(replace(pad, numbering=numbering))


def _rename(request: HttpRequest, pad: Pad) -> HttpResponse:
    form = NamesAndTargetForm(request.POST)
    if not form.is_valid():
        return refuse(request, _show, first_error(form))
    if form.applied_to(pad) != pad and not _is_up_to_date(pad, request.POST):
        return refuse(request, _show, out_of_date_notice(pad))
    return _save_and_redirect(form.applied_to(pad))


def _correct(request: HttpRequest, pad: Pad, should_erase: bool) -> HttpResponse:
    line = _line_to_correct(pad, request.POST.dict())
    if not line or (should_erase and not _is_up_to_date(pad, request.POST)):
        return refuse(request, _show, out_of_date_notice(pad))
    if should_erase:
        return _save_and_redirect(pad.without_line(line))
    form = LineForm(request.POST, pad.rules)
    if not form.is_valid():
        return refuse(request, _show, first_error(form))
    return _save_and_redirect(pad.with_line(line, form.result()))


def _line_to_correct(pad: Pad, fields: Mapping[str, str]) -> int:
    """Return the line that a link or form names, or 0 if the rest of the pad has changed since."""
    line = pad.parse_line_number(fields.get("line", ""))
    is_rest_unchanged = fields.get("around") == pad.version_ignoring(line)
    return line if is_rest_unchanged or _is_up_to_date(pad, fields) else 0


def _is_up_to_date(pad: Pad, fields: Mapping[str, object]) -> bool:
    return fields.get("seen", pad.version) == pad.version


def _save_and_redirect(pad: Pad | None) -> HttpResponse:
    # Without the fragment, a browser may keep its scroll position and leave the totals off screen.
    response = redirect(reverse("pad", fragment="totals" if pad else None))
    save_pad(response, pad)
    return response

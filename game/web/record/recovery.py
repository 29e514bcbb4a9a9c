"""The recovery code, which takes a record to another device."""

import re
from contextlib import suppress

import segno
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.debug import sensitive_post_parameters, sensitive_variables

from game.guards import idempotency, limits
from game.guards.notices import Notice, form_view, redirect_with_notice, refuse
from game.models import Player, random_id
from game.store import players, recovery_codes
from game.store.players import ConcurrentChangeError
from game.web.common import visitor

_BUSY = gettext_lazy("Your record changed at that very moment, so nothing was done. Try again.")


def _show(request: HttpRequest, notice: Notice) -> HttpResponse:
    # The language switch passes on whatever it is sent, so only the visitor's own code is shown.
    has_new_code = "made" in notice.fields and not notice.text
    owner = has_new_code and recovery_codes.owner_of(notice.fields["made"])
    if owner and owner == visitor.player(request):
        return _show_code(request, notice.fields["made"])
    return _offer_code(request, notice.text)


@form_view(_show)
@sensitive_variables()
def code(request: HttpRequest) -> HttpResponse:
    form = idempotency.submission(request)
    player, made = visitor.player(request), recovery_codes.generate(form)
    # A page that was shown before the present code was made must not replace that code.
    if player and request.POST.get("replaces", "") == _version(player):
        limits.NEW_CODES.spend(request)
        only = _only_this_device(request) if "alone" in request.POST else None
        with suppress(ConcurrentChangeError, idempotency.DuplicateSubmissionError):
            recovery_codes.replace(form, player, made, only)
    # A repeated form makes the same code, so whichever request stored it, each can show it.
    if owner := recovery_codes.owner_of(made):
        visitor.remember(request, owner)
        new_code = Notice(fields={"made": made})
        return redirect_with_notice(request, new_code) or _show(request, new_code)
    player = visitor.player(request)
    if player and request.POST.get("replaces", "") != _version(player):
        notice = _("A code has been made since that page was shown, and it still works.")
        return refuse(request, _show, notice)
    return refuse(request, _show, _BUSY if player else "")


def _ask_for_code(request: HttpRequest, notice: Notice) -> HttpResponse:
    context = {"notice": notice.text, "typed": notice.fields.get("code", "")}
    return render(request, "record/recover.html", context)


@form_view(_ask_for_code)
@sensitive_post_parameters()
@sensitive_variables()
def recover(request: HttpRequest) -> HttpResponse:
    limits.CODES.spend(request)
    typed = recovery_codes.normalise(request.POST.get("code", ""))
    if len(typed) != recovery_codes.LENGTH:
        notice = _("A code has 20 letters and digits, not %(number)s.") % {"number": len(typed)}
        return refuse(request, _ask_for_code, notice)
    if not (owner := recovery_codes.owner_of(typed)):
        notice = _("No record has that code. It may be mistyped, or replaced.")
        return refuse(request, _ask_for_code, notice)
    newcomer = visitor.player(request)
    try:
        with suppress(idempotency.DuplicateSubmissionError):
            players.join(idempotency.submission(request), owner, newcomer)
    except ConcurrentChangeError:
        return refuse(request, _ask_for_code, _BUSY)
    # A session with a record keeps its key, which the requests of another tab may be using.
    if not newcomer:
        request.session.create()
    visitor.remember(request, owner)
    here = newcomer and newcomer.hand and newcomer.hand.game_id
    return redirect(reverse("record", query={"joined": here or 0}))


def _only_this_device(request: HttpRequest) -> recovery_codes.KeptSession:
    session, new_player_id = request.session, random_id()
    data = session.encode(dict(session.items()) | {"player": new_player_id})
    return recovery_codes.KeptSession(new_player_id, str(session.session_key), data)


def _version(player: Player) -> str:
    return (player.recovery_hash or "")[:6]


def _offer_code(request: HttpRequest, notice: str) -> HttpResponse:
    player = visitor.player(request)
    context = {
        "has_record": bool(player),
        "replaces": _version(player) if player else "",
        "years": players.YEARS_KEPT_WITH_A_CODE,
        "notice": visitor.LOST_RECORD_NOTICE if visitor.has_lost_record(request) else notice,
    }
    return render(request, "record/code.html", context)


def _show_code(request: HttpRequest, made: str) -> HttpResponse:
    grouped, path = "-".join(re.findall("....", made)), reverse("recover")
    origin = settings.SITE_ORIGIN
    address = origin + path if origin else request.build_absolute_uri(path)
    # A browser never sends what follows the #, so the code reaches no proxy's log.
    picture = segno.make_qr(f"{address}#{grouped}").svg_inline(omitsize=True, light="#fff")
    context: dict[str, object] = {"code": grouped, "address": address, "picture": picture}
    context |= {"made": made, "years": players.YEARS_KEPT_WITH_A_CODE}
    return render(request, "record/new_code.html", context)

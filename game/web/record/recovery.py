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

from game.guards import limits, once
from game.guards.notices import Notice, form_view, refuse, send_back
from game.models import Player
from game.store import players
from game.store.current import StaleTurnError
from game.web.common import visitor

_BUSY = gettext_lazy("A move was being played at that moment, so nothing was changed. Try again.")


def _show(request: HttpRequest, notice: Notice) -> HttpResponse:
    if "made" in notice.typed and not notice.text:
        return _show_code(request, notice.typed["made"])
    return _offer_code(request, notice.text)


@form_view(_show)
@sensitive_variables()
def code(request: HttpRequest) -> HttpResponse:
    player, made = visitor.player(request), players.code_to_make(once.submission(request))
    # A page that was shown before the present code was made must not replace that code.
    if player and request.POST.get("replaces", "") == _version(player):
        limits.RECORDS.spend(request)
        with suppress(StaleTurnError, once.RepeatedError):
            _replace_code(request, player, made)
    # A repeated form makes the same code, so whichever request stored it, each can show it.
    if owner := players.owner_of(made):
        visitor.remember(request, owner)
        return send_back(request, Notice(typed={"made": made}))
    player = visitor.player(request)
    if player and request.POST.get("replaces", "") != _version(player):
        notice = _("A code has been made since that page was shown, and it still works.")
        return refuse(request, notice)
    return send_back(request, Notice(str(_BUSY) if player else ""))


def _ask_for_code(request: HttpRequest, notice: Notice) -> HttpResponse:
    context = {"notice": notice.text, "typed": notice.typed.get("code", "")}
    return render(request, "record/recover.html", context)


@form_view(_ask_for_code)
@sensitive_post_parameters()
@sensitive_variables()
def recover(request: HttpRequest) -> HttpResponse:
    limits.CODES.spend(request)
    typed = players.plain_code(request.POST.get("code", ""))
    if len(typed) != players.CODE_LENGTH:
        notice = _("A code has 20 letters and digits, not %(number)s.") % {"number": len(typed)}
        return refuse(request, notice)
    if not (owner := players.owner_of(typed)):
        return refuse(request, _("No record has that code. It may be mistyped, or replaced."))
    try:
        with suppress(once.RepeatedError):
            players.join(once.submission(request), owner, visitor.player(request))
    except StaleTurnError:
        return refuse(request, _BUSY)
    request.session.cycle_key()
    visitor.remember(request, owner)
    return redirect(reverse("record", query={"joined": 1}))


def _replace_code(request: HttpRequest, player: Player, made: str) -> None:
    # One transaction, or a crash could leave games that neither a session nor a code leads to.
    with once.submission(request).acting_once():
        owner = players.without_other_devices(player) if "alone" in request.POST else player
        players.replace_code(owner, made)
        request.session["player"] = owner.pk
        request.session.save()


def _version(player: Player) -> str:
    return (player.recovery_hash or "")[:6]


def _offer_code(request: HttpRequest, notice: str) -> HttpResponse:
    player = visitor.player(request)
    context = {
        "has_record": bool(player),
        "replaces": _version(player) if player else "",
        "notice": visitor.LOST_RECORD if visitor.has_lost_record(request) else notice,
    }
    return render(request, "record/code.html", context)


def _show_code(request: HttpRequest, made: str) -> HttpResponse:
    grouped, path = "-".join(re.findall("....", made)), reverse("recover")
    origin = settings.SITE_ORIGIN
    address = origin + path if origin else request.build_absolute_uri(path)
    # A browser never sends what follows the #, so the code reaches no proxy's log.
    picture = segno.make_qr(f"{address}#{grouped}").svg_inline(omitsize=True, light="#fff")
    context = {"code": grouped, "address": address, "picture": picture}
    return render(request, "record/new_code.html", context)

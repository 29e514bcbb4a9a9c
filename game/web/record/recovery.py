"""The views that make a recovery code, and that take one to open a record on another device."""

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

_TRY_AGAIN = gettext_lazy(
    "Your record changed at that very moment, so nothing was done. Try again."
)


def _show_code_page(request: HttpRequest, notice: Notice) -> HttpResponse:
    """Render the new code that the notice carries, or else the form that makes a code."""
    player = visitor.player(request)
    new_code = None if notice.text else notice.fields.get("made")
    # Another site could plant a code here through the language switch, so check whose it is.
    if player and new_code and recovery_codes.owner_of(new_code) == player:
        return _show_new_code(request, new_code)
    context = {
        "has_record": bool(player),
        "replaces": _code_version(player) if player else "",
        "years": players.YEARS_KEPT_WITH_A_CODE,
        "notice": visitor.LOST_RECORD_NOTICE if visitor.has_lost_record(request) else notice.text,
    }
    return render(request, "record/code.html", context)


def _show_new_code(request: HttpRequest, code: str) -> HttpResponse:
    hyphenated = "-".join(re.findall("....", code))
    path = reverse("recover")
    url = settings.SITE_ORIGIN + path if settings.SITE_ORIGIN else request.build_absolute_uri(path)
    context = {
        "code": code,
        "hyphenated_code": hyphenated,
        "address": url,
        # A browser never sends a URL's fragment, so the code cannot end up in a proxy's log.
        "qr_code": segno.make_qr(f"{url}#{hyphenated}").svg_inline(omitsize=True, light="#fff"),
        "years": players.YEARS_KEPT_WITH_A_CODE,
    }
    return render(request, "record/new_code.html", context)


@form_view(_show_code_page)
@sensitive_variables()
def make_code(request: HttpRequest) -> HttpResponse:
    form = idempotency.submission(request)
    code = recovery_codes.generate(form)
    player = visitor.player(request)
    # A page that was shown before the current code was made must not replace that code.
    if player and request.POST.get("replaces", "") == _code_version(player):
        limits.NEW_CODES.spend(request)
        keep_only = _session_to_keep(request) if "alone" in request.POST else None
        with suppress(ConcurrentChangeError, idempotency.DuplicateSubmissionError):
            recovery_codes.replace(form, player, code, keep_only)
    # Submitting a form twice generates the same code, so both requests can show it.
    if owner := recovery_codes.owner_of(code):
        visitor.remember(request, owner)
        with_code = Notice(fields={"made": code})
        return redirect_with_notice(request, with_code) or _show_code_page(request, with_code)
    # Reload the player, since another request may have made a code in the meantime.
    player = visitor.player(request)
    if player and request.POST.get("replaces", "") != _code_version(player):
        notice = _("A code has been made since that page was shown, and it still works.")
        return refuse(request, _show_code_page, notice)
    return refuse(request, _show_code_page, _TRY_AGAIN if player else "")


def _session_to_keep(request: HttpRequest) -> recovery_codes.KeptSession:
    """Return this session pointed at a new player id, which shuts out every other session."""
    new_player_id = random_id()
    data = request.session.encode(dict(request.session.items()) | {"player": new_player_id})
    return recovery_codes.KeptSession(new_player_id, str(request.session.session_key), data)


def _code_version(player: Player) -> str:
    """Return a short identifier of the player's current recovery code, or "" if they have none."""
    return (player.recovery_hash or "")[:6]


def _ask_for_code(request: HttpRequest, notice: Notice) -> HttpResponse:
    context = {"notice": notice.text, "typed": notice.fields.get("code", "")}
    return render(request, "record/recover.html", context)


@form_view(_ask_for_code)
@sensitive_post_parameters()
@sensitive_variables()
def recover(request: HttpRequest) -> HttpResponse:
    """Open the record that a code belongs to, and merge this browser's games into it."""
    limits.CODES.spend(request)
    code = recovery_codes.normalise(request.POST.get("code", ""))
    if len(code) != recovery_codes.LENGTH:
        notice = _("A code has 20 letters and digits, not %(number)s.") % {"number": len(code)}
        return refuse(request, _ask_for_code, notice)
    if not (owner := recovery_codes.owner_of(code)):
        notice = _("No record has that code. It may be mistyped, or replaced.")
        return refuse(request, _ask_for_code, notice)
    player = visitor.player(request)
    try:
        with suppress(idempotency.DuplicateSubmissionError):
            players.join(idempotency.submission(request), owner, player)
    except ConcurrentChangeError:
        return refuse(request, _ask_for_code, _TRY_AGAIN)
    # A new session key prevents session fixation. A session that already has a player keeps its
    # key, because requests from another tab may be using it.
    if not player:
        request.session.create()
    visitor.remember(request, owner)
    previous_game_id = player.hand.game_id if player and player.hand else 0
    return redirect(reverse("record", query={"joined": previous_game_id}))

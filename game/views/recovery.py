"""The recovery code, which takes a record to another device."""

import segno
from django.conf import settings
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.debug import sensitive_post_parameters, sensitive_variables
from django.views.decorators.http import require_http_methods

from game import visitors
from game.models import Player
from game.store import players
from game.store.current import StaleTurnError
from gin_site import limits

BUSY = "A move was being played at that moment, so nothing was changed. Try again."
ALREADY_REPLACED = "A code has been made since that page was shown, and it still works."


@require_http_methods(["GET", "HEAD", "POST"])
@sensitive_variables()
def code(request: HttpRequest) -> HttpResponse:
    player = visitors.player(request)
    if request.method != "POST" or not player:
        return _offer_code(request, player)
    # Reloading the page that shows a code must not replace the code.
    if request.POST.get("replaces", "") != _version(player):
        return _offer_code(request, player, ALREADY_REPLACED)
    limits.RECORDS.spend(request)
    try:
        # All or nothing, or a crash could leave games that neither a session nor a code leads to.
        with transaction.atomic():
            owner = players.without_other_devices(player) if "alone" in request.POST else player
            made = players.new_code(owner)
            request.session["player"] = owner.pk
            request.session.save()
    except StaleTurnError:
        return _offer_code(request, player, BUSY)
    visitors.remember(request, owner)
    origin = settings.SITE_ORIGIN
    address = (
        origin + reverse("recover") if origin else request.build_absolute_uri(reverse("recover"))
    )
    # A browser never sends what follows the #, so the code reaches no proxy's log.
    picture = segno.make_qr(f"{address}#{made}").svg_inline(omitsize=True, light="#fff")
    return render(
        request, "record/new_code.html", {"code": made, "address": address, "qr": picture}
    )


@require_http_methods(["GET", "HEAD", "POST"])
@sensitive_post_parameters()
@sensitive_variables()
def recover(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return render(request, "record/recover.html")
    limits.CODES.spend(request)
    typed = players.plain_code(request.POST.get("code", ""))
    if len(typed) != players.CODE_LENGTH:
        length = players.CODE_LENGTH
        return _ask_again(request, f"A code has {length} letters and digits, not {len(typed)}.")
    if not (owner := players.owner_of(typed)):
        return _ask_again(request, "No record has that code. It may be mistyped, or replaced.")
    try:
        players.join(owner, visitors.player(request))
    except StaleTurnError:
        return _ask_again(request, BUSY)
    request.session.cycle_key()
    visitors.remember(request, owner)
    return redirect(reverse("record", query={"joined": 1}))


def _version(player: Player) -> str:
    return (player.recovery_hash or "")[:6]


def _offer_code(request: HttpRequest, player: Player | None, notice: str = "") -> HttpResponse:
    context = {
        "has_record": bool(player),
        "replaces": player and _version(player),
        "notice": notice,
    }
    return render(request, "record/code.html", context)


def _ask_again(request: HttpRequest, notice: str) -> HttpResponse:
    return render(request, "record/recover.html", {"notice": notice})

"""The player's own order for their cards. Changing it is not a move."""

from contextlib import suppress

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django_htmx.http import trigger_client_event

from game.engine.cards import Card, Cards
from game.guards.htmx import is_htmx
from game.guards.idempotency import NO_FORM, DuplicateSubmissionError, submission
from game.store import current_game
from game.store.current_game import SavedGame
from game.web.common import preferences, visitor
from game.web.table.layout import SORTED, Layout, Order, lay_out
from game.web.table.render import EXPIRED, act, refuse_at_table, table_form, turn_of


def _show_controls(request: HttpRequest) -> HttpResponse:
    saved = visitor.saved_game(request)
    if not saved or saved.snapshot.result:
        return render(request, "table/order.html", {"layout_of_hand": None})
    context = {
        "layout_of_hand": _layout(request, saved),
        "turn": turn_of(saved),
        "chosen": _chosen_card(request, saved),
        "shifted": (request.POST or request.GET).get("shift"),
    }
    return render(request, "table/order.html", context)


@table_form(_show_controls)
def order(request: HttpRequest) -> HttpResponse:
    saved = visitor.saved_game(request)
    if "shift" in request.POST:
        return _shift(request, saved)
    if not saved:
        return refuse_at_table(request, EXPIRED)
    wanted = SORTED if "sort" in request.POST else _sent_order(request, saved)
    if not wanted or request.POST.get("turn") != turn_of(saved):
        return refuse_at_table(request, _("Your cards have changed, so none was moved."))
    return act(request, lambda form: current_game.save_card_order(form, saved, wanted))


def order_showing(request: HttpRequest, saved: SavedGame) -> str:
    """The page sends the order that it shows, which may be a drag that is not saved yet."""
    return _sent_order(request, saved) or str(_layout(request, saved).order)


def keep_the_order(request: HttpRequest) -> None:
    """Store the order of a hand that has had no move, which would otherwise follow the settings."""
    saved = visitor.saved_game(request)
    if saved and not saved.own_order:
        current_game.save_card_order(NO_FORM, saved, str(_layout(request, saved).order))


def _sent_order(request: HttpRequest, saved: SavedGame) -> str:
    sent = Order.read(request.POST.get("order", ""))
    return str(sent) if Cards.of(sent.cards) == saved.snapshot.position.held else ""


def _layout(request: HttpRequest, saved: SavedGame) -> Layout:
    return lay_out(saved.snapshot.position.held, saved.own_order, preferences.of(request))


def _chosen_card(request: HttpRequest, saved: SavedGame) -> Card | None:
    text = (request.POST or request.GET).get("card")
    return next((card for card in saved.snapshot.position.held if str(card) == text), None)


def _shift(request: HttpRequest, saved: SavedGame | None) -> HttpResponse:
    card, shift = saved and _chosen_card(request, saved), request.POST["shift"]
    if saved and card:
        before = _layout(request, saved).order
        place = before.cards.index(card)
        places = {"first": 0, "left": place - 1, "right": place + 1, "last": len(before.cards)}
        after = before.with_card_at(card, places.get(shift, place))
        with suppress(DuplicateSubmissionError):
            current_game.save_card_order(submission(request), saved, str(after))
    if is_htmx(request):
        return trigger_client_event(_show_controls(request), "redraw")
    return redirect(reverse("order", query={"card": str(card or ""), "shift": shift[:5]}))

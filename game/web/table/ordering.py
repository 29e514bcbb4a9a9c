"""The view that lets a player put their cards in their own order, which is not a move."""

from contextlib import suppress

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django_htmx.http import trigger_client_event

from game.engine.cards import Card
from game.guards.htmx import is_htmx
from game.guards.idempotency import DuplicateSubmissionError, submission
from game.store import current_game
from game.store.current_game import SavedGame
from game.web.common import visitor
from game.web.table.forms import read_order
from game.web.table.layout import SORTED
from game.web.table.render import (
    GAME_EXPIRED,
    change_table,
    current_layout,
    refuse_at_table,
    table_form,
    turn_counter,
)


def _show_controls(request: HttpRequest) -> HttpResponse:
    """Show the page with buttons that move one card at a time, as an alternative to dragging."""
    saved = visitor.saved_game(request)
    if not saved or saved.snapshot.result:
        return render(request, "table/order.html", {"hand_layout": None})
    layout, card = current_layout(request, saved), _selected_card(request, saved)
    context = {
        "hand_layout": layout,
        "turn": turn_counter(saved),
        "selected": card,
        "selected_place": card and layout.order.cards.index(card) + 1,
        "last_shift": (request.POST or request.GET).get("shift"),
    }
    return render(request, "table/order.html", context)


@table_form(_show_controls)
def change_order(request: HttpRequest) -> HttpResponse:
    """Move one card (`shift`), return to automatic sorting (`sort`), or save a whole `order`."""
    saved = visitor.saved_game(request)
    if "shift" in request.POST:
        return _shift_card(request, saved)
    if not saved:
        return refuse_at_table(request, GAME_EXPIRED)
    held = saved.snapshot.position.held
    order = SORTED if "sort" in request.POST else read_order(request.POST, held)
    if not order or request.POST.get("turn") != turn_counter(saved):
        return refuse_at_table(request, _("Your cards have changed, so none was moved."))
    return change_table(request, lambda form: current_game.save_card_order(form, saved, order))


def _shift_card(request: HttpRequest, saved: SavedGame | None) -> HttpResponse:
    """Move the selected card one place or to either end, and show the controls again."""
    card = saved and _selected_card(request, saved)
    shift = request.POST["shift"]
    if saved and card:
        before = current_layout(request, saved).order
        index = before.cards.index(card)
        indexes = {"first": 0, "left": index - 1, "right": index + 1, "last": len(before.cards)}
        after = before.with_card_at(card, indexes.get(shift, index))
        with suppress(DuplicateSubmissionError):
            current_game.save_card_order(submission(request), saved, str(after))
    if is_htmx(request):
        return trigger_client_event(_show_controls(request), "redraw")
    # No valid `shift` has more than five letters, and a long one must not make the URL too long.
    return redirect(reverse("order", query={"card": str(card or ""), "shift": shift[:5]}))


def _selected_card(request: HttpRequest, saved: SavedGame) -> Card | None:
    text = (request.POST or request.GET).get("card")
    return next((card for card in saved.snapshot.position.held if str(card) == text), None)

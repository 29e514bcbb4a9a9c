"""The table, and the moves that are made on it."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from game import services
from game.engine.moves import Action, Move
from game.engine.position import gives_up_gin
from game.guards import idempotency, notices
from game.guards.htmx import is_htmx
from game.store.current_game import SavedGame
from game.web.common import preferences, visitor
from game.web.table.move import UnreadableMoveError, read_move
from game.web.table.ordering import order_showing
from game.web.table.render import (
    EXPIRED,
    STALE,
    act,
    refuse_at_table,
    render_table,
    show_again,
    table_form,
    turn_of,
)
from game.web.table.standing import aids_of


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    saved = visitor.saved_game(request)
    if is_htmx(request) and request.GET.get("turn") == turn_of(saved):
        return HttpResponse(status=204)  # A tab that came back into view is up to date.
    notice = notices.pop_notice(request)
    response = render_table(request, saved, notice, giving_up_gin_by=_asked_about(request, saved))
    # Each visit renews the cookie. A fragment must not, as it could undo a change being saved.
    if not is_htmx(request) and (chosen := preferences.of(request)):
        preferences.save(response, chosen)
    return response


@table_form()
def move(request: HttpRequest) -> HttpResponse:
    saved = visitor.saved_game(request)
    if not saved or request.POST.get("turn") != turn_of(saved):
        return _refuse_turn(request, saved)
    day = visitor.today(request)
    if request.POST.get("action") == "next":
        return act(request, lambda form: services.deal_next_hand(form, saved, day))
    try:
        chosen = read_move(request.POST)
    except UnreadableMoveError as error:
        return refuse_at_table(request, str(error))
    if "ask" in request.POST and gives_up_gin(saved.snapshot.position, chosen):
        return _ask_before_giving_up_gin(request, saved, chosen)
    order = order_showing(request, saved)
    return act(request, lambda form: services.make_move(form, saved, chosen, day, order))


def _ask_before_giving_up_gin(request: HttpRequest, saved: SavedGame, move: Move) -> HttpResponse:
    """Show the table with the move unplayed, and buttons to go gin or to play it anyway."""
    if is_htmx(request):
        response = render_table(request, saved, giving_up_gin_by=move.action)
    else:
        query = {"turn": turn_of(saved), "ask": move.action, "card": str(move.card)}
        response = redirect(reverse("home", query=query))
    # The scripts must learn that nothing was saved, not even a new order of the cards.
    return notices.mark_refused(response)


def _asked_about(request: HttpRequest, saved: SavedGame | None) -> Action | None:
    """Return the action that `_ask_before_giving_up_gin` put in the URL, if in this same turn."""
    asked = request.GET.get("ask")
    is_this_turn = request.GET.get("turn") == turn_of(saved)
    return Action(asked) if is_this_turn and asked in (Action.DISCARD, Action.KNOCK) else None


def _ask_before_undoing(request: HttpRequest) -> HttpResponse:
    saved = visitor.saved_game(request)
    context = {"turn": turn_of(saved), "aids": saved and aids_of(saved.snapshot)}
    return render(request, "table/undo.html", context)


@table_form(_ask_before_undoing)
def undo(request: HttpRequest) -> HttpResponse:
    saved = visitor.saved_game(request)
    if not saved or request.POST.get("turn") != turn_of(saved):
        return _refuse_turn(request, saved)
    return act(request, lambda form: services.undo(form, saved, visitor.today(request)))


def _refuse_turn(request: HttpRequest, saved: SavedGame | None) -> HttpResponse:
    if not saved:
        return refuse_at_table(request, EXPIRED)
    if idempotency.submission(request).is_repeat():
        return show_again(request)
    no_turn = _("That move did not say which turn it was for, so nothing was played.")
    return refuse_at_table(request, STALE if request.POST.get("turn") else no_turn)

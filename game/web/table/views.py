"""The views for playing a hand: showing the table, moving, undoing and asking for a hint."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from game import services
from game.coach.advice import Advice
from game.engine.cards import Cards
from game.engine.moves import Action, Move
from game.engine.position import gives_up_gin
from game.guards import notices
from game.guards.htmx import is_htmx
from game.guards.idempotency import submission
from game.store import current_game
from game.store.current_game import SavedGame
from game.web.advice.hints import Hint, TableHint
from game.web.advice.side_by_side import SideBySide
from game.web.common import preferences, visitor
from game.web.common.hands import sorted_cards
from game.web.table.forms import UnreadableMoveError, read_move, read_order
from game.web.table.render import (
    GAME_EXPIRED,
    STALE_TURN,
    can_undo,
    change_table,
    current_layout,
    refuse_at_table,
    render_table,
    respond_to_resubmission,
    table_form,
    turn_counter,
)


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    saved = visitor.saved_game(request)
    is_current_turn = request.GET.get("turn") == turn_counter(saved)
    if is_htmx(request) and is_current_turn:
        return HttpResponse(status=204)  # A browser tab is polling, and the game is unchanged.
    # Without JavaScript, `_ask_before_giving_up_gin` redirects here with the action in `ask`.
    asked = request.GET.get("ask", "")
    is_asking = is_current_turn and asked in (Action.DISCARD, Action.KNOCK)
    notice = notices.pop_notice(request)
    response = render_table(
        request, saved, notice, giving_up_gin_by=Action(asked) if is_asking else None
    )
    # A full page renews the settings cookie. An htmx response must not, because it could overwrite
    # a change to the settings that is being saved at the same time.
    if not is_htmx(request) and (chosen := preferences.of(request)):
        preferences.save(response, chosen)
    return response


@table_form()
def move(request: HttpRequest) -> HttpResponse:
    """Play the posted move and the computer's reply, or deal the next hand."""
    saved = visitor.saved_game(request)
    if not saved or request.POST.get("turn") != turn_counter(saved):
        return _refuse_outdated_form(request, saved)
    day = visitor.today(request)
    if request.POST.get("action") == "next":
        return change_table(request, lambda form: services.deal_next_hand(form, saved, day))
    try:
        chosen = read_move(request.POST)
    except UnreadableMoveError as error:
        return refuse_at_table(request, str(error))
    position = saved.snapshot.position
    if "ask" in request.POST and gives_up_gin(position, chosen):
        return _ask_before_giving_up_gin(request, saved, chosen)
    # Prefer the order of cards that the page posted, since it may include an unsaved drag.
    order = read_order(request.POST, position.held) or str(current_layout(request, saved).order)
    return change_table(request, lambda form: services.make_move(form, saved, chosen, day, order))


def _ask_before_giving_up_gin(request: HttpRequest, saved: SavedGame, move: Move) -> HttpResponse:
    """Show the table with the move unplayed, and buttons to go gin or to play it anyway."""
    if is_htmx(request):
        response = render_table(request, saved, giving_up_gin_by=move.action)
    else:
        query = {"turn": turn_counter(saved), "ask": move.action, "card": str(move.card)}
        response = redirect(reverse("home", query=query))
    # The scripts must learn that nothing was saved, not even a new order of the cards.
    return notices.mark_refused(response)


def _ask_before_undoing(request: HttpRequest) -> HttpResponse:
    """Show the page that warns that an undo turns the game into a practice game."""
    saved = visitor.saved_game(request)
    snapshot = saved.snapshot if saved else None
    context = {
        "snapshot": snapshot,
        "can_undo": snapshot and can_undo(snapshot),
        "has_finished_hands": snapshot and (snapshot.result or snapshot.hand_number > 1),
    }
    return render(request, "table/undo.html", context)


@table_form(_ask_before_undoing)
def undo(request: HttpRequest) -> HttpResponse:
    saved = visitor.saved_game(request)
    if not saved or request.POST.get("turn") != turn_counter(saved):
        return _refuse_outdated_form(request, saved)
    return change_table(request, lambda form: services.undo(form, saved, visitor.today(request)))


def _refuse_outdated_form(request: HttpRequest, saved: SavedGame | None) -> HttpResponse:
    """Respond to a form whose game is gone, or whose turn counter is missing or out of date."""
    if not saved:
        return refuse_at_table(request, GAME_EXPIRED)
    if submission(request).is_repeat():
        return respond_to_resubmission(request)
    no_turn = _("That move did not say which turn it was for, so nothing was played.")
    return refuse_at_table(request, STALE_TURN if request.POST.get("turn") else no_turn)


@require_safe
def hint(request: HttpRequest) -> HttpResponse:
    """Show the table with the coach's move or, given `?card=`, why not to discard that card."""
    saved = visitor.saved_game(request)
    if not saved or saved.snapshot.result:
        return render_table(request, saved)
    saved = current_game.record_hint(saved)
    advice = Advice(saved.snapshot.position, saved.snapshot.level)
    asked = _move_asked_about(request, advice)
    is_bad_card = "card" in request.GET and not asked
    text = _("To ask why not, first lift a card that you may discard.") if is_bad_card else ""
    return render_table(request, saved, notices.Notice(text), hint=TableHint(advice, asked))


@require_safe
def explain_hint(request: HttpRequest) -> HttpResponse:
    """Compare the coach's move with discarding `?card=`, or else with the hint's alternative."""
    saved = visitor.saved_game(request)
    if not saved or saved.snapshot.result:
        return render(request, "advice/why.html", {"hint": None})
    saved = current_game.record_hint(saved)
    advice = Advice(saved.snapshot.position, saved.snapshot.level)
    asked = _move_asked_about(request, advice)
    other = asked if asked and asked != advice.best else advice.hint().other.move
    comparison = advice.compare(advice.best, other)
    discards = Cards.of(move.card for move in advice.ranked if move.card)
    context = {
        "hint": Hint(comparison),
        "both": SideBySide(comparison),
        "askable": sorted_cards(discards - (advice.best.card or Cards())),
    }
    return render(request, "advice/why.html", context)


def _move_asked_about(request: HttpRequest, advice: Advice) -> Move | None:
    """Return the best move that discards the card in `?card=`, or None if no legal move does."""
    text = request.GET.get("card")
    return next(
        (advice.best_with_card(card) for card in advice.position.held if str(card) == text), None
    )

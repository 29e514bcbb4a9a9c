"""The views that put a game on the table: a new one, a replay of a deal, or an earlier game."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.translation import gettext as _
from django_htmx.http import retarget

from game import services
from game.guards import limits
from game.guards.idempotency import submission
from game.guards.notices import Notice, form_view, refuse
from game.models import Player
from game.store import current_game
from game.web.common import visitor
from game.web.table.forms import NewGameForm, last_choices
from game.web.table.render import (
    change_table,
    refuse_at_table,
    respond_to_resubmission,
    show_table,
    table_form,
    turn_counter,
)


def _show_form(request: HttpRequest, notice: Notice) -> HttpResponse:
    saved = visitor.saved_game(request)
    context = {
        "turn": turn_counter(saved),
        "is_playing": saved and saved.is_in_progress,
        "form": NewGameForm(dict(notice.fields) or last_choices(saved)),
    }
    # The form's htmx target is the table, but a form with errors must stay in the dialog.
    return retarget(render(request, "table/new.html", context), "#dialog-body")


@form_view(_show_form, on_csrf_failure=show_table)
def start(request: HttpRequest) -> HttpResponse:
    player = visitor.player(request)
    saved = current_game.saved_game_of(player)
    if submission(request).is_repeat():
        return respond_to_resubmission(request)
    if saved and request.POST.get("turn", "") not in ("", turn_counter(saved)):
        return refuse_at_table(request, _("That page was out of date, so no new game was dealt."))
    choices = NewGameForm(request.POST.dict())
    if not choices.is_valid():
        if request.POST.get("from") == "new":  # The form is the one on the New game page.
            return refuse(request, _show_form)
        # A visitor with no game gets the welcome page, which shows this form's errors by itself.
        return refuse_at_table(request, choices.first_error if saved else "")
    rate_limit_new_game(request, player)
    rules, level, day = choices.chosen_rules(), choices.chosen_level, visitor.today(request)
    return change_table(
        request, lambda form: services.start_game(form, player, saved, rules, level, day)
    )


@table_form()
def deal_again(request: HttpRequest, hand_id: int) -> HttpResponse:
    player = visitor.player_or_404(request)
    hand = visitor.finished_hand_or_404(request, hand_id)
    rate_limit_new_game(request, player)
    swap_seats = request.POST.get("seat") == "other"
    day = visitor.today(request)
    return change_table(
        request, lambda form: services.deal_again(form, player, hand, swap_seats, day)
    )


@table_form()
def resume(request: HttpRequest, game_id: int) -> HttpResponse:
    player = visitor.player_or_404(request)
    game = get_object_or_404(player.games, pk=game_id)
    return change_table(request, lambda form: current_game.resume(form, player, game))


def rate_limit_new_game(request: HttpRequest, player: Player | None) -> None:
    """Count a new game, and any new player, against the hourly limits, or raise RateLimitError."""
    if not player:
        limits.VISITORS.spend(request)
    limits.GAMES.spend(request)

"""Putting a game on the table: a new one, an old deal again, or one that was left."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.translation import gettext as _
from django_htmx.http import retarget

from game import services
from game.guards import idempotency
from game.guards.notices import Notice, form_view, refuse
from game.store import current_game
from game.web.common import visitor
from game.web.table.new_game import NewGameForm, count_new_game
from game.web.table.render import (
    act,
    last_choices,
    refuse_at_table,
    show_again,
    show_table,
    table_form,
    turn_of,
)


def _show_choices(request: HttpRequest, notice: Notice) -> HttpResponse:
    saved = visitor.saved_game(request)
    context = {
        "turn": turn_of(saved),
        "is_playing": saved and saved.is_in_progress,
        "form": NewGameForm(dict(notice.fields) or last_choices(saved)),
    }
    return retarget(render(request, "table/new.html", context), "#dialog-body")


@form_view(_show_choices, on_csrf_failure=show_table)
def new_game(request: HttpRequest) -> HttpResponse:
    player = visitor.player(request)
    saved = current_game.saved_game_of(player)
    if idempotency.submission(request).is_repeat():
        return show_again(request)
    if saved and request.POST.get("turn", "") not in ("", turn_of(saved)):
        return refuse_at_table(request, _("That page was out of date, so no new game was dealt."))
    form = NewGameForm(request.POST.dict())
    if not form.is_valid():
        # The new-game page and the welcome both hold this form, and mark its invalid fields.
        if request.POST.get("from") == "new":
            return refuse(request, _show_choices)
        return refuse_at_table(request, form.first_error if saved else "")
    count_new_game(request, player)
    rules, level, day = form.chosen_rules(), form.chosen_level, visitor.today(request)
    return act(request, lambda sent: services.start_game(sent, player, saved, rules, level, day))


@table_form()
def deal_again(request: HttpRequest, hand_id: int) -> HttpResponse:
    player, hand = visitor.player_or_404(request), visitor.finished_hand_or_404(request, hand_id)
    count_new_game(request, player)
    swap_seats, day = request.POST.get("seat") == "other", visitor.today(request)
    return act(request, lambda sent: services.deal_again(sent, player, hand, swap_seats, day))


@table_form()
def carry_on(request: HttpRequest, game_id: int) -> HttpResponse:
    player = visitor.player_or_404(request)
    earlier = get_object_or_404(player.games, pk=game_id)
    return act(request, lambda sent: current_game.resume(sent, player, earlier))

"""Putting a game on the table: a new one, an old deal again, or one that was left."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST
from django_htmx.http import retarget

from game import services
from game.guards import once
from game.store import current
from game.store.current import Saved
from game.web.common import visitor
from game.web.table.new_game import NewGameForm, count_new_game
from game.web.table.render import (
    act,
    last_choices,
    render_table,
    render_welcome,
    show_again,
    turn_of,
)


@require_http_methods(["GET", "HEAD", "POST"])
def new_game(request: HttpRequest) -> HttpResponse:
    player = visitor.player(request)
    saved = current.saved_for(player)
    if request.method != "POST":
        return _ask(request, saved, NewGameForm(last_choices(saved)))
    if once.submission(request).is_repeat():
        return show_again(request)
    if saved and request.POST.get("turn", "") not in ("", turn_of(saved)):
        notice = _("That page was out of date, so no new game was dealt.")
        return render_table(request, saved, notice)
    form = NewGameForm(request.POST.dict())
    if not form.is_valid():
        return _refuse(request, saved, form)
    count_new_game(request, player)
    rules, level, day = form.chosen_rules(), form.chosen_level, visitor.today(request)
    return act(request, lambda sent: services.start_game(sent, player, saved, rules, level, day))


@require_POST
def deal_again(request: HttpRequest, hand_id: int) -> HttpResponse:
    player, hand = visitor.owner(request), visitor.finished_hand(request, hand_id)
    count_new_game(request, player)
    swap_seats, day = request.POST.get("seat") == "other", visitor.today(request)
    return act(request, lambda sent: services.deal_again(sent, player, hand, swap_seats, day))


@require_POST
def carry_on(request: HttpRequest, game_id: int) -> HttpResponse:
    player = visitor.owner(request)
    earlier = get_object_or_404(player.games, pk=game_id)
    return act(request, lambda sent: current.return_to(sent, player, earlier))


def _ask(request: HttpRequest, saved: Saved | None, form: NewGameForm) -> HttpResponse:
    is_playing = saved and not saved.snapshot.is_game_over
    context = {"turn": turn_of(saved), "is_playing": is_playing, "form": form}
    return render(request, "table/new.html", context)


def _refuse(request: HttpRequest, saved: Saved | None, form: NewGameForm) -> HttpResponse:
    """Show the form that was sent, with every choice kept and the error in its place."""
    if request.POST.get("from") == "new":
        return retarget(_ask(request, saved, form), "#dialog-body")
    if not saved:
        return render_welcome(request, form)
    return render_table(request, saved, form.first_error)

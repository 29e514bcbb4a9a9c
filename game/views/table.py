"""The table, and the two requests that change it."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_safe

from game import dealer, preferences, store, visitors
from game.engine.moves import Action, IllegalMoveError
from game.forms import MoveForm, NewGameForm
from game.presenter.choices import choices_after
from game.presenter.play import gives_up_gin, hand_in_play
from game.presenter.result import finished_hand
from game.snapshot import NO_TURN
from game.store import Saved, StaleTurnError
from game.views import is_htmx

STALE = "The game had already moved on, so nothing was played twice."
STALE_NEW = "That page was out of date, so no new game was dealt."
NO_TURN_GIVEN = "That move did not say which turn it was for, so nothing was played."
EXPIRED = "That game has expired, or this browser's cookies were cleared. Play a new one."


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    saved = visitors.saved_game(request)
    if is_htmx(request) and request.GET.get("turn") == _turn(saved):
        return HttpResponse(status=204)  # A tab that came back into view is up to date.
    response = _render(request, saved)
    # Each visit renews the cookie. A fragment must not: it could undo a change being saved.
    if not is_htmx(request) and (chosen := preferences.of(request)):
        preferences.keep(response, chosen)
    return response


@require_http_methods(["GET", "HEAD", "POST"])
def new_game(request: HttpRequest) -> HttpResponse:
    saved = visitors.saved_game(request)
    if request.method != "POST":
        snapshot = saved.snapshot if saved else None
        context = {"turn": _turn(saved), "snapshot": snapshot, "choices": choices_after(snapshot)}
        return render(request, "game/new.html", context)

    form = NewGameForm(request.POST)
    if saved and request.POST.get("turn", "") not in ("", _turn(saved)):
        return _render(request, saved, STALE_NEW)
    if not form.is_valid():
        return _render(request, saved, form.first_error)
    try:
        return _played(request, dealer.start_game(saved, form.chosen_rules, form.chosen_level))
    except StaleTurnError:
        return show_table(request, STALE)


@require_http_methods(["GET", "HEAD", "POST"])
def move(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return redirect("home")  # A refused move leaves this address in the browser's bar.
    saved = visitors.saved_game(request)
    if not saved:
        return _render(request, None, EXPIRED)
    if (turn := request.POST.get("turn")) != _turn(saved):
        return _render(request, saved, STALE if turn else NO_TURN_GIVEN)
    form = MoveForm(request.POST)
    if not form.is_valid():
        return _render(request, saved, form.first_error)
    chosen = form.move
    if chosen and form.is_question and gives_up_gin(saved.snapshot.view, chosen):
        return _render(request, saved, asked=chosen.action)
    try:
        saved = dealer.make_move(saved, chosen) if chosen else dealer.deal_next_hand(saved)
    except IllegalMoveError as error:
        return _render(request, saved, str(error))
    except StaleTurnError:
        return show_table(request, STALE)
    return _played(request, saved)


def show_table(request: HttpRequest, notice: str) -> HttpResponse:
    return _render(request, visitors.saved_game(request), notice)


def _turn(saved: Saved | None) -> str:
    return str(saved.player.turn) if saved else NO_TURN


def _played(request: HttpRequest, saved: Saved) -> HttpResponse:
    visitors.remember(request, saved)
    return _render(request, saved) if is_htmx(request) else redirect("home")


def _render(
    request: HttpRequest, saved: Saved | None, notice: str = "", asked: Action | None = None
) -> HttpResponse:
    context: dict[str, object] = {"notice": notice, "turn": _turn(saved)}
    if not saved:
        return render(request, "game/welcome.html", context | {"choices": choices_after(None)})

    snapshot, chosen = saved.snapshot, preferences.of(request)
    if snapshot.result:
        context["table"] = finished_hand(snapshot, store.results(saved), chosen)
        return render(request, "game/result.html", context)

    # A refusal or a change of settings leaves the lifted card lifted.
    sent = request.POST or request.GET
    lifted = sent.get("card", "") if sent.get("turn", snapshot.turn) == snapshot.turn else ""
    context["table"] = hand_in_play(snapshot, chosen, lifted, asked)
    return render(request, "game/play.html", context)

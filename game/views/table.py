"""The table, and the requests that change what is on it."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_safe

from game import dealer, preferences, visitors
from game.coach.judgement import best_move
from game.engine.moves import Action, IllegalMoveError, Move
from game.forms.move import read_move
from game.forms.new_game import NewGameForm
from game.models import Player
from game.presenter.choices import choices_after
from game.presenter.play import gives_up_gin, hand_in_play
from game.presenter.result import RECENT_HANDS, finished_hand
from game.presenter.table import frame
from game.snapshot import NO_TURN
from game.store import current, past
from game.store.current import Saved, StaleTurnError
from game.store.rows import DamagedError
from gin_site import limits
from gin_site.htmx import is_htmx

STALE = "The game had already moved on, so nothing was played twice."
STALE_NEW = "That page was out of date, so no new game was dealt."
NO_TURN_GIVEN = "That move did not say which turn it was for, so nothing was played."
EXPIRED = "That game has expired, or this browser's cookies were cleared. Play a new one."
DAMAGED = "Sorry: that game is damaged and cannot be opened. The rest of your record is safe."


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


@require_safe
def hint(request: HttpRequest) -> HttpResponse:
    saved = visitors.saved_game(request)
    if not saved or saved.snapshot.result:
        return _render(request, saved)
    limits.THINKING.spend(request)
    return _render(request, saved, hinted=best_move(saved.snapshot.view))


@require_http_methods(["GET", "HEAD", "POST"])
def new_game(request: HttpRequest) -> HttpResponse:
    player = visitors.player(request)
    saved = current.saved_for(player)
    if request.method != "POST":
        snapshot = saved.snapshot if saved else None
        context = {"turn": _turn(saved), "snapshot": snapshot, "choices": choices_after(snapshot)}
        return render(request, "game/new.html", context)

    form = NewGameForm(request.POST)
    if saved and request.POST.get("turn", "") not in ("", _turn(saved)):
        return _render(request, saved, STALE_NEW)
    if not form.is_valid():
        return _render(request, saved, form.first_error)
    _count_new_game(request, player)
    return act(
        request, lambda: dealer.start_game(player, saved, form.chosen_rules, form.chosen_level)
    )


@require_http_methods(["GET", "HEAD", "POST"])
def move(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return redirect("home")  # A refused move leaves this address in the browser's bar.
    saved = visitors.saved_game(request)
    if not saved or request.POST.get("turn") != _turn(saved):
        return _refuse_turn(request, saved)
    try:
        chosen = read_move(request.POST)
    except IllegalMoveError as error:
        return _render(request, saved, str(error))
    if chosen and "ask" in request.POST and gives_up_gin(saved.snapshot.view, chosen):
        return _render(request, saved, asked=chosen.action)
    if saved.hand.game.level == "expert" and not (chosen and chosen.action.picks_up_a_card):
        limits.THINKING.spend(request)
    return act(
        request, lambda: dealer.make_move(saved, chosen) if chosen else dealer.deal_next_hand(saved)
    )


@require_http_methods(["GET", "HEAD", "POST"])
def take_back(request: HttpRequest) -> HttpResponse:
    saved = visitors.saved_game(request)
    if request.method != "POST":
        context = {"turn": _turn(saved), "frame": saved and frame(saved.snapshot)}
        return render(request, "game/undo.html", context)
    if not saved or request.POST.get("turn") != _turn(saved):
        return _refuse_turn(request, saved)
    return act(request, lambda: dealer.take_back(saved))


@require_http_methods(["POST"])
def deal_again(request: HttpRequest, hand_id: int) -> HttpResponse:
    player, hand = visitors.owner(request), visitors.finished_hand(request, hand_id)
    _count_new_game(request, player)
    return act(
        request, lambda: dealer.deal_again(player, hand, request.POST.get("seat") == "other")
    )


def act(request: HttpRequest, change: Callable[[], Saved]) -> HttpResponse:
    """Make a change to the table and show the result, or say why it was not made."""
    try:
        saved = change()
    except IllegalMoveError as error:
        return show_table(request, str(error))
    except StaleTurnError:
        return show_table(request, STALE)
    except DamagedError:
        return show_table(request, DAMAGED)
    visitors.remember(request, saved.player)
    return _render(request, saved) if is_htmx(request) else redirect("home")


def show_table(request: HttpRequest, notice: str) -> HttpResponse:
    return _render(request, visitors.saved_game(request), notice)


def _turn(saved: Saved | None) -> str:
    return str(saved.player.turn) if saved else NO_TURN


def _refuse_turn(request: HttpRequest, saved: Saved | None) -> HttpResponse:
    if not saved:
        return _render(request, None, EXPIRED)
    return _render(request, saved, STALE if request.POST.get("turn") else NO_TURN_GIVEN)


def _count_new_game(request: HttpRequest, player: Player | None) -> None:
    if not player:
        limits.VISITORS.spend(request)
    limits.GAMES.spend(request)


def _render(
    request: HttpRequest,
    saved: Saved | None,
    notice: str = "",
    asked: Action | None = None,
    hinted: Move | None = None,
) -> HttpResponse:
    context: dict[str, object] = {"notice": notice, "turn": _turn(saved)}
    if not saved:
        if notice in ("", EXPIRED) and visitors.player(request):
            context["notice"] = DAMAGED
        return render(request, "game/welcome.html", context | {"choices": choices_after(None)})

    snapshot, chosen = saved.snapshot, preferences.of(request)
    if snapshot.result:
        # Closing bonuses count every hand. Otherwise a long game reads no more than a short one.
        needs_all = snapshot.is_game_over and snapshot.view.table.rules.hand_bonus
        hands = past.scored_hands(saved.hand.game, None if needs_all else RECENT_HANDS)
        context |= {
            "table": finished_hand(snapshot, hands, chosen),
            "choices": choices_after(snapshot),
        }
        return render(request, "game/result.html", context)

    # A refusal or a change of settings leaves the lifted card lifted.
    sent = request.POST or request.GET
    lifted = sent.get("card", "") if sent.get("turn", snapshot.turn) == snapshot.turn else ""
    context["table"] = hand_in_play(snapshot, chosen, lifted, asked, hinted)
    return render(request, "game/play.html", context)

"""The table as an answer: after a change, after a refusal, or as it stands."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _

from game.engine.moves import Action
from game.engine.refusals import IllegalMoveError
from game.guards.once import RepeatedError, Submission, submission
from game.services import Untimely, UntimelyError
from game.store import current, past
from game.store.current import Saved, StaleTurnError
from game.store.rows import DamagedError
from game.store.snapshot import NO_TURN
from game.web.advice.hints import Hint
from game.web.common import preferences, visitor
from game.web.common.htmx import is_htmx
from game.web.common.refusals import why_refused
from game.web.common.text import Text
from game.web.table import after_refusal, new_game
from game.web.table.in_play import hand_in_play
from game.web.table.result import RECENT_HANDS, finished_hand

STALE = _("The game had already moved on, so nothing was played twice.")
EXPIRED = _("That game has expired, or this browser's cookies were cleared. Play a new one.")
_DAMAGED = _("Sorry: that game is damaged and cannot be opened. The rest of your record is safe.")
_UNTIMELY = {
    Untimely.HAND_NOT_OVER: _("This hand is not over yet."),
    Untimely.GAME_OVER: _("This game is over. Start a new one to play again."),
    Untimely.NOTHING_TO_UNDO: _("You have made no move in this hand, so none was taken back."),
}


def act(request: HttpRequest, change: Callable[[Submission], Saved]) -> HttpResponse:
    """Make a change to the table and show the result, or say why it was not made."""
    try:
        saved = change(submission(request))
    except RepeatedError:
        return show_again(request)
    except IllegalMoveError as error:
        return _refuse(request, why_refused(error.refusal))
    except UntimelyError as error:
        return _refuse(request, _UNTIMELY[error.reason])
    except StaleTurnError:
        return _refuse(request, STALE)
    except DamagedError:
        return _refuse(request, _DAMAGED)
    visitor.remember(request, saved.player)
    return render_table(request, saved) if is_htmx(request) else redirect("home")


def show_again(request: HttpRequest) -> HttpResponse:
    """Answer a form that has acted already just as it was answered the first time."""
    player = visitor.repeating_player(request)
    if player:
        visitor.remember(request, player)
    return (
        render_table(request, current.saved_for(player)) if is_htmx(request) else redirect("home")
    )


def show_table(request: HttpRequest, notice: Text) -> HttpResponse:
    """The table itself and never a redirect, for a caller that sets the status."""
    return _draw(request, visitor.saved_game(request), notice)


def turn_of(saved: Saved | None) -> str:
    return str(saved.player.turn) if saved else NO_TURN


def last_choices(saved: Saved | None) -> dict[str, object]:
    """The new-game fields for the last game that the visitor chose, which a replay is not."""
    if not saved:
        return new_game.fields_for()
    game = saved.hand.game
    chosen = past.interrupted_by(game) if game.is_replay else saved.snapshot
    return new_game.fields_for(chosen.rules, chosen.level) if chosen else new_game.fields_for()


def render_table(
    request: HttpRequest,
    saved: Saved | None,
    notice: Text = "",
    asked: Action | None = None,
    hint: Hint | None = None,
) -> HttpResponse:
    if after_refusal.needs_redirect(request):
        said, turn = after_refusal.Said(str(notice), asked), turn_of(saved)
        return after_refusal.to_the_table(turn, _kept(request, turn, "card"), said)
    return _draw(request, saved, notice, asked, hint)


def _refuse(request: HttpRequest, notice: Text) -> HttpResponse:
    return render_table(request, visitor.saved_game(request), notice)


def _kept(request: HttpRequest, turn: str, field: str) -> str:
    """Within a turn, a redrawn table keeps its lifted card, and the fact that a hint was seen."""
    sent = request.POST or request.GET
    return sent.get(field, "") if sent.get("turn", turn) == turn else ""


def _draw(
    request: HttpRequest,
    saved: Saved | None,
    notice: Text,
    asked: Action | None = None,
    hint: Hint | None = None,
) -> HttpResponse:
    if not saved:
        return render_welcome(request, new_game.NewGameForm(new_game.fields_for()), notice)
    snapshot, chosen = saved.snapshot, preferences.of(request)
    context: dict[str, object] = {"notice": notice, "turn": snapshot.turn}
    if snapshot.result:
        name = "final" if snapshot.is_game_over and snapshot.rules.target else "result"
        return render(request, f"table/{name}.html", context | _result(saved, chosen))
    lifted = _kept(request, snapshot.turn, "card")
    context["was_hinted"] = hint or _kept(request, snapshot.turn, "hinted")
    context["table"] = hand_in_play(snapshot, chosen, lifted, asked, hint, saved.own_order)
    return render(request, "table/in_play.html", context)


def render_welcome(
    request: HttpRequest, form: new_game.NewGameForm, notice: Text = ""
) -> HttpResponse:
    # A player who has only finished lessons has no game, and so none that is damaged.
    if notice in ("", EXPIRED) and (player := visitor.player(request)) and player.games.exists():
        notice = _DAMAGED
    elif notice in ("", EXPIRED) and visitor.has_lost_record(request):
        notice = visitor.LOST_RECORD
    context = {"notice": notice, "turn": NO_TURN, "form": form}
    return render(request, "table/welcome.html", context)


def _result(saved: Saved, chosen: tuple[preferences.Preference, ...]) -> dict[str, object]:
    snapshot, game = saved.snapshot, saved.hand.game
    # Reading only the recent hands keeps a long game as cheap as a short one.
    needs_all = snapshot.is_game_over or snapshot.rules.columns > 1
    hands = past.scored_hands(game, None if needs_all else RECENT_HANDS)
    interrupted = past.interrupted_by(game) if snapshot.is_game_over else None
    return {
        "table": finished_hand(snapshot, hands, chosen),
        "game_id": game.pk,
        "choices": last_choices(saved) if snapshot.is_game_over else {},
        "interrupted": interrupted if interrupted and interrupted.winner is None else None,
    }

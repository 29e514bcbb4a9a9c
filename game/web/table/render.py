"""The table as an answer: after a change, after a refusal, or as it stands."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from game.coach.advice import Advice
from game.engine.moves import Action
from game.engine.refusals import IllegalMoveError
from game.guards.htmx import is_htmx
from game.guards.idempotency import DuplicateSubmissionError, Submission, submission
from game.guards.notices import NO_NOTICE, FormView, Notice, View, form_view, refuse
from game.services import OutOfSequence, OutOfSequenceError
from game.store import current_game, history
from game.store.codec import DamagedRowError
from game.store.current_game import SavedGame
from game.store.players import ConcurrentChangeError
from game.store.snapshot import NO_TURN
from game.web.advice.hints import Hint, hint_at_the_table
from game.web.common import preferences, visitor
from game.web.common.text import Text, why_refused
from game.web.table import new_game, prompts
from game.web.table.in_play import hand_in_play
from game.web.table.result import finished_hand, reckoning
from game.web.table.standing import aids_of, score_of

STALE = _("The game had already moved on, so nothing was played twice.")
EXPIRED = _("That game has expired, or this browser's cookies were cleared. Play a new one.")
_DAMAGED = _("Sorry: that game is damaged and cannot be opened. The rest of your record is safe.")
_OUT_OF_SEQUENCE = {
    OutOfSequence.HAND_NOT_OVER: _("This hand is not over yet."),
    OutOfSequence.GAME_OVER: _("This game is over. Start a new one to play again."),
    OutOfSequence.NOTHING_TO_UNDO: _("You have made no move in this hand, so none was taken back."),
}


def act(request: HttpRequest, change: Callable[[Submission], SavedGame]) -> HttpResponse:
    """Make a change to the table and show the result, or say why it was not made."""
    try:
        saved = change(submission(request))
    except DuplicateSubmissionError:
        return show_again(request)
    except IllegalMoveError as error:
        return refuse_at_table(request, why_refused(error.refusal))
    except OutOfSequenceError as error:
        return refuse_at_table(request, _OUT_OF_SEQUENCE[error.reason])
    except ConcurrentChangeError:
        return refuse_at_table(request, STALE)
    except DamagedRowError:
        return refuse_at_table(request, _DAMAGED)
    visitor.remember(request, saved.player)
    return render_table(request, saved) if is_htmx(request) else redirect("home")


def show_again(request: HttpRequest) -> HttpResponse:
    """Answer a form that has acted already just as it was answered the first time."""
    player = visitor.player_who_resubmitted(request)
    if player:
        visitor.remember(request, player)
    if is_htmx(request):
        return render_table(request, current_game.saved_game_of(player))
    return redirect("home")


def show_table(request: HttpRequest, notice: Notice, **url_arguments: object) -> HttpResponse:
    return render_table(request, visitor.saved_game(request), notice)


def refuse_at_table(request: HttpRequest, reason: Text) -> HttpResponse:
    return refuse(request, show_table, reason, reverse("home"))


def table_form(get: View | None = None) -> Callable[[View], FormView]:
    """Decorate the view of a form that changes the table, where its refusals are shown.

    `get` responds to a GET of the form's URL. Without it, a GET is redirected to the table.
    """

    def show(request: HttpRequest, notice: Notice, **url_arguments: object) -> HttpResponse:
        return get(request, **url_arguments) if get else redirect("home")

    return form_view(show, on_csrf_failure=show_table)


def turn_of(saved: SavedGame | None) -> str:
    return str(saved.player.turn) if saved else NO_TURN


def last_choices(saved: SavedGame | None) -> dict[str, object]:
    """The new-game fields for the last game that the visitor chose, which a replay is not."""
    if not saved:
        return new_game.fields_for()
    game = saved.hand.game
    chosen = history.past_game(game.interrupted_id) if game.is_replay else saved.snapshot
    return new_game.fields_for(chosen.rules, chosen.level) if chosen else new_game.fields_for()


def render_table(
    request: HttpRequest,
    saved: SavedGame | None,
    notice: Notice = NO_NOTICE,
    hint: Hint | None = None,
    giving_up_gin_by: Action | None = None,
) -> HttpResponse:
    """With `giving_up_gin_by`, the table asks the player to confirm that discard or knock."""
    if not saved:
        return _welcome(request, notice)
    snapshot, chosen = saved.snapshot, preferences.of(request)
    context: dict[str, object] = {
        "notice": notice.text,
        "turn": snapshot.turn,
        "score": score_of(saved, visitor.today(request)),
        "aids": aids_of(snapshot),
    }
    if snapshot.result:
        name = "final" if snapshot.has_reached_target else "result"
        return render(request, f"table/{name}.html", context | _result(saved, chosen))
    lifted = "" if hint else _lifted_card(request, notice, snapshot.turn)
    if not (hint or giving_up_gin_by):
        hint = _seen_hint(saved)
    table = hand_in_play(snapshot.position, chosen, lifted, giving_up_gin_by, hint, saved.own_order)
    nth_hand = history.hand_ordinal(saved.hand, limit=prompts.LEARNED_BY)
    if table.buttons.giving_up_gin_by:
        prompt = prompts.question_about_gin()
    else:
        prompt = prompts.prompt(snapshot.position, table.buttons.declarations, nth_hand)
    return render(request, "table/in_play.html", context | {"table": table, "prompt": prompt})


def _seen_hint(saved: SavedGame) -> Hint | None:
    """A hint stays until its move is made."""
    if saved.snapshot.is_hinted:
        return hint_at_the_table(Advice(saved.snapshot.position, saved.snapshot.level))
    return None


def _lifted_card(request: HttpRequest, notice: Notice, turn: str) -> str:
    """Return the card that was lifted when the request was sent, unless the turn has changed."""
    fields = notice.fields or request.POST or request.GET
    return str(fields.get("card", "")) if fields.get("turn", turn) == turn else ""


def _welcome(request: HttpRequest, notice: Notice) -> HttpResponse:
    text: Text = notice.text
    # A player who has only finished lessons has no game, and so none that is damaged.
    if text in ("", EXPIRED) and (player := visitor.player(request)) and player.games.exists():
        text = _DAMAGED
    elif text in ("", EXPIRED) and visitor.has_lost_record(request):
        text = visitor.LOST_RECORD_NOTICE
    form = new_game.NewGameForm(dict(notice.fields) or new_game.fields_for())
    return render(request, "table/welcome.html", {"notice": text, "turn": NO_TURN, "form": form})


def _result(saved: SavedGame, chosen: tuple[preferences.Preference, ...]) -> dict[str, object]:
    snapshot, game = saved.snapshot, saved.hand.game
    position, showdown, result = snapshot.position, snapshot.showdown, snapshot.result
    assert showdown is not None
    assert result is not None
    # Only these show the earlier hands, so a long game is as cheap as a short one.
    has_sheet = snapshot.has_reached_target or snapshot.rules.columns > 1
    return {
        "table": finished_hand(position, showdown, result, snapshot.is_game_over, chosen),
        "reckoning": reckoning(snapshot, result, history.scored_hands(game) if has_sheet else []),
        "game_id": game.pk,
        "choices": last_choices(saved) if snapshot.is_game_over else {},
        "interrupted": history.game_to_resume(game),
    }

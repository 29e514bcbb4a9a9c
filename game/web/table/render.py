"""Builds the responses that show the table: as it stands, after a change, or after a refusal."""

from collections.abc import Callable
from datetime import date
from typing import NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from game.coach.advice import Advice
from game.engine.moves import Action
from game.engine.refusals import IllegalMoveError
from game.engine.tally import Tally
from game.guards.htmx import is_htmx
from game.guards.idempotency import DuplicateSubmissionError, Submission, submission
from game.guards.notices import NO_NOTICE, FormView, Notice, View, form_view, refuse
from game.services import OutOfSequence, OutOfSequenceError
from game.store import current_game, history, totals
from game.store.codec import DamagedRowError
from game.store.current_game import SavedGame
from game.store.players import ConcurrentChangeError
from game.store.snapshot import NO_TURN, VISITOR, Snapshot
from game.web.advice.hints import TableHint
from game.web.common import preferences, visitor
from game.web.common.text import Text, why_refused
from game.web.rules import variants
from game.web.table import prompts
from game.web.table.forms import NewGameForm, last_choices, new_game_data
from game.web.table.in_play import hand_in_play
from game.web.table.layout import Layout, lay_out
from game.web.table.result import finished_hand
from game.web.table.score_sheet import sheet_for

STALE_TURN = _("The game had already moved on, so nothing was played twice.")
GAME_EXPIRED = _("That game has expired, or this browser's cookies were cleared. Play a new one.")
_DAMAGED = _("Sorry: that game is damaged and cannot be opened. The rest of your record is safe.")
_OUT_OF_SEQUENCE = {
    OutOfSequence.HAND_NOT_OVER: _("This hand is not over yet."),
    OutOfSequence.GAME_OVER: _("This game is over. Start a new one to play again."),
    OutOfSequence.NOTHING_TO_UNDO: _("You have made no move in this hand, so none was taken back."),
}


class Scoreboard(NamedTuple):
    """The facts about the game that are shown with its score, in the corner of the table."""

    rules_name: Text
    is_doubled: bool
    """Whether this hand scores double, under the "spades double" house rule."""
    you_dealt: bool
    hollywood_game: int
    """Which of Hollywood's three games the score belongs to, from 1. It is 0 under other rules."""
    day_totals: totals.DayTotals | None
    """For a one-hand game, the results of all such games today, or on the day that it ended."""
    previous_day_totals: totals.DayTotals | None
    """The same for the previous day of play. They are shown until `day_totals` has a result."""
    keeps_a_game_waiting: bool
    """Whether this game is a replay that interrupted an unfinished game."""


def table_form(get: View | None = None) -> Callable[[View], FormView]:
    """Return a decorator for the POST view of a form that changes the table.

    `get` responds to a GET of the form's URL. Without it, a GET is redirected to the table.
    """

    def show(request: HttpRequest, notice: Notice, **url_arguments: object) -> HttpResponse:
        return get(request, **url_arguments) if get else redirect("home")

    return form_view(show, on_csrf_failure=show_table)


def change_table(request: HttpRequest, change: Callable[[Submission], SavedGame]) -> HttpResponse:
    """Call `change` and respond with the game that it returns, or with the reason why it failed."""
    try:
        saved = change(submission(request))
    except DuplicateSubmissionError:
        return respond_to_resubmission(request)
    except IllegalMoveError as error:
        return refuse_at_table(request, why_refused(error.refusal))
    except OutOfSequenceError as error:
        return refuse_at_table(request, _OUT_OF_SEQUENCE[error.reason])
    except ConcurrentChangeError:
        return refuse_at_table(request, STALE_TURN)
    except DamagedRowError:
        return refuse_at_table(request, _DAMAGED)
    visitor.remember(request, saved.player)
    return render_table(request, saved) if is_htmx(request) else redirect("home")


def respond_to_resubmission(request: HttpRequest) -> HttpResponse:
    """Respond to a form that has already taken effect by showing the table, with no error."""
    player = visitor.player_who_resubmitted(request)
    if player:
        visitor.remember(request, player)
    if is_htmx(request):
        return render_table(request, current_game.saved_game_of(player))
    return redirect("home")


def show_table(request: HttpRequest, notice: Notice, **url_arguments: object) -> HttpResponse:
    return render_table(request, visitor.saved_game(request), notice)


def refuse_at_table(request: HttpRequest, reason: Text) -> HttpResponse:
    """Respond to a POST that changed nothing, by showing the table with the reason."""
    return refuse(request, show_table, reason, reverse("home"))


def render_table(
    request: HttpRequest,
    saved: SavedGame | None,
    notice: Notice = NO_NOTICE,
    hint: TableHint | None = None,
    giving_up_gin_by: Action | None = None,
) -> HttpResponse:
    """Render the hand in play, the result of a finished hand, or the welcome if there is no game.

    With `giving_up_gin_by`, the table asks the player to confirm that discard or knock.
    """
    if not saved:
        return _render_welcome(request, notice)
    snapshot = saved.snapshot
    scoreboard = scoreboard_of(saved, visitor.today(request))
    context: dict[str, object] = {
        "notice": notice.text,
        "turn": snapshot.turn,
        "snapshot": snapshot,
        "scoreboard": scoreboard,
        "can_undo": can_undo(snapshot),
    }
    if snapshot.result:
        template = "table/final.html" if snapshot.has_reached_target else "table/result.html"
        return render(request, template, context | _result_context(request, saved, scoreboard))
    # A new hint selects its own card. Otherwise the player's selection is kept.
    selected = "" if hint else _selected_card(request, notice, snapshot.turn)
    # Once a hint has been asked for, it stays on the table until the player moves.
    if snapshot.is_hinted and not (hint or giving_up_gin_by):
        hint = TableHint(Advice(snapshot.position, snapshot.level))
    chosen, order = preferences.of(request), saved.own_order
    table = hand_in_play(snapshot.position, chosen, order, selected, hint, giving_up_gin_by)
    hands_dealt = history.hand_ordinal(saved.hand, limit=prompts.BEGINNER_HANDS + 1)
    context |= {"table": table, "prompt": prompts.prompt_for(table, hands_dealt)}
    return render(request, "table/in_play.html", context)


def _selected_card(request: HttpRequest, notice: Notice, turn: str) -> str:
    """Return the card that was selected when the request was sent, unless the turn has changed."""
    fields = notice.fields or request.POST or request.GET
    return str(fields.get("card", "")) if fields.get("turn", turn) == turn else ""


def _result_context(
    request: HttpRequest, saved: SavedGame, scoreboard: Scoreboard
) -> dict[str, object]:
    snapshot, game = saved.snapshot, saved.hand.game
    assert snapshot.showdown is not None
    assert snapshot.result is not None
    table = finished_hand(
        snapshot.position,
        snapshot.showdown,
        snapshot.result,
        is_game_over=snapshot.is_game_over,
        winner_at_target=snapshot.game_winner if snapshot.has_reached_target else None,
        is_practice=snapshot.is_practice,
        by_suit=preferences.Preference.BY_SUIT in preferences.of(request),
    )
    # The earlier hands are loaded only if they are shown, so that a long game is no slower.
    shows_sheet = snapshot.has_reached_target or scoreboard.hollywood_game
    sheet = sheet_for(history.scored_hands(game) if shows_sheet else [], snapshot.rules)
    next_game = 1 + sum(sheet.games_won)
    # The main button resumes an interrupted game, starts a new game, or deals the next hand.
    if interrupted := history.game_to_resume(game):
        form_url = reverse("carry-on", args=[interrupted.id])
    else:
        form_url = reverse("new" if snapshot.is_game_over else "move")
    return {
        "table": table,
        "sheet": sheet,
        "next_hollywood_game": next_game if 0 < scoreboard.hollywood_game < next_game else None,
        "game_id": game.pk,
        "form_url": form_url,
        "interrupted": interrupted,
        "new_game_data": last_choices(saved) if snapshot.is_game_over else {},
    }


def _render_welcome(request: HttpRequest, notice: Notice) -> HttpResponse:
    text: Text = notice.text
    if text in ("", GAME_EXPIRED):
        player = visitor.player(request)
        # The welcome page is for visitors with no game, so a player who has one has a damaged one.
        if player and player.games.exists():
            text = _DAMAGED
        elif visitor.has_lost_record(request):
            text = visitor.LOST_RECORD_NOTICE
    form = NewGameForm(dict(notice.fields) or new_game_data())
    return render(request, "table/welcome.html", {"notice": text, "turn": NO_TURN, "form": form})


def turn_counter(saved: SavedGame | None) -> str:
    """Return the value that forms post as `turn`, which reveals a page that is out of date."""
    return str(saved.player.turn) if saved else NO_TURN


def can_undo(snapshot: Snapshot) -> bool:
    return any(step.seat is VISITOR for step in snapshot.position.public.history)


def current_layout(request: HttpRequest, saved: SavedGame) -> Layout:
    return lay_out(saved.snapshot.position.held, saved.own_order, preferences.of(request))


def scoreboard_of(saved: SavedGame, today: date) -> Scoreboard:
    game, public = saved.hand.game, saved.snapshot.position.public
    day = saved.hand.ended_on or today
    day_totals = None if public.rules.target else totals.one_hand_games_on(saved.player, day)
    is_new_day = day_totals and game.number > 1 and not day_totals.has_results
    hollywood_game = 0
    if public.rules.columns > 1:
        columns = Tally.of(history.results_before(saved.hand), public.rules).columns
        hollywood_game = 1 + sum(column.winner is not None for column in columns)
    return Scoreboard(
        rules_name=variants.name_of(public.rules),
        is_doubled=public.multiplier > 1,
        you_dealt=public.dealer is VISITOR,
        hollywood_game=hollywood_game,
        day_totals=day_totals,
        previous_day_totals=totals.one_hand_games_before(saved.player, day) if is_new_day else None,
        keeps_a_game_waiting=bool(game.keeps_a_game_waiting),
    )

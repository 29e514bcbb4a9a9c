"""The guided hand leads straight into a real one, against the gentlest level."""

from contextlib import suppress

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django_htmx.http import HttpResponseClientRedirect

from game import services
from game.coach.lessons import FIRST_HAND
from game.engine.rules import STANDARD
from game.guards.htmx import is_htmx
from game.guards.idempotency import NO_FORM, DuplicateSubmissionError, submission
from game.store import current_game, learning
from game.store.current_game import SavedGame
from game.store.players import ConcurrentChangeError
from game.web.common import visitor
from game.web.table.new_game import rate_limit_new_game
from game.web.table.render import table_form

_LEVEL = "gentle"


@table_form()
def play(request: HttpRequest) -> HttpResponse:
    form, player = submission(request), visitor.player(request)
    if not is_under_way(last := current_game.saved_game_of(player)):
        rate_limit_new_game(request, player)
        # If another request got there first, its game is on the table.
        with suppress(DuplicateSubmissionError, ConcurrentChangeError):
            day = visitor.today(request)
            player = services.start_game(form, player, last, STANDARD, _LEVEL, day).player
    if player := player or visitor.player_who_resubmitted(request):
        try:
            visitor.remember(request, learning.finish_lesson(NO_FORM, player, FIRST_HAND))
        except ConcurrentChangeError:  # A join or a shut-out has just moved the record.
            return play.post(request)
    return HttpResponseClientRedirect(reverse("home")) if is_htmx(request) else redirect("home")


def is_under_way(saved: SavedGame | None) -> bool:
    """A lesson never replaces a game that the visitor has begun to play."""
    return bool(saved and saved.is_in_progress)

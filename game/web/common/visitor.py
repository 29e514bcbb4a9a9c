"""Who sent a request: their session, their stored player and games, and their local date.

A visitor is whoever is using the browser. Their games belong to an anonymous `Player` row, whose id
is in the session. Views find games only through that player, so nobody can open another's.
"""

from datetime import date, datetime, timedelta
from typing import Any

from django.conf import settings
from django.contrib.sessions import middleware
from django.contrib.sessions.backends import db
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from game.engine.rules import STANDARD, Rules
from game.guards.idempotency import submission
from game.models import Hand, Player
from game.store import clock, current_game, history, players, raw_sql
from game.store.current_game import SavedGame

LOST_RECORD_NOTICE = _(
    "This browser can no longer open its record. On another device, the record was deleted or "
    "this one was shut out. If you have a newer recovery code, enter it."
)
# day.js keeps the browser's offset from UTC in this cookie, in minutes east.
OFFSET_COOKIE = "utc_offset"
_MAX_OFFSET_MINUTES = 14 * 60


class SessionStore(db.SessionStore):
    """Sessions in the database, which stay valid until the daily clean-up deletes them.

    Django ignores a session whose expiry date has passed, so a server clock that was wrongly set
    ahead would cut players off from their games.
    """

    def load(self) -> dict[str, Any]:
        if (data := raw_sql.session_data(self.session_key)) is not None:
            return self.decode(data)
        return super().load()  # Django finds no row either, and clears the session key.

    def get_expiry_date(self, **kwargs: Any) -> datetime:
        return super().get_expiry_date(**{"modification": clock.now()} | kwargs)


class SessionMiddleware(middleware.SessionMiddleware):
    """Keeps a slow response from undoing a change that another tab has made to the session."""

    def process_request(self, request: HttpRequest) -> None:
        request.session = SessionStore(request.COOKIES.get(settings.SESSION_COOKIE_NAME))

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        # Django would delete the cookie of a missing session, which another tab may have replaced.
        if not request.session.modified or response.status_code >= 500:
            return response
        # Do not point the session back to a player that another request has just deleted.
        with transaction.atomic():
            player_id = request.session.get("player")
            if player_id is not None and not players.lock_if_exists(player_id):
                return response
            return super().process_response(request, response)


def player(request: HttpRequest) -> Player | None:
    """Return the session's player, or None if there is none yet or the player was deleted."""
    player_id = request.session.get("player")
    if player_id is None:
        return None
    if loaded := current_game.load_player(player_id):
        return loaded
    # Shutting out other devices gives the player a new id. Another tab may have done so since this
    # request read the session, so read it again.
    latest_id = SessionStore(request.session.session_key).get("player")
    return None if latest_id in (None, player_id) else current_game.load_player(latest_id)


def player_who_resubmitted(request: HttpRequest) -> Player | None:
    """Return the player of a request that repeats a form which has already taken effect.

    If the first submission created the player and its response was lost, the browser has no session
    cookie. The player is then found by their id, which is derived from the form's token.
    """
    return player(request) or current_game.load_player(players.new_id(submission(request)))


def has_lost_record(request: HttpRequest) -> bool:
    """Return whether the session points to a player that no longer exists."""
    return "player" in request.session and not player(request)


def saved_game(request: HttpRequest) -> SavedGame | None:
    return current_game.saved_game_of(player(request))


def current_rules(request: HttpRequest) -> Rules:
    saved = saved_game(request)
    return saved.snapshot.rules if saved else STANDARD


def player_or_404(request: HttpRequest) -> Player:
    if loaded := player(request):
        return loaded
    raise Http404


def finished_hand_or_404(request: HttpRequest, hand_id: int) -> Hand:
    return get_object_or_404(history.finished_hands(player_or_404(request)), pk=hand_id)


def remember(request: HttpRequest, player: Player) -> None:
    """Store the player's id in the session, and extend the session's life once a day."""
    # Django extends a session only when its data changes, so the data includes today's date.
    data = {"player": player.pk, "played": timezone.now().date().isoformat()}
    if any(request.session.get(key) != value for key, value in data.items()):
        request.session.update(data)


def utc_offset(request: HttpRequest) -> int | None:
    """Return the visitor's minutes east of UTC, or None if the cookie is missing or invalid."""
    try:
        minutes = int(request.COOKIES.get(OFFSET_COOKIE, ""))
    except ValueError:
        return None
    return minutes if abs(minutes) <= _MAX_OFFSET_MINUTES else None


def today(request: HttpRequest) -> date:
    """Return the date in the visitor's time zone, or in UTC if their time zone is unknown."""
    return (timezone.now() + timedelta(minutes=utc_offset(request) or 0)).date()

"""Whose games a request may see. The session is the only way to them."""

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

LOST_RECORD = _(
    "This browser can no longer open its record. On another device, the record was deleted or "
    "this one was shut out. If you have a newer recovery code, enter it."
)
# day.js keeps the browser's offset from UTC in this cookie, in minutes east.
OFFSET_COOKIE = "utc_offset"
_WIDEST_OFFSET = 14 * 60


class SessionStore(db.SessionStore):
    """A session lasts until the daily chores clear it, so that no wrong clock can hide it."""

    def load(self) -> dict[str, Any]:
        if (data := raw_sql.session_data(self.session_key)) is not None:
            return self.decode(data)
        return super().load()  # It finds nothing either, and forgets the key.

    def get_expiry_date(self, **kwargs: Any) -> datetime:
        return super().get_expiry_date(**{"modification": clock.now()} | kwargs)


class SessionMiddleware(middleware.SessionMiddleware):
    """A slow answer must not undo what another tab has done to the session since."""

    def process_request(self, request: HttpRequest) -> None:
        request.session = SessionStore(request.COOKIES.get(settings.SESSION_COOKIE_NAME))

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        # Django would clear a cookie that leads to no session, though it may have been replaced.
        if not request.session.modified or response.status_code >= 500:
            return response
        with transaction.atomic():
            player_id = request.session.get("player")
            if player_id is not None and not players.lock_if_exists(player_id):
                return response
            return super().process_response(request, response)


def player(request: HttpRequest) -> Player | None:
    player_id = request.session.get("player")
    if player_id is None:
        return None
    if found := current_game.load_player(player_id):
        return found
    # Since the session was read, a shut-out in another tab may have pointed it to a new player.
    latest = SessionStore(request.session.session_key).get("player")
    return None if latest in (None, player_id) else current_game.load_player(latest)


def repeating_player(request: HttpRequest) -> Player | None:
    """The player who sent a form again. The lost answer may have held a new visitor's cookie."""
    return player(request) or current_game.load_player(players.new_id(submission(request)))


def has_lost_record(request: HttpRequest) -> bool:
    """Whether the session points to a player that no longer exists."""
    return "player" in request.session and not player(request)


def saved_game(request: HttpRequest) -> SavedGame | None:
    return current_game.saved_game_of(player(request))


def rules_in_force(request: HttpRequest) -> Rules:
    saved = saved_game(request)
    return saved.snapshot.rules if saved else STANDARD


def owner(request: HttpRequest) -> Player:
    """The visitor's player, for a page that does not exist for a visitor who has none."""
    if found := player(request):
        return found
    raise Http404


def finished_hand(request: HttpRequest, hand_id: int) -> Hand:
    return get_object_or_404(history.finished_hands(owner(request)), pk=hand_id)


def remember(request: HttpRequest, player: Player) -> None:
    """Renew the session daily. Django renews one only when it changes, so it holds the day."""
    wanted = {"player": player.pk, "played": timezone.now().date().isoformat()}
    if any(request.session.get(key) != value for key, value in wanted.items()):
        request.session.update(wanted)


def utc_offset(request: HttpRequest) -> int | None:
    """None without JavaScript, or if the cookie holds no real offset."""
    try:
        minutes = int(request.COOKIES.get(OFFSET_COOKIE, ""))
    except ValueError:
        return None
    return minutes if abs(minutes) <= _WIDEST_OFFSET else None


def today(request: HttpRequest) -> date:
    """The visitor's own day, or the day in UTC if their browser has not said."""
    return (timezone.now() + timedelta(minutes=utc_offset(request) or 0)).date()

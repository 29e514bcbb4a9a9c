"""Whose games a request may see. The session is the only way to them."""

from datetime import date, timedelta

from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from game.engine.rules import STANDARD, Rules
from game.guards.once import submission
from game.models import Hand, Player
from game.store import current, past
from game.store.current import Saved

LOST_RECORD = _(
    "This browser can no longer open its record. On another device, the record was deleted or "
    "this one was shut out. If you have a newer recovery code, enter it."
)
PAD_COOKIE = "pad"
_WIDEST_OFFSET = 14 * 60


def player(request: HttpRequest) -> Player | None:
    player_id = request.session.get("player")
    return None if player_id is None else current.load_player(player_id)


def repeating_player(request: HttpRequest) -> Player | None:
    """The player who sent a form again. The lost answer may have held a new visitor's cookie."""
    return player(request) or current.load_player(current.new_player_id(submission(request)))


def has_lost_record(request: HttpRequest) -> bool:
    """Whether the session points to a player that no longer exists."""
    return "player" in request.session and not player(request)


def saved_game(request: HttpRequest) -> Saved | None:
    return current.saved_for(player(request))


def rules_in_force(request: HttpRequest) -> Rules:
    saved = saved_game(request)
    return saved.snapshot.rules if saved else STANDARD


def owner(request: HttpRequest) -> Player:
    """The visitor's player, for a page that does not exist for a visitor who has none."""
    if found := player(request):
        return found
    raise Http404


def finished_hand(request: HttpRequest, hand_id: int) -> Hand:
    return get_object_or_404(past.finished_hands(owner(request)), pk=hand_id)


def remember(request: HttpRequest, player: Player) -> None:
    """Renew the session daily. Django renews one only when it changes, so it holds the day."""
    wanted = {"player": player.pk, "played": timezone.now().date().isoformat()}
    if any(request.session.get(key) != value for key, value in wanted.items()):
        request.session.update(wanted)


def today(request: HttpRequest) -> date:
    """The visitor's own day, if a script sent their offset from UTC, or else the day in UTC."""
    try:
        minutes = int(request.POST.get("utc_offset", ""))
    except ValueError:
        minutes = 0
    offset = timedelta(minutes=minutes if abs(minutes) <= _WIDEST_OFFSET else 0)
    return (timezone.now() + offset).date()

"""Which saved game a request belongs to. The session is the only way to one."""

from django.http import HttpRequest
from django.utils import timezone

from game import store
from game.store import Saved


def saved_game(request: HttpRequest) -> Saved | None:
    player_id = request.session.get("player")
    return None if player_id is None else store.load(player_id)


def remember(request: HttpRequest, saved: Saved) -> None:
    """Keep the session alive. Django renews one only when it changes, so it holds the day."""
    wanted = {"player": saved.player.pk, "played": timezone.now().date().isoformat()}
    if any(request.session.get(key) != value for key, value in wanted.items()):
        request.session.update(wanted)

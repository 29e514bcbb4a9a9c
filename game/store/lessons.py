"""Which lessons a player has finished."""

from django.utils import timezone

from game.guards.once import Submission
from game.models import Player
from game.store import current


def finished_by(player: Player | None) -> list[str]:
    """The keys of the lessons, with the one that was finished last at the end."""
    return player.lessons.split() if player else []


def finish(form: Submission, player: Player | None, key: str) -> Player:
    """Note a finished lesson. A visitor who has no player gets one, with no hand on the table."""
    with form.acting_once():
        player = player or current.new_player(form)
        # The turn is left alone, so that a table open in another tab stays up to date.
        row = Player.objects.select_for_update().filter(pk=player.pk)
        others = [each for each in finished_by(row.first()) if each != key]
        row.update(lessons=" ".join([*others, key]), last_played=timezone.localdate())
    return player

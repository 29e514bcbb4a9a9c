"""Which lessons a player has finished."""

from game.guards.once import Submission
from game.models import Player
from game.store import clock, current


def finished_by(player: Player | None) -> list[str]:
    """The keys of the lessons, with the one that was finished last at the end."""
    return player.lessons.split() if player else []


def finish(form: Submission, loaded: Player | None, key: str) -> Player:
    """Note a finished lesson. A visitor who has no player gets one, with no hand on the table."""
    with form.acting_once():
        # The turn is left alone, so that a table open in another tab stays up to date.
        player = current.lock(loaded.pk) if loaded else current.new_player(form)
        player.lessons = " ".join([*(each for each in finished_by(player) if each != key), key])
        player.last_played = clock.today()
        player.save(update_fields=["lessons", "last_played"])
    return player

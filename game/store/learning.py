"""Records the lessons that a player has finished, and their attempts at their own past mistakes."""

from datetime import date

from game.guards.idempotency import Submission
from game.models import Hand, Player
from game.store import clock, codec, history, players


def finished_lessons(player: Player | None) -> list[str]:
    """Return the keys of the lessons that the player has finished, the most recent last."""
    return player.lessons.split() if player else []


def finish_lesson(form: Submission, player: Player | None, key: str) -> Player:
    """Record a finished lesson, and create the player if there is none."""
    with form.atomic_once():
        # Advancing the turn counter here would make a game in another tab look stale.
        player = players.lock(player.pk) if player else players.create(form)
        others = [lesson for lesson in finished_lessons(player) if lesson != key]
        player.lessons = " ".join([*others, key])
        player.last_played = clock.today()
        player.save(update_fields=["lessons", "last_played"])
    return player


def can_retry_mistakes(hand: Hand, today: date) -> bool:
    """Return whether the hand was played, and its mistakes were last attempted, before today."""
    day = hand.last_seen or hand.ended_on  # Storage formats 1 to 3 did not set `last_seen`.
    return not day or day < today


def record_attempt(form: Submission, hand: Hand, move: int, is_right: bool, today: date) -> None:
    """Record a try at a past mistake. Only a hand's first try of a day counts, as help follows."""
    with form.atomic_once():
        player = players.lock(hand.game.player_id)
        row = history.finished_hands(player).filter(pk=hand.pk).first()
        if row and can_retry_mistakes(row, today):
            solved = codec.move_numbers(row.solved) | ({move} if is_right else set())
            row.solved = codec.move_numbers_text(solved)
            row.last_seen = today
            row.save(update_fields=["solved", "last_seen"])

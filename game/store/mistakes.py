"""A player's tries at their own mistakes. They are kept on the hand, and go wherever it goes."""

from django.utils import timezone

from game.guards.once import Submission
from game.models import Hand
from game.store import current, past, rows


def is_rested(hand: Hand) -> bool:
    """Whether the hand was last seen on an earlier day. Before format 4, its game's day serves."""
    day = hand.last_seen or hand.game.day
    return not day or day < timezone.localdate()


def note_try(form: Submission, loaded: Hand, number: int, is_right: bool) -> None:
    """Only the first try of a day counts, since the coach then gives the answer."""
    with form.acting_once():
        hands = past.finished_hands(current.lock(loaded.game.player_id)).filter(pk=loaded.pk)
        for hand in filter(is_rested, hands):
            solved = rows.solved_of(hand) | ({number} if is_right else set())
            hand.solved, hand.last_seen = rows.numbers_text(solved), timezone.localdate()
            hand.save(update_fields=["solved", "last_seen"])

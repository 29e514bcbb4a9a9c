"""A player's tries at their own mistakes. They are kept on the hand, and go wherever it goes."""

from datetime import date

from game.guards.once import Submission
from game.models import Hand
from game.store import current, past, rows


def is_rested(hand: Hand, today: date) -> bool:
    """Whether the hand was last seen on an earlier day. Formats 1 to 3 did not note that."""
    day = hand.last_seen or hand.ended_on
    return not day or day < today


def note_try(form: Submission, loaded: Hand, number: int, is_right: bool, today: date) -> None:
    """Only the first try of a day counts, since the coach then gives help."""
    with form.acting_once():
        hands = past.finished_hands(current.lock(loaded.game.player_id)).filter(pk=loaded.pk)
        for hand in (each for each in hands if is_rested(each, today)):
            solved = rows.solved_of(hand) | ({number} if is_right else set())
            hand.solved, hand.last_seen = rows.numbers_text(solved), today
            hand.save(update_fields=["solved", "last_seen"])

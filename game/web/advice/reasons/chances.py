"""What the coach says of a move that no principle explains."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from game.coach.advice import Explanation, facts


def percent(chance: float) -> int:
    """An estimate is never certain, so this stops at 99."""
    return min(99, round(100 * chance))


def sentences(fact: facts.Fact, explanation: Explanation) -> Iterator[str]:
    match fact:
        case facts.NoChoice() if explanation.position.public.both_passed:
            yield _("You both passed, so the stock is the only choice.")
        case facts.NoChoice():
            yield _("No other move is allowed.")
        case facts.LastTurn():
            yield _("This is the last turn, so any discard ends the hand.")
        case facts.Chances():
            yield _("No simple rule decides this.")
            yield _chances(fact, explanation.is_close)


def _chances(fact: facts.Chances, is_close: bool) -> str:
    if percent(fact.win) > percent(fact.win_instead):
        return _("This way you win the hand %(win)s%% of the time, instead of %(win_instead)s%%.")
    if percent(fact.gin) > percent(fact.gin_instead):
        return _("This way you go gin %(gin)s%% of the time, instead of %(gin_instead)s%%.")
    if is_close:
        return _("You win the hand about %(win)s%% of the time either way.")
    return _("This way you win the hand %(win)s%% of the time, and score better on average.")

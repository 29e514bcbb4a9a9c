"""Where a player can practise each principle: its lesson, and a theme of puzzles."""

from typing import NamedTuple

from game.coach.themed import Theme
from game.opponent.principles.keys import Principle


class Study(NamedTuple):
    lesson: str
    theme: Theme


_THEMES = {
    Principle.MAKE_MELDS: Theme.TAKE_OR_DRAW,
    Principle.TAKE_ONLY_MELDS: Theme.TAKE_OR_DRAW,
    Principle.SHED_HIGH_CARDS: Theme.WHICH_DISCARD,
    Principle.KEEP_LIVE_CARDS: Theme.WHICH_DISCARD,
    Principle.DONT_FEED: Theme.WHICH_DISCARD,
    Principle.THROW_SAFE_CARDS: Theme.WHICH_DISCARD,
    Principle.KNOCK_EARLY: Theme.KNOCK_OR_WAIT,
    Principle.WAIT_FOR_UNDERCUT: Theme.KNOCK_OR_WAIT,
    Principle.GO_FOR_GIN: Theme.KNOCK_OR_WAIT,
    Principle.PLAY_TO_THE_SCORE: Theme.KNOCK_OR_WAIT,
}


def study_for(principle: Principle) -> Study:
    return Study(principle.value, _THEMES[principle])

"""The two sides of a match: built-in strategies by name, or outside programs by command."""

import shlex
import shutil
from contextlib import suppress

from game.engine.moves import Seat
from game.lab.arena.program import PlayerError, Program
from game.lab.rivals import RIVALS
from game.opponent.levels import LEVELS, Strategy

BUILT_IN = LEVELS | RIVALS
_programs: dict[tuple[str, Seat], Program] = {}


def check_name(name: str) -> None:
    with suppress(ValueError, IndexError):
        if name in BUILT_IN or shutil.which(shlex.split(name)[0]):
            return
    raise PlayerError(
        f"{name!r} is neither a program nor one of these players: {', '.join(BUILT_IN)}."
    )


def strategy_of(name: str, seat: Seat) -> Strategy:
    """Each seat gets its own copy of a program, so that the two share nothing."""
    if name in BUILT_IN:
        return BUILT_IN[name]
    if (name, seat) not in _programs:
        _programs[name, seat] = Program(name)
    return _programs[name, seat]


def stop_programs() -> None:
    while _programs:
        _programs.popitem()[1].stop()

"""The levels that a visitor can choose."""

import logging
from collections.abc import Callable

from game.engine.moves import Move
from game.engine.view import View, objection
from game.opponent import expert, gentle, habits, steady

Player = Callable[[View], Move]

DEFAULT_LEVEL = "steady"
LEVELS: dict[str, Player] = {
    "gentle": gentle.choose_move,
    "steady": steady.choose_move,
    "expert": expert.choose_move,
}

logger = logging.getLogger(__name__)


def dependable_move(level: str, view: View) -> Move:
    """The level's move. If the level fails, a plain legal one: a visitor's game must go on."""
    try:
        move = LEVELS[level](view)
        if reason := objection(view, move):
            raise ValueError(f"{move} is illegal. {reason}")
    except Exception:
        logger.exception("The %s level failed, so a plain move was played.", level)
        return habits.plain_move(view)
    return move

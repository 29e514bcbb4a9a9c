"""The levels that a visitor can choose."""

import logging
from collections.abc import Callable

from game.engine.moves import Move
from game.engine.position import Position, objection
from game.opponent import expert, gentle, habits, sharp, steady

Strategy = Callable[[Position], Move]

DEFAULT_LEVEL = "steady"
LEVELS: dict[str, Strategy] = {
    "gentle": gentle.choose_move,
    "steady": steady.choose_move,
    "sharp": sharp.choose_move,
    "expert": expert.choose_move,
}

logger = logging.getLogger(__name__)


def dependable_move(level: str, position: Position) -> Move:
    """Return the level's move, or a simple legal move if the level fails, so the game goes on."""
    try:
        move = LEVELS[level](position)
        if reason := objection(position, move):
            raise ValueError(f"{move} is illegal. {reason}")
    except Exception:
        logger.exception("The %s level failed, so a plain move was played.", level)
        return habits.plain_move(position)
    return move

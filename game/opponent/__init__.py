"""How the computer plays. A level is a function from a seat's view to a legal move. Internal."""

from collections.abc import Callable

from game.engine.moves import Move
from game.engine.view import View
from game.opponent import steady

__all__: list[str] = []

DEFAULT_LEVEL = "steady"

# One way of playing exists, and it answers to every level's name.
LEVELS: dict[str, Callable[[View], Move]] = {
    "gentle": steady.choose_move,
    "steady": steady.choose_move,
    "expert": steady.choose_move,
}

"""A cost is the points of the hand that a move gives up. docs/features.md has the method."""

from dataclasses import replace
from math import ceil

from game.engine.melds import deadwood
from game.engine.moves import DRAW, Move
from game.engine.position import Position, goes_gin
from game.opponent.expert import Appraisal

# A move that gives up less than this is no mistake.
LEAST_MISTAKE = 2.0

# A cost that was cached under another number is worked out again. Raise it with new weights.
JUDGE_VERSION = 7


def with_gin_first(position: Position, values: dict[Move, Appraisal]) -> dict[Move, Appraisal]:
    """The expert's values, except that passing up gin is always a mistake.

    In a game of one hand, a seat that passes it up wins so often that the cost would not show.
    """
    gins = {move: value for move, value in values.items() if goes_gin(position, move)}
    if not gins:
        return values
    if DRAW in values and not deadwood(position.held):  # Any card drawn can be thrown for gin.
        gins[DRAW] = values[DRAW]
    least = ceil(LEAST_MISTAKE + max(value.cost for value in gins.values()))
    others = (move for move in values if move not in gins)
    return gins | {
        move: replace(values[move], cost=max(least, values[move].cost)) for move in others
    }

"""A cost is the points of the hand that a move gives up. docs/features.md has the method."""

from dataclasses import replace

from game.engine.melds import deadwood
from game.engine.moves import DRAW, Move
from game.engine.position import Position, goes_gin
from game.opponent.expert import Appraisal

# A move that gives up less than this is no mistake.
LEAST_MISTAKE = 2.0

# An analysis that was cached under another number is made again. Raise it with new weights or
# reasons.
JUDGE_VERSION = 8

# These are the points that a side needs for the game.
_ALL_BUT_THERE, _WITHIN_A_HAND = 10, 30


def only_winning_matters(position: Position) -> bool:
    """Whether this hand may well decide the game. A cost is then told as a chance of winning."""
    nearer, further = sorted(position.public.rules.target - each for each in position.public.score)
    return nearer <= _ALL_BUT_THERE or further <= _WITHIN_A_HAND


def priced(position: Position, values: dict[Move, Appraisal]) -> dict[Move, Appraisal]:
    """The expert's values, in its order, with the one cost that every page gives for each move.

    Passing up gin is always a mistake. In a game of one hand, a seat that passes it up wins so
    often that the cost would not show.
    """
    gins = {move for move in values if goes_gin(position, move)}
    if gins:
        gins.add(next(iter(values)))  # The expert passes gin up only for a draw that is sure of it.
    if gins and not deadwood(position.held):
        gins.add(DRAW)  # Any card drawn can be thrown for gin.
    costs = {
        move: round(max(value.cost, LEAST_MISTAKE if gins and move not in gins else 0), 1)
        for move, value in values.items()
    }
    ranked = sorted(costs, key=lambda move: costs[move])
    return {move: replace(values[move], cost=costs[move]) for move in ranked}

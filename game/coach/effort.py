"""How much judging one request may do. A unit of effort is about an eighth of the table's page.

Work is counted and not timed, so that a slow machine needs no more requests than a fast one.
`tests.benchmarks.worst` checks these weights.
"""

from dataclasses import dataclass

from game.engine.melds import deadwood, deadwood_after_taking
from game.engine.position import Position
from game.engine.public import Phase
from game.engine.rules import DEAD_STOCK

FOR_A_BATCH = 15
_FOR_A_MOVE, _FOR_A_KNOCK, _FOR_THE_LAST_DRAW, _TO_EXPLAIN = 1, 12, 55, 4


@dataclass
class Allowance:
    """The first piece of work is done even if it does not fit, so every request makes progress."""

    most: float
    spent: int = 0

    def fits(self, effort: int) -> bool:
        return self.spent + effort <= self.most


def effort_to_judge(position: Position, is_explained: bool = False) -> int:
    """Explaining a mistake may mean judging the position again, after a take."""
    return 2 * _to_appraise(position) + _TO_EXPLAIN if is_explained else _to_appraise(position)


def _to_appraise(position: Position) -> int:
    """A knock is scored against the hands that the other side could hold, which takes longest."""
    public, held = position.public, position.held
    if public.phase is Phase.DISCARD:
        least = min(deadwood(held - card) for card in held)
    elif public.stock_count <= DEAD_STOCK + 1:
        return _FOR_THE_LAST_DRAW
    else:
        least = deadwood_after_taking(held, public.pile[-1])
    return _FOR_A_KNOCK if least <= public.knock_limit else _FOR_A_MOVE

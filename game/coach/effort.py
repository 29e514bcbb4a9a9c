"""How much judging one request may do. A unit of effort is about an eighth of the table's page.

Work is counted and not timed, so that a slow machine needs no more requests than a fast one.
`tests.benchmarks.worst` checks these weights.
"""

from dataclasses import dataclass

from game.engine.melds import deadwood, deadwood_after_taking
from game.engine.position import Position
from game.engine.public import Phase
from game.engine.rules import DEAD_STOCK

FOR_A_BATCH, TO_EXPLAIN_A_MISTAKE = 8, 4
_FOR_A_MOVE, _FOR_A_KNOCK, _FOR_THE_LAST_DRAW = 1, 12, 55


@dataclass
class Allowance:
    most: float
    spent: int = 0

    def spend(self, effort: int, reserve: int = 0) -> bool:
        """Returns whether the effort fits, with `reserve` left over, and counts it if so.

        The first piece of work always fits, so that every request makes progress.
        """
        is_allowed = not self.spent or self.spent + effort + reserve <= self.most
        self.spent += effort * is_allowed
        return is_allowed


def effort_to_judge(position: Position) -> int:
    """A knock is scored against the hands that the other side could hold, which takes longest."""
    public, held = position.public, position.held
    if public.phase is Phase.DISCARD:
        least = min(deadwood(held - card) for card in held)
    elif public.stock_count <= DEAD_STOCK + 1:
        return _FOR_THE_LAST_DRAW
    else:
        least = deadwood_after_taking(held, public.pile[-1])
    return _FOR_A_KNOCK if least <= public.knock_limit else _FOR_A_MOVE

"""How much judging one request may do. A unit of effort is about an eighth of the table's page.

Work is counted and not timed, so that a slow machine needs no more requests than a fast one.
`tests.benchmarks.worst` checks these weights.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import accumulate

from game.engine.melds import deadwood
from game.engine.position import Position, after_taking
from game.engine.public import Phase
from game.engine.rules import DEAD_STOCK
from game.opponent.expert.hands import can_enumerate_hands
from game.opponent.expert.turn import is_draw_searched

# A request may cost 25 table pages. This leaves room for drawing a page, and for a slow moment.
FOR_A_REQUEST = 135
FOR_A_BATCH, TO_EXPLAIN = 15, 9
_FOR_A_MOVE, _FOR_A_KNOCK, _FOR_A_SEARCH = 1, 11, 42
_FOR_LISTED_HANDS = 4


@dataclass
class Allowance:
    most: float
    spent: int = 0

    def batch_size(self, efforts: Iterable[int]) -> int:
        """How many of the first pieces of work fit as one batch, given the effort of each.

        An unused allowance covers one piece however large it is, so every request makes progress.
        """
        least, size = int(not self.spent), 0
        for total in accumulate(efforts):
            if size >= least and self.spent + FOR_A_BATCH + total > self.most:
                break
            size += 1
        return size


def effort_to_judge(position: Position) -> int:
    """A knock is scored against the hands that the other side could hold, which takes longest.

    They are found once, and then each legal knock adds a unit.
    """
    public, held = position.public, position.held
    if public.phase is not Phase.DISCARD:
        if public.stock_count <= DEAD_STOCK or is_draw_searched(position):
            return _FOR_A_SEARCH + len(position.unseen)
        held = after_taking(position).held
    knocks = sum(deadwood(held - card) <= public.knock_limit for card in position.held)
    effort = _FOR_A_KNOCK + knocks if knocks else _FOR_A_MOVE
    return effort + _FOR_LISTED_HANDS * can_enumerate_hands(position)

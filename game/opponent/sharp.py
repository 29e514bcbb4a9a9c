"""A strong player that can say why: it plays the move that the principles value most."""

from game.engine.moves import DRAW, PASS, TAKE, Move
from game.engine.position import Position, legal_moves
from game.engine.public import Phase
from game.opponent.principles.hard_rules import is_on_spec
from game.opponent.principles.judge import Judge
from game.opponent.principles.keys import Principle


def choose_move(position: Position, without: Principle | None = None) -> Move:
    """`without` is for the benchmark that measures what a principle is worth."""
    if position.public.phase is Phase.DISCARD:
        ending = Judge(position, without=without).best_ending().ending
        assert ending
        return ending
    moves = legal_moves(position)
    leave = DRAW if DRAW in moves else PASS
    # Most top cards are plainly useless, and seeing that at once halves the time for a turn.
    if TAKE in moves and (without is Principle.TAKE_ONLY_MELDS or not is_on_spec(position)):
        judge = Judge(position, without=without)
        return TAKE if judge.weigh(TAKE).total > judge.weigh(leave).total else leave
    return leave

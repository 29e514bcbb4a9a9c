"""Picks out the costliest mistakes and the best move, from one hand or from a game's hands."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from game.coach.advice import advise_all
from game.coach.verdicts import (
    BATCH_EFFORT,
    EXPLANATION_EFFORT,
    MAX_REQUEST_EFFORT,
    EffortBudget,
    Verdict,
    effort_to_judge,
)
from game.engine.position import Position
from game.opponent.principles.names import Principle
from game.store import codec
from game.store.snapshot import VISITOR
from game.web.advice.principles import principle_name
from game.web.advice.side_by_side import assumption
from game.web.advice.study import MoveCritique
from game.web.analyses import AnalysedHand

_MAX_MISTAKES_SHOWN = 3


class _NotableMove(NamedTuple):
    hand: AnalysedHand
    number: int
    verdict: Verdict

    @property
    def position(self) -> Position:
        return self.hand.revealed.positions[self.number - 1][VISITOR]

    @property
    def effort_to_explain(self) -> int:
        return effort_to_judge(self.position) + EXPLANATION_EFFORT


class Findings:
    """The summary of a review: the coach's explanation of a few moves, and counts of mistakes."""

    def __init__(self, hands: Sequence[AnalysedHand], level: str, effort_spent: int) -> None:
        """Explain only as many moves as fit in what is left of the request's budget of work."""
        moves = _notable_moves(hands)
        budget = EffortBudget(MAX_REQUEST_EFFORT, effort_spent)
        moves = moves[: budget.batch_size(move.effort_to_explain for move in moves)]
        self.worst: list[tuple[_NotableMove, MoveCritique]] = []
        self.praised: tuple[_NotableMove, MoveCritique] | None = None
        all_advice = advise_all([move.position for move in moves], level)
        for move, advice in zip(moves, all_advice, strict=True):
            critique = MoveCritique(move.verdict, advice.explain(move.verdict.move))
            if move.verdict.is_mistake:
                self.worst.append((move, critique))
            else:
                self.praised = move, critique

        self.mistake_count = sum(len(hand.analysis.own_mistakes) for hand in hands)
        self.unexplained_mistake_count = self.mistake_count - len(self.worst)
        self.unforced_move_count = sum(hand.analysis.own_choice_count for hand in hands)
        self.good_move_count = self.unforced_move_count - self.mistake_count
        self.assumption = assumption(level)


def effort_of_findings(hands: Sequence[AnalysedHand]) -> int:
    """Return the work that `Findings` would need to explain every move that it picks out."""
    return BATCH_EFFORT + sum(move.effort_to_explain for move in _notable_moves(hands))


def mistakes_by_principle(hands: Sequence[AnalysedHand]) -> list[tuple[Principle | None, str, int]]:
    """Return (principle, name, count of mistakes), commonest first. None means no principle."""
    mistakes = (verdict for hand in hands for verdict in hand.analysis.own_mistakes.values())
    counts = Counter(verdict.principle for verdict in mistakes).most_common()
    return [(principle, principle_name(principle), count) for principle, count in counts]


def _notable_moves(hands: Sequence[AnalysedHand]) -> list[_NotableMove]:
    """Return the player's costliest mistakes, followed by the move that most deserves praise."""
    mistakes, praised = [], []
    for hand in hands:
        hinted = codec.move_numbers(hand.row.hinted)
        mistakes += [_NotableMove(hand, *item) for item in hand.analysis.own_mistakes.items()]
        praised += [_NotableMove(hand, *item) for item in hand.analysis.praised(hinted).items()]
    mistakes.sort(key=lambda move: -move.verdict.cost)
    praised.sort(key=lambda move: -move.verdict.baseline_cost)
    return mistakes[:_MAX_MISTAKES_SHOWN] + praised[:1]

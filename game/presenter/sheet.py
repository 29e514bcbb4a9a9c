"""The score sheet: one line a hand."""

from collections.abc import Sequence
from dataclasses import dataclass

from game.engine.result import Result
from game.snapshot import COMPUTER, VISITOR, Snapshot


@dataclass(frozen=True)
class Line:
    number: int
    outcome: str
    you: int | None
    computer: int | None


@dataclass(frozen=True)
class Sheet:
    lines: list[Line]
    target: int
    your_total: int
    computer_total: int


def sheet_for(snapshot: Snapshot, results: Sequence[Result]) -> Sheet:
    lines = [
        Line(
            number,
            result.outcome,
            you=result.points if result.winner is VISITOR else None,
            computer=result.points if result.winner is COMPUTER else None,
        )
        for number, result in enumerate(results, start=1)
    ]
    score = snapshot.score
    return Sheet(lines, snapshot.view.table.rules.target, score[VISITOR], score[COMPUTER])

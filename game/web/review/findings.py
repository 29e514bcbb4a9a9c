"""What a review picks out from one hand, or from the hands of a game."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from game.coach.advice import advise_all
from game.coach.effort import FOR_A_BATCH, FOR_A_REQUEST, TO_EXPLAIN, Allowance, effort_to_judge
from game.coach.verdicts import Verdict
from game.engine.position import Position
from game.models import Hand
from game.opponent.principles.keys import Principle
from game.store import codec
from game.store.snapshot import VISITOR, RevealedHand
from game.web.advice.finding import Finding, finding_on
from game.web.advice.principles import principle_name
from game.web.advice.side_by_side import assumption
from game.web.analyses import AnalysedHand

_PICKED_OUT = 3


class PickedOut(NamedTuple):
    revealed: RevealedHand
    number: int
    finding: Finding


class _NotableMove(NamedTuple):
    hand: AnalysedHand
    number: int
    verdict: Verdict

    @property
    def position(self) -> Position:
        return self.hand.revealed.positions[self.number - 1][VISITOR]

    @property
    def effort(self) -> int:
        return effort_to_judge(self.position) + TO_EXPLAIN


@dataclass(frozen=True)
class Findings:
    moves: int
    """How many moves the player had a choice in."""
    mistakes: int
    praised: PickedOut | None
    worst: list[PickedOut]
    assumption: str


def findings_in(hands: Sequence[AnalysedHand], level: str, spent: int) -> Findings:
    """The hands are of one game. `spent` is the effort that the request has used in judging."""
    picked = _picked_out(_notable_moves(hands), level, Allowance(FOR_A_REQUEST, spent))
    return Findings(
        moves=sum(hand.analysis.own_choices for hand in hands),
        mistakes=sum(len(hand.analysis.own_mistakes) for hand in hands),
        praised=next((each for each in picked if not each.finding.verdict.is_mistake), None),
        worst=[each for each in picked if each.finding.verdict.is_mistake],
        assumption=assumption(level),
    )


def effort_of_findings(hands: Sequence[AnalysedHand]) -> int:
    return FOR_A_BATCH + sum(each.effort for each in _notable_moves(hands))


def mistakes_by_hand(hands: Sequence[AnalysedHand]) -> list[tuple[Hand, int]]:
    return [(hand.row, len(hand.analysis.own_mistakes)) for hand in hands]


def mistakes_by_principle(hands: Sequence[AnalysedHand]) -> list[tuple[Principle | None, str, int]]:
    mistakes = (each for hand in hands for each in hand.analysis.own_mistakes.values())
    counts = Counter(each.principle for each in mistakes).most_common()
    return [(principle, principle_name(principle), count) for principle, count in counts]


def _notable_moves(hands: Sequence[AnalysedHand]) -> list[_NotableMove]:
    """The costliest mistakes, and then the best move that earned praise."""
    mistakes = [
        _NotableMove(hand, number, verdict)
        for hand in hands
        for number, verdict in hand.analysis.own_mistakes.items()
    ]
    good = [
        _NotableMove(hand, number, verdict)
        for hand in hands
        for number, verdict in hand.analysis.praised(codec.move_numbers(hand.row.hinted)).items()
    ]
    return [*_largest(mistakes, _PICKED_OUT), *_largest(good, 1)]


def _largest(moves: list[_NotableMove], count: int) -> list[_NotableMove]:
    return sorted(moves, key=lambda each: -(each.verdict.cost or each.verdict.gain))[:count]


def _picked_out(moves: list[_NotableMove], level: str, allowance: Allowance) -> list[PickedOut]:
    """As many of the first moves as the request can afford to explain."""
    count, found = allowance.batch_size(each.effort for each in moves), []
    moves = moves[:count]
    advised = advise_all([each.position for each in moves], level)
    for (hand, number, verdict), advice in zip(moves, advised, strict=True):
        finding = finding_on(verdict, advice.against(verdict.move))
        found.append(PickedOut(hand.revealed, number, finding))
    return found

"""What a review picks out from one hand, or from the hands of a game."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from django.utils.translation import ngettext

from game.coach.effort import FOR_A_BATCH, FOR_A_REQUEST, Allowance, effort_to_judge
from game.coach.progress import cost_by_principle
from game.coach.review import judged
from game.coach.verdicts import decisions_of
from game.engine.moves import Move
from game.engine.position import Position
from game.models import Hand
from game.opponent.principles.keys import Principle
from game.store import rows
from game.store.snapshot import VISITOR, RevealedHand
from game.web.advice.finding import Finding, finding_on
from game.web.advice.principles import principle_name
from game.web.advice.side_by_side import assumption
from game.web.analyses import AnalysedHand

_PICKED_OUT = 3


class PickedOut(NamedTuple):
    revealed: RevealedHand
    finding: Finding


class _NotableMove(NamedTuple):
    hand: AnalysedHand
    number: int
    points: float
    """What it cost, or what it gained."""

    @property
    def decision(self) -> tuple[Position, Move]:
        return decisions_of(self.hand.revealed.positions, VISITOR)[self.number]

    @property
    def effort(self) -> int:
        return effort_to_judge(self.decision[0], is_explained=True)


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
        praised=next((each for each in picked if not each.finding.is_mistake), None),
        worst=[each for each in picked if each.finding.is_mistake],
        assumption=assumption(level),
    )


def effort_of_findings(hands: Sequence[AnalysedHand]) -> int:
    return FOR_A_BATCH + sum(each.effort for each in _notable_moves(hands))


def costs_by_hand(hands: Sequence[AnalysedHand]) -> list[tuple[Hand, str]]:
    return [(hand.row, _in_points(hand.analysis.own_cost)) for hand in hands]


def costs_by_principle(hands: Sequence[AnalysedHand]) -> list[tuple[Principle | None, str, str]]:
    mistakes = (each for hand in hands for each in hand.analysis.own_mistakes.values())
    costs = cost_by_principle((each.principle, each.cost) for each in mistakes)
    return [(each, principle_name(each), _in_points(cost)) for each, cost in costs]


def _notable_moves(hands: Sequence[AnalysedHand]) -> list[_NotableMove]:
    """The costliest mistakes, and then the best move that earned praise."""
    mistakes = [
        _NotableMove(hand, number, verdict.cost)
        for hand in hands
        for number, verdict in hand.analysis.own_mistakes.items()
    ]
    good = [
        _NotableMove(hand, number, verdict.gain)
        for hand in hands
        for number, verdict in hand.analysis.praised(rows.hinted_of(hand.row)).items()
    ]
    return [*_largest(mistakes, _PICKED_OUT), *_largest(good, 1)]


def _largest(moves: list[_NotableMove], count: int) -> list[_NotableMove]:
    return sorted(moves, key=lambda each: -each.points)[:count]


def _picked_out(moves: list[_NotableMove], level: str, allowance: Allowance) -> list[PickedOut]:
    """As many of the first moves as the request can afford to explain."""
    count, found = allowance.batch_size(each.effort for each in moves), []
    decisions = [each.decision for each in moves[:count]]
    for move, played in zip(moves, judged(decisions, level), strict=False):
        advice = played.advice
        to_praise = None if played.is_mistake else advice.compare(played.move, advice.sound)
        found.append(PickedOut(move.hand.revealed, finding_on(played, to_praise)))
    return found


def _in_points(cost: float) -> str:
    return ngettext("%(n)s point", "%(n)s points", round(cost)) % {"n": round(cost)}

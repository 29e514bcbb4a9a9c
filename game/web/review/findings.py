"""What a review picks out from one hand, or from the hands of a game."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from django.utils.translation import ngettext

from game.coach.effort import FOR_A_REQUEST, Allowance, effort_to_judge
from game.coach.progress import cost_by_principle
from game.coach.review import judged
from game.coach.verdicts import decisions_of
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


@dataclass(frozen=True)
class Findings:
    moves: int
    """How many moves the player had a choice in."""
    mistakes: int
    praised: PickedOut | None
    worst: list[PickedOut]
    assumption: str


def findings_in(hands: Sequence[AnalysedHand], level: str) -> Findings:
    """The hands are of one game."""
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
    picked = _picked_out([*_largest(mistakes, _PICKED_OUT), *_largest(good, 1)], level)
    return Findings(
        moves=sum(hand.analysis.own_choices for hand in hands),
        mistakes=len(mistakes),
        praised=next((each for each in picked if not each.finding.is_mistake), None),
        worst=[each for each in picked if each.finding.is_mistake],
        assumption=assumption(level),
    )


def costs_by_hand(hands: Sequence[AnalysedHand]) -> list[tuple[Hand, str]]:
    return [(hand.row, _in_points(hand.analysis.own_cost)) for hand in hands]


def costs_by_principle(hands: Sequence[AnalysedHand]) -> list[tuple[Principle | None, str, str]]:
    mistakes = (each for hand in hands for each in hand.analysis.own_mistakes.values())
    costs = cost_by_principle((each.principle, each.cost) for each in mistakes)
    return [(each, principle_name(each), _in_points(cost)) for each, cost in costs]


def _largest(moves: list[_NotableMove], count: int) -> list[_NotableMove]:
    return sorted(moves, key=lambda each: -each.points)[:count]


def _picked_out(moves: list[_NotableMove], level: str) -> list[PickedOut]:
    """As many of the first moves as a request can afford to explain. Only last draws are slow."""
    decisions = [decisions_of(hand.revealed.positions, VISITOR)[n] for hand, n, _ in moves]
    efforts = (effort_to_judge(position, is_explained=True) for position, _ in decisions)
    count, found = Allowance(FOR_A_REQUEST).batch_size(efforts), []
    for move, played in zip(moves, judged(decisions[:count], level), strict=False):
        advice = played.advice
        to_praise = None if played.is_mistake else advice.compare(played.move, advice.sound)
        found.append(PickedOut(move.hand.revealed, finding_on(played, to_praise)))
    return found


def _in_points(cost: float) -> str:
    return ngettext("%(n)s point", "%(n)s points", round(cost)) % {"n": round(cost)}

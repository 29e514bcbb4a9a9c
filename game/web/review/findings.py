"""What a review picks out from one hand, or from the hands of a game."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from django.utils.translation import ngettext

from game.coach.review import judged
from game.coach.verdicts import decision_at
from game.models import Hand
from game.opponent.principles.keys import Principle
from game.store import rows
from game.store.snapshot import RevealedHand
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
    praised = _picked_out(good, 1, level)
    return Findings(
        moves=sum(hand.analysis.own_choices for hand in hands),
        mistakes=len(mistakes),
        praised=praised[0] if praised else None,
        worst=_picked_out(mistakes, _PICKED_OUT, level),
        assumption=assumption(level),
    )


def cost_by_hand(hands: Sequence[AnalysedHand]) -> list[tuple[Hand, str]]:
    return [(hand.row, _in_points(hand.analysis.own_cost)) for hand in hands]


def cost_by_principle(hands: Sequence[AnalysedHand]) -> list[tuple[Principle | None, str, str]]:
    """Each with its name, the costliest first. None stands for mistakes that none explains."""
    costs = defaultdict[Principle | None, float](float)
    for hand in hands:
        for verdict in hand.analysis.own_mistakes.values():
            costs[verdict.principle] += verdict.cost
    in_order = sorted(costs.items(), key=lambda each: -each[1])
    return [(each, principle_name(each), _in_points(cost)) for each, cost in in_order]


def _picked_out(moves: list[_NotableMove], count: int, level: str) -> list[PickedOut]:
    largest = sorted(moves, key=lambda each: -each.points)[:count]
    decisions = [decision_at(each.hand.revealed.positions, each.number) for each in largest]
    found = []
    for move, played in zip(largest, judged(decisions, level), strict=True):
        advice = played.advice
        to_praise = None if played.is_mistake else advice.compare(played.move, advice.sound)
        found.append(PickedOut(move.hand.revealed, finding_on(played, to_praise)))
    return found


def _in_points(cost: float) -> str:
    return ngettext("%(n)s point", "%(n)s points", round(cost)) % {"n": round(cost)}

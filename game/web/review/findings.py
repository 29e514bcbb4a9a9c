"""What a review picks out from one hand, or from the hands of a game."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from django.utils.translation import ngettext

from game.coach import review
from game.opponent.principles.keys import Principle
from game.store.snapshot import RevealedHand
from game.web.advice.finding import Finding, finding_on
from game.web.advice.principles import principle_name
from game.web.advice.side_by_side import assumption

_PICKED_OUT = 3


class PickedOut(NamedTuple):
    revealed: RevealedHand
    finding: Finding


@dataclass(frozen=True)
class Findings:
    moves: int
    """How many moves the player had a choice in."""
    mistakes: int
    praised: PickedOut | None
    worst: list[PickedOut]
    by_hand: list[tuple[RevealedHand, str]]
    by_principle: list[tuple[Principle | None, str, str]]
    """Each with its name, and what its mistakes cost."""
    assumption: str


def findings_in(finished: Iterable[RevealedHand]) -> Findings:
    """The hands are of one game."""
    finished = list(finished)
    level = finished[0].level if finished else None
    judged = review.judged_together([each.decisions for each in finished], level)
    hands = list(zip(finished, judged, strict=True))
    mistakes = [(revealed, each) for revealed, moves in hands for each in moves if each.is_mistake]
    mistakes.sort(key=lambda pair: -pair[1].cost)
    good = [
        (hand, each) for hand, moves in hands for each in review.praiseworthy(moves, hand.hinted)
    ]
    praised = None
    if good:
        revealed, best = max(good, key=lambda pair: pair[1].gain)
        praised = PickedOut(
            revealed, finding_on(best, best.advice.compare(best.move, best.advice.sound))
        )
    return Findings(
        moves=sum(len(moves) for _, moves in hands),
        mistakes=len(mistakes),
        praised=praised,
        worst=[PickedOut(hand, finding_on(each)) for hand, each in mistakes[:_PICKED_OUT]],
        by_hand=[
            (revealed, _in_points(review.total_cost(each for each in moves if each.is_mistake)))
            for revealed, moves in hands
        ],
        by_principle=[
            (principle, principle_name(principle), _in_points(cost))
            for principle, cost in review.cost_by_principle(each for _, each in mistakes)
        ],
        assumption=assumption(level),
    )


def _in_points(cost: float) -> str:
    return ngettext("%(n)s point", "%(n)s points", round(cost)) % {"n": round(cost)}

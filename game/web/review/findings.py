"""What a review picks out from one hand, or from the hands of a game."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from game.coach import review
from game.coach.advice import Choices
from game.opponent.principles.keys import Principle
from game.store.snapshot import RevealedHand
from game.web.advice.finding import Finding, finding_on, in_points
from game.web.advice.principles import principle_name


class Item(NamedTuple):
    revealed: RevealedHand
    finding: Finding


class Share(NamedTuple):
    """What the mistakes of one kind cost."""

    principle: Principle | None
    name: str
    cost: str


@dataclass(frozen=True)
class Findings:
    moves: int
    """How many moves the player had a choice in."""
    mistakes: int
    praised: Item | None
    worst: list[Item]
    by_hand: list[tuple[RevealedHand, str]]
    by_principle: list[Share]


def findings_in(revealed_hands: Iterable[RevealedHand]) -> Findings:
    hands = [
        (revealed, review.review_of(revealed.decisions, revealed.hinted))
        for revealed in revealed_hands
    ]
    mistakes = [(revealed, each) for revealed, hand in hands for each in hand.mistakes]
    mistakes.sort(key=lambda pair: -pair[1].cost)
    cases = [(revealed, hand.praised) for revealed, hand in hands if hand.praised]
    praised = None
    if cases:
        revealed, case = max(cases, key=lambda pair: review.merit(pair[1]))
        praised = Item(revealed, finding_on(Choices(case.position), case.move, case))
    return Findings(
        moves=sum(hand.moves for _, hand in hands),
        mistakes=len(mistakes),
        praised=praised,
        worst=[
            Item(revealed, finding_on(Choices(each.position), each.played))
            for revealed, each in mistakes[: review.PICKED_OUT]
        ],
        by_hand=[
            (revealed, in_points(review.total_cost(hand.mistakes))) for revealed, hand in hands
        ],
        by_principle=[
            Share(principle, principle_name(principle), in_points(cost))
            for principle, cost in review.cost_by_principle(each for _, each in mistakes)
        ],
    )

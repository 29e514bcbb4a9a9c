"""What a review picks out from one hand, or from the hands of a game."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from game.coach import review
from game.coach.advice import Choices
from game.opponent.principles.keys import Principle
from game.store.snapshot import Replay
from game.web.advice.finding import Finding, finding_on, in_points
from game.web.advice.principles import principle_name


class Item(NamedTuple):
    replay: Replay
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
    by_hand: list[tuple[Replay, str]]
    by_principle: list[Share]


def findings_in(replays: Iterable[Replay]) -> Findings:
    hands = [(replay, review.review_of(replay.decisions, replay.hinted)) for replay in replays]
    mistakes = [(replay, each) for replay, hand in hands for each in hand.mistakes]
    mistakes.sort(key=lambda pair: -pair[1].cost)
    cases = [(replay, hand.praised) for replay, hand in hands if hand.praised]
    praised = None
    if cases:
        replay, case = max(cases, key=lambda pair: review.merit(pair[1]))
        praised = Item(replay, finding_on(Choices(case.position), case.move, case))
    return Findings(
        moves=sum(hand.moves for _, hand in hands),
        mistakes=len(mistakes),
        praised=praised,
        worst=[
            Item(replay, finding_on(Choices(each.position), each.played))
            for replay, each in mistakes[: review.PICKED_OUT]
        ],
        by_hand=[(replay, in_points(review.total_cost(hand.mistakes))) for replay, hand in hands],
        by_principle=[
            Share(principle, principle_name(principle), in_points(cost))
            for principle, cost in review.cost_by_principle(each for _, each in mistakes)
        ],
    )

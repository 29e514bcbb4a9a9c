"""What the coach made of one move that was played: the cards, the cost and the reason."""

from dataclasses import dataclass

from game.coach.advice import Comparison
from game.coach.verdicts import Verdict
from game.engine.cards import Card
from game.web.advice.combinations import in_combinations
from game.web.advice.hints import Hint, cost_in_words, tell, what_you_did
from game.web.advice.side_by_side import SideBySide, side_by_side
from game.web.common.hands import FaceUpHand


@dataclass(frozen=True)
class Finding:
    verdict: Verdict
    played: str
    cost: str
    """This is empty unless the move was a mistake."""
    hint: Hint
    comparison: Comparison
    side: FaceUpHand
    offered: Card | None
    """The top discard, if the choice was whether to take it."""
    tags: dict[Card, str]

    @property
    def both(self) -> SideBySide:
        return side_by_side(self.comparison)


def finding_on(verdict: Verdict, comparison: Comparison) -> Finding:
    position, move = comparison.position, verdict.move
    tagged = ((verdict.best.card if verdict.is_mistake else None, "better"), (move.card, "thrown"))
    return Finding(
        verdict=verdict,
        played=what_you_did(position, move),
        cost=cost_in_words(position, verdict) if verdict.is_mistake else "",
        hint=tell(comparison),
        comparison=comparison,
        side=in_combinations(position.held),
        offered=None if move.action.throws_a_card else position.public.pile[-1],
        tags={card: tag for card, tag in tagged if card},
    )

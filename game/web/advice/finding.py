"""What the coach made of one move that was played: the cards, the reason and the alternatives."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from game.coach.advice import Advice, Comparison
from game.coach.review import Played
from game.engine.cards import Card
from game.engine.moves import Move
from game.web.advice.combinations import in_combinations
from game.web.advice.hints import Hint, cost_in_words, tell, what_you_did
from game.web.advice.side_by_side import SideBySide, measure_name, shown_figure, side_by_side
from game.web.common.showdown import Side


class Alternative(NamedTuple):
    move: Move
    figure: str
    is_played: bool


@dataclass(frozen=True)
class Finding:
    number: int
    played: str
    is_mistake: bool
    cost: str
    """This is empty unless the move was a mistake."""
    hint: Hint
    advice: Advice
    move: Move
    comparison: Comparison
    side: Side
    offered: Card | None
    """The top discard, if the choice was whether to take it."""
    tags: dict[Card, str]

    @property
    def both(self) -> SideBySide:
        return side_by_side(self.comparison)

    @property
    def measure(self) -> str:
        return measure_name(self.comparison)

    @cached_property
    def alternatives(self) -> list[Alternative]:
        first, *others = map(self.advice.facts, self.advice.ranked)
        others.sort(key=lambda facts: -self.comparison.figure(facts))
        return [
            Alternative(each.move, shown_figure(self.comparison, each), each.move == self.move)
            for each in (first, *others)
        ]


def finding_on(played: Played, comparison: Comparison | None = None) -> Finding:
    """Unless a comparison is given, the move is compared with the best one."""
    (advice, move), is_mistake = played, played.is_mistake
    position, comparison = advice.position, comparison or played.comparison
    tagged = ((advice.best.card if is_mistake else None, "better"), (move.card, "thrown"))
    return Finding(
        number=played.number,
        played=what_you_did(position, move),
        is_mistake=is_mistake,
        cost=cost_in_words(comparison) if is_mistake else "",
        hint=tell(comparison),
        advice=advice,
        move=move,
        comparison=comparison,
        side=in_combinations(position.held),
        offered=None if move.action.throws_a_card else position.public.pile[-1],
        tags={card: tag for card, tag in tagged if card},
    )

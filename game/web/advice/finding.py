"""What the coach made of one move that was played: the cards, the reason and the alternatives."""

from dataclasses import dataclass
from typing import NamedTuple

from django.utils.translation import ngettext, pgettext

from game.coach.advice import Choices, Explanation, Role
from game.coach.costs import NEAR_EQUAL
from game.coach.review import move_number
from game.engine.cards import Card
from game.engine.moves import Move
from game.web.advice.combinations import in_combinations
from game.web.advice.hints import Told, cost_in_words, tell, what_you_did
from game.web.common.showdown import Side


class Alternative(NamedTuple):
    move: Move
    cost: str
    is_played: bool


@dataclass(frozen=True)
class Finding:
    number: int
    played: str
    cost: str
    """This is empty unless the move was a mistake."""
    told: Told
    side: Side
    offered: Card | None
    """The top discard, if the choice was whether to take it."""
    tags: dict[Card, str]
    alternatives: list[Alternative]


def finding_on(choices: Choices, played: Move, case: Explanation | None = None) -> Finding:
    """`case` is for a move that is to be praised. Any other is compared with the advised one."""
    position, case = choices.position, case or choices.against(played)
    is_mistake = choices.is_mistake(played)
    tagged = ((case.move.card if is_mistake else None, "better"), (played.card, "thrown"))
    return Finding(
        number=move_number(position),
        played=what_you_did(position, played),
        cost=cost_in_words(choices.cost(played)) if is_mistake else "",
        told=tell(case),
        side=in_combinations(position.held, case.cards.get(Role.KEEP)),
        offered=None if played.action.throws_a_card else position.public.pile[-1],
        tags={card: tag for card, tag in tagged if card},
        alternatives=[
            Alternative(move, _cost(cost, place), move == played)
            for place, (move, cost) in enumerate(choices.ranked())
        ],
    )


def in_points(cost: float) -> str:
    return ngettext("%(n)s point", "%(n)s points", round(cost)) % {"n": round(cost)}


def _cost(cost: float, place: int) -> str:
    if not place:
        return pgettext("beside a move", "best")
    return pgettext("beside a move", "about as good") if cost < NEAR_EQUAL else in_points(cost)

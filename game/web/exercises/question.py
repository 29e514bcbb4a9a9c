"""A position set as a question, with all that its seat had seen by then."""

from dataclasses import dataclass
from itertools import pairwise

from game.engine.cards import Card
from game.engine.moves import Action, Seat
from game.engine.position import Position, legal_moves
from game.engine.public import Phase, PublicState
from game.web.advice.combinations import in_combinations
from game.web.advice.side_by_side import assumption
from game.web.common.hands import FaceUpHand
from game.web.rules import house_rules

SeenCard = tuple[Card, bool]
"""A card, and whether it was taken from the pile at that point."""


@dataclass(frozen=True)
class Question:
    public: PublicState
    side: FaceUpHand
    actions: list[Action]
    throwable: list[Card]
    on_offer: Card | None
    """The top of the pile, until the seat has drawn or taken."""
    they_took: list[SeenCard]
    you_took: list[SeenCard]
    they_threw: list[SeenCard]
    you_threw: list[SeenCard]
    """These four are in the order of play, and keep any card that has moved on since."""
    departures: list[str]
    assumption: str


def question_at(position: Position, level: str | None = None) -> Question:
    moves, public = legal_moves(position), position.public
    on_offer = None if public.phase is Phase.DISCARD else public.pile[-1]

    def moved(seat: Seat, action: Action) -> list[SeenCard]:
        return [
            (step.card, Action.TAKE in (action, following and following.action))
            for step, following in pairwise([*public.history, None])
            if step and step.card and (step.seat, step.action) == (seat, action)
        ]

    return Question(
        public=public,
        side=in_combinations(position.held),
        actions=list(dict.fromkeys(move.action for move in moves)),
        throwable=[move.card for move in moves if move.card],
        on_offer=on_offer,
        they_took=moved(position.seat.other, Action.TAKE),
        you_took=moved(position.seat, Action.TAKE),
        they_threw=moved(position.seat.other, Action.DISCARD),
        you_threw=moved(position.seat, Action.DISCARD),
        departures=house_rules.departures(public.rules),
        assumption=assumption(level),
    )

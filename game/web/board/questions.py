"""What the board has assumed about a position, with the address of each other answer."""

from dataclasses import replace
from typing import NamedTuple

from game.engine.cards import Card
from game.engine.notation.sketch import Sketch, is_possible
from game.web.board.address import fields_of

Fields = dict[str, object]


class OpeningOffer(NamedTuple):
    as_first_player: Fields
    as_dealer: Fields


def if_taken(sketch: Sketch, level: str) -> dict[Card, Fields]:
    """For each card that may just have come from the pile, unless the player has said."""
    if not sketch.must_discard or sketch.took or sketch.drew or sketch.order:
        return {}
    each = {card: replace(sketch, took=card) for card in sketch.hand}
    return {card: fields_of(taken, level) for card, taken in each.items() if is_possible(taken)}


def if_offered(sketch: Sketch, level: str) -> OpeningOffer | None:
    """None unless the face-up card may be the first upcard, and the player has not said so."""
    if sketch.is_offer or not is_possible(offer := replace(sketch, is_offer=True)):
        return None
    return OpeningOffer(
        *(fields_of(replace(offer, is_dealer=is_dealer), level) for is_dealer in (False, True))
    )

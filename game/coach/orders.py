"""Orders of play that fit a sketch, for a player who does not remember the real one."""

from itertools import zip_longest
from random import Random

from game.engine.cards import Card, Cards
from game.engine.melds import arrange
from game.engine.moves import Seat
from game.engine.notation.replay import PLAYER
from game.engine.notation.sketch import (
    OPPONENT,
    Discard,
    Sketch,
    known_discard_history,
    position_of,
)
from game.engine.position import Position

ORDERS = 8
# Players shed high cards first. This is how far, in points, a throw strays from that order.
_DISORDER = 4


def orders_that_fit(sketch: Sketch) -> list[Position]:
    """A completed sketch always gets the same ones. There is one if the order leaves no doubt."""
    if sketch.order or sketch.is_offer:
        return [position_of(sketch, known_discard_history(sketch))]
    rng = Random(0)
    orders = dict.fromkeys(tuple(_an_order(sketch, rng)) for _ in range(ORDERS))
    return [position_of(sketch, throws) for throws in orders]


def _an_order(sketch: Sketch, rng: Random) -> list[Discard]:
    known, last = known_discard_history(sketch), sketch.took or sketch.top
    unclaimed = list(Cards.of(sketch.pile) - Cards.of(each.card for each in known))
    rng.shuffle(unclaimed)
    upcard = sketch.upcard
    if not (upcard or sketch.rules.eleven_card_deal):
        possible = [*unclaimed, *(sketch.taken - sketch.you_threw)]
        upcard = rng.choice(possible) if possible else None

    yours, theirs = (
        [each.card for each in known if each.seat is seat and each.card != upcard]
        for seat in (PLAYER, OPPONENT)
    )
    for card in unclaimed:
        if card != upcard:
            (theirs if len(theirs) <= len(yours) else yours).append(card)
    # The sides throw in turn. If the other's throws are too few, the reader took the missing ones.
    missing = len(yours) - len(theirs) + bool(upcard and upcard in sketch.taken)
    theirs += _likely_takes(sketch, Cards.of(filter(None, [*theirs, upcard])), rng)[
        : max(0, missing)
    ]

    def latest_first(cards: list[Card], seat: Seat) -> list[Discard]:
        cards.sort(key=lambda card: (card != last, rng.gauss(card.points, _DISORDER)))
        return [Discard(card, seat, sketch.holder_of(card)) for card in cards]

    turns = zip_longest(latest_first(theirs, OPPONENT), latest_first(yours, PLAYER))
    throws = [throw for both in turns for throw in both if throw][::-1]
    return [Discard(upcard, None, sketch.holder_of(upcard)), *throws] if upcard else throws


def _likely_takes(sketch: Sketch, placed: Cards, rng: Random) -> list[Card]:
    """The cards in the hand that may have come from the pile, with the melded ones first."""
    loose = arrange(sketch.hand).loose
    cards = [card for card in sketch.hand - placed if card != sketch.drew]
    return sorted(cards, key=lambda card: (card in loose, rng.random()))

"""What the analysis board says of one position: every move in order, and the other hand."""

from collections.abc import Sequence
from typing import NamedTuple

from game.coach.advice import Advice
from game.coach.facts import percent
from game.coach.orders import orders_that_fit
from game.engine.cards import DECK, Card, Cards
from game.engine.melds import completions
from game.engine.moves import Move
from game.engine.notation.sketch import Sketch, known_discard_history, position_of
from game.engine.position import Position
from game.engine.public import Phase
from game.engine.rules import HAND_SIZE
from game.opponent import expert

# No listed hand has as little chance as this leaves over, so more than this is all of them.
_ALL = 1 - 2e-6


class Choice(NamedTuple):
    """A legal move. The chances are in percent."""

    move: Move
    deadwood: int
    cost: float
    win: int
    gin: int


class Odds(NamedTuple):
    """What one seat can tell about a card, in percent."""

    holds: int
    wants: int | None
    """That it would go into a meld, if thrown to the other side. None if it cannot be thrown."""


class OtherHand(NamedTuple):
    odds: dict[Card, Odds]
    examples: list[Cards]


def advice_on(sketch: Sketch, level: str | None) -> Advice:
    """Its figures are the mean over several orders of play, and its facts come from none."""
    position, orders = position_of(sketch, known_discard_history(sketch)), orders_that_fit(sketch)
    return Advice(position, level, expert.appraise_orders(orders, level), orders)


def choices_in(advice: Advice) -> list[Choice]:
    return [
        Choice(each.move, each.deadwood, each.estimate.cost, each.wins_game, each.goes_gin)
        for each in map(advice.facts, advice.ranked)
    ]


def other_hand(orders: Sequence[Position], level: str | None) -> OtherHand:
    """Every card's odds. A chance is 0 or 100 only where the cards in view prove it."""
    position, reading = orders[0], expert.estimate_opponent_hand(orders, level)
    public, other, unseen = position.public, position.seat.other, position.unseen
    known = public.seen_in_hand(other)
    has_eleven = public.phase is Phase.DISCARD and public.to_move is other
    possible = known | unseen if len(known) < HAND_SIZE + has_eleven else known

    def holds(card: Card) -> int:
        if card in known or card not in possible:
            return 100 * (card in known)
        return percent(reading.holds[card.index], may_fail=True, may_happen=True)

    def wants(card: Card) -> int | None:
        if card not in unseen | position.held:
            return None
        chance, is_exact = reading.wants[card.index], reading.is_complete and not has_eleven
        if is_exact:
            return percent(chance, may_fail=chance < _ALL, may_happen=chance > 0)
        return percent(chance, may_fail=True, may_happen=card in completions(possible - card))

    return OtherHand({card: Odds(holds(card), wants(card)) for card in DECK}, reading.examples)

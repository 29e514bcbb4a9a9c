"""The figures on the analysis board: every legal move ranked, and the opponent's likely cards.

The expert's estimates depend on the order in which the cards were discarded. If the player does not
remember that order, several plausible ones are made up, and the estimates are averaged over them.
"""

from collections.abc import Sequence
from itertools import zip_longest
from random import Random
from typing import NamedTuple

from game.coach.advice import Advice
from game.coach.facts import percent
from game.engine.cards import DECK, Card, Cards
from game.engine.melds import arrange, completions
from game.engine.moves import Move, Seat
from game.engine.notation.replay import PLAYER
from game.engine.notation.sketch import Discard, Sketch, known_discard_history, position_of
from game.engine.position import Position
from game.engine.public import Phase
from game.engine.rules import HAND_SIZE
from game.opponent import expert

# When the opponent's possible hands are all listed, each has a probability of more than 2e-6. A sum
# that reaches this value therefore includes every hand, and is 1 but for rounding.
_CERTAINTY_THRESHOLD = 1 - 2e-6
_SAMPLED_ORDER_COUNT = 8
# Players tend to discard high cards first, so a made-up order of play sorts the discards by their
# points, plus random noise with this standard deviation.
_DISCARD_NOISE_POINTS = 4


class Choice(NamedTuple):
    """A legal move, its cost in points, and its chances in percent of winning and of going gin."""

    move: Move
    deadwood: int
    cost: float
    win: int
    gin: int


class Odds(NamedTuple):
    """The chances in percent that the opponent holds a card, and would meld it if given it."""

    holds: int
    wants: int | None
    """None for a card that is in the discard pile, or that the opponent is known to hold."""


class OtherHand(NamedTuple):
    odds: dict[Card, Odds]
    examples: list[Cards]
    """A few hands that the opponent is likely to hold."""


def advice_on_sketch(sketch: Sketch, level: str | None) -> Advice:
    """Advise on a completed sketch. The figures use guessed moves, but no reason cites one."""
    position = position_of(sketch, known_discard_history(sketch))
    orders = plausible_orders(sketch)
    return Advice(position, level, expert.appraise_orders(orders, level), orders)


def choices_in(advice: Advice) -> list[Choice]:
    return [
        Choice(
            facts.move,
            facts.deadwood,
            facts.appraisal.cost,
            facts.game_win_percent,
            facts.gin_percent,
        )
        for facts in map(advice.facts, advice.ranked)
    ]


def hidden_card_count(position: Position) -> int:
    """Return how many of the opponent's cards this player has not seen."""
    known = position.public.seen_in_hand(position.seat.other)
    return HAND_SIZE + _opponent_must_discard(position) - len(known)


def other_hand(orders: Sequence[Position], level: str | None) -> OtherHand:
    """Estimate the opponent's hand. `orders` is one position, under each possible order of play."""
    position = orders[0]
    estimate = expert.estimate_opponent_hand(orders, level)
    unseen = position.unseen
    known = position.public.seen_in_hand(position.seat.other)
    possible = known | unseen if hidden_card_count(position) else known
    is_exact = estimate.is_complete and not _opponent_must_discard(position)

    # A chance is given as 0 or 100 only if the cards in view prove it.
    def holds(card: Card) -> int:
        if card in known or card not in possible:
            return 100 * (card in known)
        return percent(estimate.holds[card.index], may_fail=True, may_happen=True)

    def wants(card: Card) -> int | None:
        if card not in unseen | position.held:
            return None
        chance = estimate.wants[card.index]
        if is_exact:
            return percent(chance, may_fail=chance < _CERTAINTY_THRESHOLD, may_happen=chance > 0)
        return percent(chance, may_fail=True, may_happen=card in completions(possible - card))

    return OtherHand({card: Odds(holds(card), wants(card)) for card in DECK}, estimate.examples)


def plausible_orders(sketch: Sketch) -> list[Position]:
    """Return a completed sketch's position under its own order of play, or several made-up ones."""
    if sketch.order or sketch.is_offer:
        return [position_of(sketch, known_discard_history(sketch))]
    rng = Random(0)  # The seed is fixed so that a position always gets the same figures.
    orders = dict.fromkeys(tuple(_sample_order(sketch, rng)) for _ in range(_SAMPLED_ORDER_COUNT))
    return [position_of(sketch, discards) for discards in orders]


def _sample_order(sketch: Sketch, rng: Random) -> list[Discard]:
    """Make up a sequence of the upcard and every discard that agrees with the sketch."""
    known = known_discard_history(sketch)
    unattributed = list(Cards.of(sketch.pile) - Cards.of(discard.card for discard in known))
    rng.shuffle(unattributed)
    upcard = sketch.upcard
    if not (upcard or sketch.rules.eleven_card_deal):
        candidates = [*unattributed, *(sketch.taken - sketch.you_threw)]
        upcard = rng.choice(candidates) if candidates else None

    yours, theirs = (
        [discard.card for discard in known if discard.seat is seat and discard.card != upcard]
        for seat in (PLAYER, PLAYER.other)
    )
    for card in unattributed:
        if card != upcard:
            (theirs if len(theirs) <= len(yours) else yours).append(card)
    # The two sides discard in turn. If the opponent has too few discards, the missing ones must be
    # cards that the player took from the pile and still holds. Melded cards are the likeliest.
    missing_count = len(yours) - len(theirs) + bool(upcard and upcard in sketch.taken)
    unmelded = arrange(sketch.hand).loose
    maybe_taken = [card for card in sketch.hand if card not in (*theirs, upcard, sketch.drew)]
    maybe_taken.sort(key=lambda card: (card in unmelded, rng.random()))
    theirs += maybe_taken[: max(0, missing_count)]

    def latest_first(cards: list[Card], seat: Seat) -> list[Discard]:
        last = sketch.last_discard
        cards.sort(key=lambda card: (card != last, rng.gauss(card.points, _DISCARD_NOISE_POINTS)))
        return [Discard(card, seat, sketch.holder_of(card)) for card in cards]

    turns = zip_longest(latest_first(theirs, PLAYER.other), latest_first(yours, PLAYER))
    discards = [discard for pair in turns for discard in pair if discard][::-1]
    return [Discard(upcard, None, sketch.holder_of(upcard)), *discards] if upcard else discards


def _opponent_must_discard(position: Position) -> bool:
    return position.public.phase is Phase.DISCARD and position.public.to_move is not position.seat

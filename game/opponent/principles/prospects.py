"""What the next card could do for ten cards."""

from functools import lru_cache
from typing import NamedTuple

from game.engine.cards import Card, Cards
from game.engine.melds import completions
from game.opponent.principles.masks import UP_TO, cards_in, highest_points, solve


class Out(NamedTuple):
    """A card that would join a meld and cost no deadwood."""

    card: Card
    partners: int
    """The loose cards that it would bring into a meld. There are none if it only extends one."""
    saves: int


class Prospects(NamedTuple):
    kept: int
    deadwood: int
    loose: int
    outs: list[Out]
    paired: int
    """The loose cards that some out would meld."""
    knock_cards: int
    """The cards that would allow a knock."""
    gin_cards: int


# A take and the discard after it look at the same hands.
@lru_cache(maxsize=64)
def prospects_of(kept: int, coming: int, limit: int) -> Prospects:
    """`coming` are the cards to allow for, which in play are the unseen ones."""
    deadwood, loose = solve(kept)
    room = limit - deadwood + highest_points(loose)
    knock_cards = coming if deadwood <= limit else coming & UP_TO[min(max(room, 0), 10)]
    outs, paired, gin_cards = [], 0, 0
    for card in cards_in(completions(Cards(kept)).mask & coming):
        left, still_loose = solve(kept | card.mask)
        if left < deadwood:
            outs.append(Out(card, loose & ~still_loose, deadwood - left))
            paired |= loose & ~still_loose
        elif left == deadwood and still_loose.bit_count() <= loose.bit_count():
            outs.append(Out(card, 0, 0))
        if left - highest_points(still_loose) <= limit:
            knock_cards |= card.mask
        if left <= 10 and _is_gin(kept | card.mask):
            gin_cards |= card.mask
    return Prospects(kept, deadwood, loose, outs, paired, knock_cards | gin_cards, gin_cards)


def _is_gin(eleven: int) -> bool:
    deadwood, loose = solve(eleven)
    # Another arrangement may leave one card that counts more than these few together.
    return loose.bit_count() <= 1 or any(
        not solve(eleven ^ card.mask)[0] for card in cards_in(eleven & ~UP_TO[deadwood])
    )

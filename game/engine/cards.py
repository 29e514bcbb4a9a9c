"""Cards, sets of cards, and their text forms."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

RANKS = "A23456789TJQK"
SUITS = "CDHS"
RANK_NAMES = ("ace", *map(str, range(2, 11)), "jack", "queen", "king")
SUIT_NAMES = ("clubs", "diamonds", "hearts", "spades")


@dataclass(frozen=True, slots=True, order=True, repr=False)
class Card:
    """One card. Its index is 13 * suit + rank, from the ace of clubs to the king of spades."""

    index: int
    rank: int = field(init=False, compare=False)
    """From 0 for an ace to 12 for a king."""
    suit: int = field(init=False, compare=False)
    points: int = field(init=False, compare=False)
    """What the card counts as deadwood."""
    mask: int = field(init=False, compare=False)

    def __post_init__(self) -> None:
        # These are fields rather than properties, for speed: they are read very often.
        suit, rank = divmod(self.index, 13)
        derived = {"rank": rank, "suit": suit, "points": min(rank + 1, 10), "mask": 1 << self.index}
        for name, value in derived.items():
            object.__setattr__(self, name, value)

    @property
    def name(self) -> str:
        return f"{RANK_NAMES[self.rank]} of {SUIT_NAMES[self.suit]}"

    def __str__(self) -> str:
        return RANKS[self.rank] + SUITS[self.suit]

    def __repr__(self) -> str:
        return f"parse_card('{self}')"


DECK = tuple(Card(index) for index in range(52))


@dataclass(frozen=True, slots=True, repr=False)
class Cards:
    """An immutable set of cards, stored as a 52-bit mask. It iterates in the order of `DECK`."""

    mask: int = 0

    @classmethod
    def of(cls, cards: Iterable[Card | Cards]) -> Cards:
        mask = 0
        for card in cards:
            mask |= card.mask
        return cls(mask)

    @property
    def points(self) -> int:
        return sum(card.points for card in self)

    def __iter__(self) -> Iterator[Card]:
        rest = self.mask
        while rest:
            yield DECK[(rest & -rest).bit_length() - 1]  # The card of the lowest set bit.
            rest &= rest - 1

    def __len__(self) -> int:
        return self.mask.bit_count()

    def __contains__(self, card: Card) -> bool:
        return bool(self.mask & card.mask)

    def __or__(self, other: Card | Cards) -> Cards:
        return Cards(self.mask | other.mask)

    def __and__(self, other: Cards) -> Cards:
        return Cards(self.mask & other.mask)

    def __sub__(self, other: Card | Cards) -> Cards:
        return Cards(self.mask & ~other.mask)

    def __str__(self) -> str:
        return " ".join(map(str, self))

    def __repr__(self) -> str:
        return f"parse_cards('{self}')"


ALL_CARDS = Cards.of(DECK)
CARDS_BY_CODE = {str(card): card for card in DECK}


def parse_card(text: str) -> Card:
    """Read a card such as `7H` or `TS`, in either case; `10` may stand for `T`."""
    try:
        return CARDS_BY_CODE[text.strip().upper().replace("10", "T")]
    except KeyError:
        raise ValueError(
            f"{text[:20]!r} is not a card: write a rank, then a suit, such as 7H or TS."
        ) from None


def parse_cards(text: str) -> Cards:
    """Read cards that are separated by white space or commas.

    >>> parse_cards("th, 10s 2C")
    parse_cards('2C TH TS')
    """
    cards = [parse_card(word) for word in text.replace(",", " ").split()]
    if repeated := first_repeated(cards):
        raise ValueError(f"The {repeated.name} is there twice.")
    return Cards.of(cards)


def first_repeated(cards: Iterable[Card]) -> Card | None:
    seen = Cards()
    for card in cards:
        if card in seen:
            return card
        seen |= card
    return None

"""Where each held card lies: in the player's own order or the table's, and in which row.

Each move stores the order that was showing. The next one is worked out from it, so cards stay put.
"""

from collections.abc import Sequence
from itertools import chain, pairwise
from typing import NamedTuple, Self

from game.engine.cards import DECK, Card, Cards
from game.engine.melds import arrange
from game.web.common.groups import Group, groups_of, in_order, in_rows, side_by_side
from game.web.common.preferences import Preference

SORTED = "sorted"
_BY_TEXT = {str(card): card for card in DECK}


class Order(NamedTuple):
    """As text it is "3C 4C / KD 2S", which starts with "sorted" if the table chose it."""

    top: Sequence[Card]
    bottom: Sequence[Card]
    is_own: bool

    @classmethod
    def read(cls, text: str) -> Self:
        """Anything but a card's first mention is skipped, so no text can break the table."""
        top, _, bottom = text.partition("/")
        cards = _cards_in(f"{top} {bottom}")
        cut = len(_cards_in(top))
        return cls(cards[:cut], cards[cut:], is_own=bool(cards) and not text.startswith(SORTED))

    @property
    def cards(self) -> list[Card]:
        return [*self.top, *self.bottom]

    def with_card_at(self, card: Card, place: int) -> "Order":
        cards = [each for each in self.cards if each != card]
        cards.insert(max(0, place), card)
        return Order(cards[: len(self.top)], cards[len(self.top) :], is_own=True)

    def __str__(self) -> str:
        words = [*self.top, "/", *self.bottom]
        return " ".join(map(str, words if self.is_own else [SORTED, *words]))


class Layout(NamedTuple):
    rows: list[list[Group]]
    is_own: bool

    @property
    def order(self) -> Order:
        top, *others = ([card for group in row for card in group.cards] for row in self.rows)
        return Order(top, others[0] if others else [], self.is_own)

    @property
    def loose_before_melds(self) -> list[Card]:
        neighbours = pairwise(chain(*self.rows))
        return [group.cards[-1] for group, after in neighbours if after.meld and not group.meld]


def lay_out(held: Cards, stored: str, preferences: Sequence[Preference]) -> Layout:
    before, by_suit = Order.read(stored), Preference.BY_SUIT in preferences
    has_outlines = Preference.NO_OUTLINES not in preferences
    is_own = before.is_own if stored else Preference.OWN_ORDER in preferences
    if has_outlines and not is_own:
        groups = groups_of(arrange(held), by_suit)
    else:
        placed = [card for card in before.cards if card in held] if is_own else []
        cards = [*placed, *in_order(held - Cards.of(placed), by_suit)]
        groups = side_by_side(cards) if has_outlines else [Group(cards)]
    return Layout(in_rows(groups, Cards.of(before.top), Cards.of(before.bottom), is_own), is_own)


def _cards_in(text: str) -> list[Card]:
    return [_BY_TEXT[word] for word in dict.fromkeys(text.split()) if word in _BY_TEXT]

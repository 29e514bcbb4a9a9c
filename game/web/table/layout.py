"""Where each held card lies: in the player's own order or the table's, and in which row.

Each move stores the order that was showing. The next one is worked out from it, so cards stay put.
"""

from collections.abc import Sequence
from itertools import accumulate, chain, pairwise
from typing import NamedTuple, Self

from game.engine.cards import DECK, Card, Cards
from game.engine.melds import arrange, is_meld
from game.engine.rules import HAND_SIZE
from game.web.common.hands import MAX_CARDS_PER_ROW, CardGroup, groups_of, sorted_cards
from game.web.common.preferences import Preference

SORTED = "sorted"
_NONE = Cards()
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
    rows: list[list[CardGroup]]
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
        cards = [*placed, *sorted_cards(held - Cards.of(placed), by_suit)]
        groups = side_by_side(cards) if has_outlines else [CardGroup(cards)]
    return Layout(in_rows(groups, Cards.of(before.top), Cards.of(before.bottom), is_own), is_own)


def side_by_side(cards: Sequence[Card]) -> list[CardGroup]:
    """The cards in the order given, with the neighbours that meld the most points grouped."""
    # Entry n is the best for the first n cards: the points melded, and the groups.
    best: list[tuple[int, list[CardGroup]]] = [(0, [])]
    for end in range(1, len(cards) + 1):
        ways = [
            (best[start][0] + meld.points, [*best[start][1], CardGroup(cards[start:end], meld)])
            for start in range(end - 2)
            if is_meld(meld := Cards.of(cards[start:end]))
        ]
        loose = best[-1][0], [*best[-1][1], CardGroup(cards[end - 1 : end])]
        best.append(max([*ways, loose], key=lambda way: way[0]))
    return best[-1][1]


def in_rows(
    groups: list[CardGroup],
    was_on_top: Cards = _NONE,
    was_below: Cards = _NONE,
    is_own: bool = False,
) -> list[list[CardGroup]]:
    """Two rows with every meld whole, in which as few cards as possible change rows.

    A run that is too long for a row folds itself in two instead.
    """
    if any(group.is_long_run for group in groups):
        return [groups]
    pieces = [piece for group in groups for piece in _pieces(group)]
    sizes = list(accumulate(len(piece.cards) for piece in pieces))
    # Each card that joins the top row either changes rows, or is spared from changing.
    moves = list(
        accumulate(
            sum((card in was_below) - (card in was_on_top) for card in piece.cards)
            for piece in pieces
        )
    )
    # Ten cards leave a place free in each row, so that the next draw has to move none of them.
    room = MAX_CARDS_PER_ROW if sizes[-1] > HAND_SIZE else MAX_CARDS_PER_ROW - 1

    def drawbacks(last_on_top: int) -> tuple[int, ...]:
        top, below = sizes[last_on_top], sizes[-1] - sizes[last_on_top]
        longest = max(top, below)
        # No new card lands among the melds, or on top in an own order, so that row may be full.
        top_room = MAX_CARDS_PER_ROW if is_own or pieces[last_on_top].meld else room
        excess = max(0, top - top_room, below - room)
        return max(longest, MAX_CARDS_PER_ROW), excess, moves[last_on_top], longest, below

    cut = 1 + min(range(len(pieces)), key=drawbacks)
    return [pieces[:cut], pieces[cut:]]


def _pieces(group: CardGroup) -> list[CardGroup]:
    return [group] if group.meld else [CardGroup([card]) for card in group.cards]


def _cards_in(text: str) -> list[Card]:
    return [_BY_TEXT[word] for word in dict.fromkeys(text.split()) if word in _BY_TEXT]

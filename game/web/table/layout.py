"""Where each of the player's cards is shown: in which order, and in which of a phone's two rows.

Every move stores the order that was on the screen. The next layout starts from that order, so that
the cards move as little as possible.
"""

from collections.abc import Sequence
from itertools import accumulate, chain, pairwise
from typing import NamedTuple, Self

from game.engine.cards import CARDS_BY_CODE, Card, Cards
from game.engine.melds import arrange, is_meld
from game.engine.rules import HAND_SIZE
from game.web.common.hands import MAX_CARDS_PER_ROW, CardGroup, groups_of, sorted_cards
from game.web.common.preferences import Preference

# A stored order starts with this word if the cards were sorted automatically.
SORTED = "sorted"
_NO_CARDS = Cards()


class CardOrder(NamedTuple):
    """The cards in each row, from left to right. As text: "3C 4C / KD 2S" or "sorted 3C / KD"."""

    top: Sequence[Card]
    bottom: Sequence[Card]
    is_own: bool
    """Whether this is the player's own order, rather than one that was sorted automatically."""

    @classmethod
    def parse(cls, text: str) -> Self:
        """Read an order from any text at all, by skipping unknown words and repeated cards."""
        top, _, bottom = text.partition("/")
        cards = _distinct_cards(f"{top} {bottom}")
        cut = len(_distinct_cards(top))
        return cls(cards[:cut], cards[cut:], is_own=bool(cards) and not text.startswith(SORTED))

    @property
    def cards(self) -> list[Card]:
        return [*self.top, *self.bottom]

    def with_card_at(self, card: Card, index: int) -> "CardOrder":
        cards = [other for other in self.cards if other != card]
        cards.insert(max(0, index), card)
        return CardOrder(cards[: len(self.top)], cards[len(self.top) :], is_own=True)

    def __str__(self) -> str:
        words = [*self.top, "/", *self.bottom]
        return " ".join(map(str, words if self.is_own else [SORTED, *words]))


class Layout(NamedTuple):
    """The player's cards in one or two rows, with each meld as a group to be outlined."""

    rows: list[list[CardGroup]]
    is_own_order: bool

    @property
    def order(self) -> CardOrder:
        top, *others = ([card for group in row for card in group.cards] for row in self.rows)
        return CardOrder(top, others[0] if others else [], self.is_own_order)

    @property
    def cards_before_melds(self) -> Cards:
        """The unmelded cards that come just before a meld, and so must not overlap its outline."""
        pairs = pairwise(chain(*self.rows))
        return Cards.of(left.cards[-1] for left, right in pairs if right.meld and not left.meld)


def lay_out(held: Cards, stored_order: str, preferences: Sequence[Preference]) -> Layout:
    """Lay out the held cards. `stored_order` is the previous `CardOrder` as text, or "" if none."""
    previous = CardOrder.parse(stored_order)
    by_suit = Preference.BY_SUIT in preferences
    has_outlines = Preference.NO_OUTLINES not in preferences
    is_own = previous.is_own if stored_order else Preference.OWN_ORDER in preferences
    if has_outlines and not is_own:
        groups = groups_of(arrange(held), by_suit)
    else:
        placed = [card for card in previous.cards if card in held] if is_own else []
        cards = [*placed, *sorted_cards(held - Cards.of(placed), by_suit)]
        groups = _group_adjacent_melds(cards) if has_outlines else [CardGroup(cards)]
    rows = split_into_rows(groups, Cards.of(previous.top), Cards.of(previous.bottom), is_own)
    return Layout(rows, is_own)


def split_into_rows(
    groups: list[CardGroup],
    was_on_top: Cards = _NO_CARDS,
    was_below: Cards = _NO_CARDS,
    is_own_order: bool = False,
) -> list[list[CardGroup]]:
    """Split a hand into two rows, keeping melds whole and as many cards as possible in their row.

    A hand with a run that is too long for a row is not split, because the CSS wraps that run.
    """
    if any(group.is_long_run for group in groups):
        return [groups]
    # The rows can be split after any of these pieces, each of which is a meld or a single card.
    pieces = [piece for group in groups for piece in _pieces(group)]
    top_sizes = list(accumulate(len(piece.cards) for piece in pieces))
    # For each split, how many more cards would change rows than if all were in the bottom row.
    row_changes = list(
        accumulate(
            sum((card in was_below) - (card in was_on_top) for card in piece.cards)
            for piece in pieces
        )
    )
    card_count = top_sizes[-1]
    # With ten cards, keep a place free in each row, so that a drawn card displaces none of them.
    capacity = MAX_CARDS_PER_ROW if card_count > HAND_SIZE else MAX_CARDS_PER_ROW - 1

    def cost_of_split(last_on_top: int) -> tuple[int, ...]:
        """Return what is bad about splitting after this piece, with the worst fault first."""
        top = top_sizes[last_on_top]
        below = card_count - top
        longest = max(top, below)
        # A drawn card goes after the melds, or last in the player's own order. In those cases it
        # cannot join the top row, which may therefore be full.
        top_capacity = MAX_CARDS_PER_ROW if is_own_order or pieces[last_on_top].meld else capacity
        over_capacity = max(0, top - top_capacity, below - capacity)
        too_wide = max(0, longest - MAX_CARDS_PER_ROW)
        return too_wide, over_capacity, row_changes[last_on_top], longest, below

    cut = 1 + min(range(len(pieces)), key=cost_of_split)
    return [pieces[:cut], pieces[cut:]]


def _pieces(group: CardGroup) -> list[CardGroup]:
    return [group] if group.meld else [CardGroup([card]) for card in group.cards]


def _group_adjacent_melds(cards: Sequence[Card]) -> list[CardGroup]:
    """Group neighbouring cards into the melds worth the most points, without reordering them."""
    # Dynamic programming: best[n] has the points melded and the groups for the first n cards.
    best: list[tuple[int, list[CardGroup]]] = [(0, [])]
    for end in range(1, len(cards) + 1):
        ending_in_meld = [
            (best[start][0] + meld.points, [*best[start][1], CardGroup(cards[start:end], meld)])
            for start in range(end - 2)
            if is_meld(meld := Cards.of(cards[start:end]))
        ]
        ending_unmelded = best[-1][0], [*best[-1][1], CardGroup(cards[end - 1 : end])]
        best.append(max([*ending_in_meld, ending_unmelded], key=lambda option: option[0]))
    return best[-1][1]


def _distinct_cards(text: str) -> list[Card]:
    return [CARDS_BY_CODE[word] for word in dict.fromkeys(text.split()) if word in CARDS_BY_CODE]

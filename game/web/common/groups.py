"""Cards as they lie on the table, in melds and loose, and in the rows of a narrow screen."""

from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from game.engine.cards import Card, Cards
from game.engine.melds import Arrangement, is_meld, is_set
from game.engine.rules import HAND_SIZE

# No more cards than this fit across a phone at a size that a finger can hit.
ROW = 7
_NONE = Cards()


class Group(NamedTuple):
    """A meld, or loose cards."""

    cards: Sequence[Card]
    meld: Cards | None = None
    laid_before: Sequence[Card] = ()
    laid_after: Sequence[Card] = ()

    @property
    def is_long(self) -> bool:
        return bool(self.meld) and len(self.cards) > ROW


def groups_of(
    arrangement: Arrangement, by_suit: bool = False, layoffs: Sequence[Cards] = ()
) -> list[Group]:
    """`layoffs` are the other player's cards, for each meld in the arrangement's order."""
    laid_on = dict(zip(arrangement.melds, layoffs, strict=False))
    # With the longest meld first, two rows of a phone always hold a hand with no meld split.
    melds = sorted(arrangement.melds, key=len, reverse=True)
    groups = [_meld_group(meld, laid_on.get(meld, Cards())) for meld in melds]
    if arrangement.loose:
        groups.append(Group(in_order(arrangement.loose, by_suit)))
    return groups


def in_order(cards: Cards, by_suit: bool) -> list[Card]:
    return list(cards) if by_suit else sorted(cards, key=lambda card: card.rank)


def side_by_side(cards: Sequence[Card]) -> list[Group]:
    """The cards in the order given, with the neighbours that meld the most points grouped."""
    # Entry n is the best for the first n cards: the points melded, and the groups.
    best: list[tuple[int, list[Group]]] = [(0, [])]
    for end in range(1, len(cards) + 1):
        ways = [
            (best[start][0] + meld.points, [*best[start][1], Group(cards[start:end], meld)])
            for start in range(end - 2)
            if is_meld(meld := Cards.of(cards[start:end]))
        ]
        loose = best[-1][0], [*best[-1][1], Group(cards[end - 1 : end])]
        best.append(max([*ways, loose], key=lambda way: way[0]))
    return best[-1][1]


def in_rows(
    groups: list[Group], was_on_top: Cards = _NONE, was_below: Cards = _NONE, is_own: bool = False
) -> list[list[Group]]:
    """Two rows with every meld whole, in which as few cards as possible change rows.

    A run that is too long for a row folds itself in two instead.
    """
    if any(group.is_long for group in groups):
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
    room = ROW if sizes[-1] > HAND_SIZE else ROW - 1

    def drawbacks(last_on_top: int) -> tuple[int, ...]:
        top, below = sizes[last_on_top], sizes[-1] - sizes[last_on_top]
        longest = max(top, below)
        # No new card lands among the melds, or on top in an own order, so that row may be full.
        top_room = ROW if is_own or pieces[last_on_top].meld else room
        excess = max(0, top - top_room, below - room)
        return max(longest, ROW), excess, moves[last_on_top], longest, below

    cut = 1 + min(range(len(pieces)), key=drawbacks)
    return [pieces[:cut], pieces[cut:]]


def _pieces(group: Group) -> list[Group]:
    return [group] if group.meld else [Group([card]) for card in group.cards]


def _meld_group(meld: Cards, laid_off: Cards) -> Group:
    cards = list(meld)
    if is_set(meld):
        return Group(cards, meld, laid_after=list(laid_off))
    return Group(
        cards,
        meld,
        laid_before=[card for card in laid_off if card < cards[0]],
        laid_after=[card for card in laid_off if card > cards[-1]],
    )

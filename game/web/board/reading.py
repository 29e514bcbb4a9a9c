"""The other hand as four suits by thirteen ranks."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _

from game.coach.analysis import Odds, other_hand
from game.engine.cards import DECK, SUITS, Card, Cards
from game.engine.position import Position
from game.web.advice.combinations import in_combinations
from game.web.common.cards import corner_rank, suit_name
from game.web.common.hands import FaceUpHand

# The shades of a cell, by the least percentage that has each.
_SHADES = (10, 20, 30, 45, 60, 80)


class Cell(NamedTuple):
    card: Card
    holds: int
    wants: int | None
    place: str
    """`unseen`, `own`, `gone` or `taken`."""
    shade: int
    is_held: bool
    """Whether it really is in the other hand, if that may be shown."""
    spoken: str


class Grid(NamedTuple):
    ranks: list[str]
    suits: list[tuple[str, str, list[Cell]]]
    """Each with its letter and its name."""
    shows_truth: bool
    examples: list[FaceUpHand]
    """A few hands that the other side may well be holding."""


def grid_of(orders: Sequence[Position], level: str | None, truth: Cards | None = None) -> Grid:
    odds, examples = other_hand(orders, level)
    cells = list(_cells(orders[0], odds, truth or Cards()))
    suits = [(SUITS[at], suit_name(at), cells[13 * at : 13 * at + 13]) for at in range(len(SUITS))]
    ranks = [corner_rank(card) for card in DECK[:13]]
    return Grid(ranks, suits, truth is not None, list(map(in_combinations, examples)))


def _cells(position: Position, odds: dict[Card, Odds], truth: Cards) -> Iterator[Cell]:
    # Translators: a screen reader says these for a card of the grid. `holds` and `wants` are the
    # chances that the other side has the card, and that it could use it.
    words = {
        "unseen": _("held %(holds)s%%, wanted %(wants)s%%"),
        "own": _("in this hand, wanted %(wants)s%%"),
        "gone": _("in the pile"),
        "taken": _("taken, so certainly held"),
    }
    really, unseen = _("really held"), position.unseen
    for card, (holds, wants) in odds.items():
        seen = "own" if card in position.held else "taken" if holds else "gone"
        place = "unseen" if card in unseen else seen
        is_held = place == "unseen" and card in truth
        spoken = words[place] % {"holds": holds, "wants": wants} + f", {really}" * is_held
        shade = sum(holds >= least for least in _SHADES)
        yield Cell(card, holds, wants, place, shade, is_held, spoken)

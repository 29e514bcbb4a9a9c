"""The values that the macros in board/parts.html draw, both for /analyse and for finished hands."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from django.utils.translation import gettext as _

from game.coach.advice import Advice, Comparison, only_winning_matters
from game.coach.analysis import choices_in, hidden_card_count, other_hand
from game.engine.cards import DECK, RANKS, SUITS, Card, Cards
from game.engine.moves import Move
from game.engine.position import Position
from game.engine.rules import STANDARD
from game.web.advice.hints import Hint
from game.web.advice.side_by_side import SideBySide
from game.web.common.cards import corner_rank, suit_name

# A card's cell gets darker each time the chance that the opponent holds it reaches one of these.
_SHADE_THRESHOLDS_PERCENT = (10, 20, 30, 45, 60, 80)
# The chance that the opponent could meld a card is highlighted if it is at least this high.
_MIN_HIGHLIGHTED_PERCENT = 25


class Board:
    """What one player can see of the table, apart from their own cards."""

    def __init__(self, position: Position, is_top_known: bool = True) -> None:
        self.public = public = position.public
        self.known_opponent_cards = public.seen_in_hand(position.seat.other)
        self.hidden_card_count = hidden_card_count(position)
        self.top_discard = public.pile[-1] if public.pile and is_top_known else None
        self.dead_cards = public.pile[:-1] if is_top_known else public.pile
        self.new_card_tag = "taken" if public.just_taken else "new"
        self.has_unusual_knock_limit = public.knock_limit != STANDARD.knock_limit


class RankedMoves:
    """A position's legal moves from best to worst, with a comparison of two of them."""

    def __init__(
        self, advice: Advice, query: Mapping[str, str], played: Move | None = None
    ) -> None:
        self.advice = advice
        self.played = played
        self.choices = choices_in(advice)
        self.shows_points = not only_winning_matters(advice.position)
        names = query.get("compare"), query.get("against")
        self.requested = [move for move in advice.ranked if str(move) in names]
        """The moves that the URL's query asks to compare, if any, with the better one first."""
        self.suggested = self.requested[-1] if self.requested else advice.best
        """The move that is preselected in the form for playing on."""

    @cached_property
    def comparison(self) -> Comparison:
        """The two requested moves, or else the coach's move against the requested or played one."""
        first, *second = self.requested or [self.played or self.advice.best]
        return self.advice.compare(first, second[0]) if second else self.advice.explain(first)

    @cached_property
    def comparison_hint(self) -> Hint:
        return Hint(self.comparison)

    @property
    def best_move_hint(self) -> Hint:
        """The explanation of the coach's move, whichever two moves the visitor is comparing."""
        if self.requested:
            return Hint(self.advice.explain(self.played or self.advice.best))
        return self.comparison_hint

    @property
    def comparison_table(self) -> SideBySide:
        return SideBySide(self.comparison)


class _GridCell(NamedTuple):
    card: Card
    holds: int
    wants: int | None
    """The chance in percent that the opponent could meld the card, or None if gone or taken."""
    place: str
    """Where the card is: "unseen", "own", "gone" (in the pile) or "taken" (by the opponent)."""
    shade: int
    is_highlighted: bool
    is_really_held: bool
    screen_reader_text: str


class OddsGrid:
    """The chances that the opponent holds or could meld each card, in a row for each suit."""

    def __init__(
        self, orders: Sequence[Position], level: str | None, real_hand: Cards | None = None
    ) -> None:
        """`orders` is a position under each order of play. `real_hand` is the opponent's."""
        odds, self.likely_hands = other_hand(orders, level)
        self.shows_real_hand = real_hand is not None
        self.ranks = [corner_rank(card) for card in DECK[: len(RANKS)]]
        self.suits = [(letter, suit_name(suit)) for suit, letter in enumerate(SUITS)]
        self.rows: list[list[_GridCell]] = [[] for _suit in SUITS]
        # Translators: a screen reader says these for a card of the grid. `holds` and `wants` are
        # the chances that the other side has the card, and that it could use it.
        texts = {
            "unseen": _("held %(holds)s%%, wanted %(wants)s%%"),
            "own": _("in this hand, wanted %(wants)s%%"),
            "gone": _("in the pile"),
            "taken": _("taken, so certainly held"),
        }
        suffix = ", " + _("really held")
        unseen = orders[0].unseen
        really_held = unseen & (real_hand or Cards())
        for card, (holds, wants) in odds.items():
            place_if_seen = "own" if card in orders[0].held else "taken" if holds else "gone"
            place = "unseen" if card in unseen else place_if_seen
            shade = sum(holds >= threshold for threshold in _SHADE_THRESHOLDS_PERCENT)
            is_highlighted = (wants or 0) >= _MIN_HIGHLIGHTED_PERCENT
            is_held = card in really_held
            text = texts[place] % {"holds": holds, "wants": wants} + suffix * is_held
            cell = _GridCell(card, holds, wants, place, shade, is_highlighted, is_held, text)
            self.rows[card.suit].append(cell)

"""Hands as they are shown face up: the cards grouped into melds, and the sum that scores them."""

from collections.abc import Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from game.engine.cards import Card, Cards
from game.engine.melds import Arrangement, is_set
from game.engine.scoring import Outcome, Settlement

# No more cards than this fit across a phone at a size that a finger can hit.
MAX_CARDS_PER_ROW = 7


class CardGroup(NamedTuple):
    """Cards that are shown next to each other: one meld or, if `meld` is None, unmelded cards."""

    cards: Sequence[Card]
    meld: Cards | None = None
    layoffs_before: Sequence[Card] = ()
    """The defender's cards that were laid off on the low end of this run."""
    layoffs_after: Sequence[Card] = ()
    """The defender's cards that were laid off on the high end of this run, or on this set."""

    @property
    def is_long_run(self) -> bool:
        """Whether this is a meld with too many cards for one row on a phone."""
        return bool(self.meld) and len(self.cards) > MAX_CARDS_PER_ROW


class FaceUpHand(NamedTuple):
    """One player's cards, grouped for display, with their deadwood total."""

    groups: list[CardGroup]
    deadwood: int
    laid_off: Sequence[Card] = ()
    """The cards that this player laid off on the knocker's melds. They are not in `groups`."""

    @property
    def cards_across(self) -> int:
        """How many cards are shown: all of this player's, and any laid off on their melds."""
        return len(self.laid_off) + sum(
            len(group.layoffs_before) + len(group.cards) + len(group.layoffs_after)
            for group in self.groups
        )


class ScoreTerm(NamedTuple):
    """One number in the sum that explains a hand's score, such as "+ 25 gin bonus"."""

    sign: str
    number: int
    caption: str


def sorted_cards(cards: Cards, by_suit: bool = False) -> list[Card]:
    """Return the cards sorted by rank and then suit or, with `by_suit`, by suit and then rank."""
    return list(cards) if by_suit else sorted(cards, key=lambda card: card.rank)


def groups_of(
    arrangement: Arrangement, by_suit: bool = False, layoffs: Sequence[Cards] = ()
) -> list[CardGroup]:
    """Return a group for each meld, and then one group of all the unmelded cards.

    `layoffs` has the cards that the defender laid off on each of `arrangement.melds`.
    """
    layoffs_by_meld = dict(zip(arrangement.melds, layoffs, strict=False))
    # With the longest meld first, a hand fits a phone's two rows with no meld split between them.
    melds = sorted(arrangement.melds, key=len, reverse=True)
    groups = [_meld_group(meld, layoffs_by_meld.get(meld, Cards())) for meld in melds]
    if arrangement.loose:
        groups.append(CardGroup(sorted_cards(arrangement.loose, by_suit)))
    return groups


def face_up_hand(arrangement: Arrangement, by_suit: bool = False) -> FaceUpHand:
    return FaceUpHand(groups_of(arrangement, by_suit), arrangement.deadwood)


def settled_hands(settlement: Settlement, by_suit: bool = False) -> tuple[FaceUpHand, FaceUpHand]:
    """Return the knocker's hand and the defender's, with the lay-offs shown in both."""
    knocker, defender = settlement.knocker, settlement.defender
    laid_off = list(Cards.of(settlement.layoffs))
    return (
        FaceUpHand(groups_of(knocker, by_suit, settlement.layoffs), knocker.deadwood),
        FaceUpHand(groups_of(defender, by_suit), defender.deadwood, laid_off),
    )


def score_terms(
    settlement: Settlement, knocker_caption: str = "", defender_caption: str = ""
) -> list[ScoreTerm]:
    """Return the sum that explains a hand's score. The captions label each player's deadwood."""
    # Translators: these two stand under a number in a sum, and say whose deadwood it is.
    knocker = settlement.knocker_deadwood, knocker_caption or _("knocker's")
    defender = settlement.defender_deadwood, defender_caption or _("defender's")
    minus = "\N{MINUS SIGN}"
    match settlement.outcome:
        case Outcome.GIN:
            name = _("big gin") if settlement.is_big_gin else _("gin bonus")
            terms = [ScoreTerm("", *defender), ScoreTerm("+", settlement.bonus, name)]
        case Outcome.UNDERCUT:
            bonus = ScoreTerm("+", settlement.bonus, _("undercut"))
            terms = [ScoreTerm("", *knocker), ScoreTerm(minus, *defender), bonus]
        case Outcome.KNOCK | Outcome.DEAD:
            terms = [ScoreTerm("", *defender), ScoreTerm(minus, *knocker)]
    if settlement.multiplier > 1:
        terms[0] = terms[0]._replace(sign="(")
        terms.append(ScoreTerm(")\N{MULTIPLICATION SIGN}", settlement.multiplier, _("spade")))
    points = abs(settlement.points)
    return [*terms, ScoreTerm("=", points, ngettext("point", "points", points))]


def _meld_group(meld: Cards, layoffs: Cards) -> CardGroup:
    cards = list(meld)
    before = [card for card in layoffs if card < cards[0] and not is_set(meld)]
    after = [card for card in layoffs if card not in before]
    return CardGroup(cards, meld, before, after)

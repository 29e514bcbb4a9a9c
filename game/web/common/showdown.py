"""Two hands face up, and the sum that scores them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import chain

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from game.engine.cards import Card, Cards
from game.engine.melds import Arrangement
from game.engine.scoring import Outcome, Settlement
from game.web.common.groups import Group, groups_of


@dataclass(frozen=True)
class Side:
    groups: list[Group]
    deadwood: int
    laid_off: Sequence[Card] = ()

    @property
    def cards_across(self) -> int:
        """Its own cards, and those that the other side laid off on them."""
        parts = ((group.laid_before, group.cards, group.laid_after) for group in self.groups)
        return sum(map(len, chain(*parts))) + len(self.laid_off)


@dataclass(frozen=True)
class Term:
    sign: str
    number: int
    caption: str


def side_of(way: Arrangement, by_suit: bool = False) -> Side:
    return Side(groups_of(way, by_suit), way.deadwood)


def sides(settlement: Settlement, by_suit: bool = False) -> tuple[Side, Side]:
    """The knocker's side, then the defender's."""
    knocker, defender = settlement.knocker, settlement.defender
    laid_off = list(Cards.of(settlement.layoffs))
    return (
        Side(groups_of(knocker, by_suit, settlement.layoffs), knocker.deadwood),
        Side(groups_of(defender, by_suit), defender.deadwood, laid_off),
    )


def sum_of(settlement: Settlement, knockers: str = "", defenders: str = "") -> list[Term]:
    """`knockers` and `defenders` caption each side's deadwood."""
    # Translators: these two stand under a number in a sum, and say whose deadwood it is.
    knocker = settlement.knocker_deadwood, knockers or _("knocker's")
    defender = settlement.defender_deadwood, defenders or _("defender's")
    minus = "\N{MINUS SIGN}"
    match settlement.outcome:
        case Outcome.GIN:
            name = _("big gin") if settlement.is_big_gin else _("gin bonus")
            terms = [Term("", *defender), Term("+", settlement.bonus, name)]
        case Outcome.UNDERCUT:
            bonus = Term("+", settlement.bonus, _("undercut"))
            terms = [Term("", *knocker), Term(minus, *defender), bonus]
        case Outcome.KNOCK | Outcome.DEAD:
            terms = [Term("", *defender), Term(minus, *knocker)]
    if settlement.multiplier > 1:
        terms[0] = replace(terms[0], sign="(")
        terms.append(Term(")\N{MULTIPLICATION SIGN}", settlement.multiplier, _("spade")))
    points = abs(settlement.points)
    return [*terms, Term("=", points, ngettext("point", "points", points))]

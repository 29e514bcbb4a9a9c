"""Two hands face up, and the sum that scores them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from game.engine.cards import Card, Cards
from game.engine.melds import Arrangement
from game.engine.scoring import Outcome, Settlement
from game.presenter.groups import Group, groups_of


@dataclass(frozen=True)
class Side:
    groups: list[Group]
    deadwood: int
    laid_off: Sequence[Card] = ()


@dataclass(frozen=True)
class Term:
    sign: str
    number: int
    caption: str


def side_of(way: Arrangement, by_suit: bool = False) -> Side:
    return Side(groups_of(way, by_suit), way.deadwood)


def sides(settlement: Settlement, by_suit: bool = False) -> tuple[Side, Side]:
    """The knocker's, then the defender's."""
    knocker, defender = settlement.knocker, settlement.defender
    laid_off = list(Cards.of(settlement.layoffs))
    return (
        Side(groups_of(knocker, by_suit, settlement.layoffs), knocker.deadwood),
        Side(groups_of(defender, by_suit), defender.deadwood, laid_off),
    )


def sum_of(
    settlement: Settlement, knockers: str = "knocker's", defenders: str = "defender's"
) -> list[Term]:
    """`knockers` and `defenders` caption each side's deadwood."""
    knocker = settlement.knocker_deadwood, knockers
    defender = settlement.defender_deadwood, defenders
    minus = "\N{MINUS SIGN}"
    match settlement.outcome:
        case Outcome.GIN:
            name = "big gin" if settlement.is_big_gin else "gin bonus"
            terms = [Term("", *defender), Term("+", settlement.bonus, name)]
        case Outcome.UNDERCUT:
            bonus = Term("+", settlement.bonus, "undercut")
            terms = [Term("", *knocker), Term(minus, *defender), bonus]
        case _:
            terms = [Term("", *defender), Term(minus, *knocker)]
    if settlement.multiplier > 1:
        terms[0] = replace(terms[0], sign="(")
        terms.append(Term(")\N{MULTIPLICATION SIGN}", settlement.multiplier, "spade"))
    points = abs(settlement.points)
    return [*terms, Term("=", points, "point" if points == 1 else "points")]

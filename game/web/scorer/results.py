"""Hands from a real table, arranged and scored."""

from dataclasses import dataclass

from game.engine.cards import Card, Cards
from game.engine.melds import arrange, deadwood
from game.engine.notation.typed import write_hand
from game.engine.rules import HAND_SIZE
from game.engine.scoring import Outcome, Settlement
from game.web.common.showdown import Side, Term, side_of, sides, sum_of


@dataclass(frozen=True)
class ScoredKnock:
    outcome: Outcome
    points: int
    winner: str
    knocker: Side
    defender: Side
    terms: list[Term]
    as_laid: str
    """The knocker's hand as text, with these melds in brackets."""


@dataclass(frozen=True)
class LoneHand:
    side: Side
    best_discard: Card | None
    after_discard: int


def scored_knock(settlement: Settlement) -> ScoredKnock:
    outcome, laid = settlement.outcome, settlement.knocker
    return ScoredKnock(
        outcome,
        abs(settlement.points),
        "defender" if outcome is Outcome.UNDERCUT else "knocker",
        *sides(settlement),
        sum_of(settlement),
        write_hand(Cards.of(laid.melds) | laid.loose, laid.melds),
    )


def lone_hand(held: Cards) -> LoneHand:
    discard = min(held, key=lambda card: deadwood(held - card)) if len(held) > HAND_SIZE else None
    return LoneHand(side_of(arrange(held)), discard, deadwood(held - discard) if discard else 0)

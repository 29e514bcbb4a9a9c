"""Hands from a real table, arranged and scored."""

from dataclasses import dataclass

from game.engine.cards import Card, Cards
from game.engine.melds import arrange, deadwood
from game.engine.rules import HAND_SIZE, Rules
from game.engine.scoring import Outcome, settle
from game.presenter.showdown import Side, Term, side_of, sides, sum_of


@dataclass(frozen=True)
class ScoredKnock:
    outcome: Outcome
    points: int
    winner: str
    knocker: Side
    defender: Side
    terms: list[Term]


@dataclass(frozen=True)
class LoneHand:
    side: Side
    best_discard: Card | None
    after_discard: int


def scored_knock(knocker: Cards, defender: Cards, rules: Rules, upcard: Card | None) -> ScoredKnock:
    """Raises ValueError, as `settle` does."""
    if len(knocker) == HAND_SIZE + 1 and not rules.big_gin:
        raise ValueError(
            "The knocker needs 10 cards, not 11: leave out the one that was discarded."
        )
    settlement = settle(knocker, defender, rules, upcard)
    outcome = settlement.outcome
    winner = "defender" if outcome is Outcome.UNDERCUT else "knocker"
    return ScoredKnock(
        outcome, abs(settlement.points), winner, *sides(settlement), sum_of(settlement)
    )


def lone_hand(hand: Cards) -> LoneHand:
    if len(hand) not in (HAND_SIZE, HAND_SIZE + 1):
        raise ValueError(f"A hand has 10 cards, or 11 before its discard, not {len(hand)}.")
    discard = min(hand, key=lambda card: deadwood(hand - card)) if len(hand) > HAND_SIZE else None
    return LoneHand(side_of(arrange(hand)), discard, deadwood(hand - discard) if discard else 0)

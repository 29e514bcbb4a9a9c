"""How a hand ended, and what that means for the game."""

from dataclasses import dataclass

from game.engine.cards import Cards
from game.engine.moves import Seat
from game.engine.rules import STANDARD, Rules
from game.engine.scoring import Outcome, Settlement


@dataclass(frozen=True, slots=True)
class Result:
    outcome: Outcome
    winner: Seat | None
    points: int

    def added_to(self, score: tuple[int, int]) -> tuple[int, int]:
        south, north = score
        if self.winner is Seat.SOUTH:
            return south + self.points, north
        return south, north + self.points

    def reaches_target(self, score_before: tuple[int, int], rules: Rules) -> bool:
        """Return whether this hand's winner reaches the target score, and so wins the game.

        A one-hand game has a target of 0, which any winner reaches and a dead hand does not.
        """
        return self.winner is not None and self.added_to(score_before)[self.winner] >= rules.target

    def next_dealer(self, dealer: Seat, rules: Rules = STANDARD) -> Seat:
        if self.winner is None:
            return dealer
        by_rule = {"in turn": dealer.other, "winner": self.winner, "loser": self.winner.other}
        return by_rule[rules.next_dealer]


@dataclass(frozen=True, slots=True)
class Showdown:
    """A finished hand with both seats' cards face up. A dead (drawn) hand has no knocker."""

    held: tuple[Cards, Cards]
    knocker: Seat | None = None
    settlement: Settlement | None = None

    @property
    def result(self) -> Result:
        if self.knocker is None or self.settlement is None:
            return Result(Outcome.DEAD, None, 0)
        outcome = self.settlement.outcome
        winner = self.knocker.other if outcome is Outcome.UNDERCUT else self.knocker
        return Result(outcome, winner, abs(self.settlement.points))

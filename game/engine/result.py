"""How a hand ended, and what that means for the game."""

from collections.abc import Sequence
from dataclasses import dataclass

from game.engine.cards import Cards
from game.engine.moves import Seat
from game.engine.rules import Rules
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

    def ends_game(self, score_before: tuple[int, int], rules: Rules) -> bool:
        """A one-hand game has a target of 0, which any winner reaches and a dead hand does not."""
        return self.winner is not None and self.added_to(score_before)[self.winner] >= rules.target

    def next_dealer(self, dealer: Seat) -> Seat:
        return dealer if self.outcome is Outcome.DEAD else dealer.other


@dataclass(frozen=True, slots=True)
class Showdown:
    """A finished hand with all its cards face up. In a dead hand nobody knocked."""

    hands: tuple[Cards, Cards]
    knocker: Seat | None = None
    settlement: Settlement | None = None

    @property
    def result(self) -> Result:
        if self.knocker is None or self.settlement is None:
            return Result(Outcome.DEAD, None, 0)
        outcome = self.settlement.outcome
        winner = self.knocker.other if outcome is Outcome.UNDERCUT else self.knocker
        return Result(outcome, winner, abs(self.settlement.points))


@dataclass(frozen=True, slots=True)
class Bonuses:
    """What one side adds to its score when the game is over."""

    for_hands: int
    for_game: int
    for_shutout: int

    @property
    def total(self) -> int:
        return self.for_hands + self.for_game + self.for_shutout


def closing_bonuses(results: Sequence[Result], rules: Rules, seat: Seat) -> Bonuses:
    """`results` are a finished game's, in order. A game of one hand has no such bonuses."""
    if not rules.target:
        return Bonuses(0, 0, 0)
    winners = [result.winner for result in results]
    for_game = rules.game_bonus if winners[-1] is seat else 0
    for_shutout = 0 if seat.other in winners else for_game
    return Bonuses(rules.hand_bonus * winners.count(seat), for_game, for_shutout)

"""A game's running score. Hollywood scores three games at once, each in its own column."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from game.engine.moves import Seat
from game.engine.result import Result
from game.engine.rules import Rules


@dataclass(frozen=True, slots=True)
class Column:
    score: tuple[int, int] = (0, 0)
    results: tuple[Result, ...] = ()
    """The hands that have been entered in this column."""
    winner: Seat | None = None

    def after(self, result: Result, rules: Rules) -> Column:
        winner = result.winner if result.reaches_target(self.score, rules) else None
        return Column(result.added_to(self.score), (*self.results, result), winner)


@dataclass(frozen=True, slots=True)
class Tally:
    rules: Rules
    columns: tuple[Column, ...]

    @classmethod
    def of(cls, results: Iterable[Result], rules: Rules, start: tuple[int, int] = (0, 0)) -> Tally:
        """Return the tally after these results. `start` is the first column's score before them."""
        tally = cls(rules, (Column(start), *[Column()] * (rules.columns - 1)))
        for result in results:
            tally = tally.after(result)
        return tally

    @property
    def score(self) -> tuple[int, int]:
        """The score in the first column that is unfinished, or else in the last column."""
        return next((each for each in self.columns if each.winner is None), self.columns[-1]).score

    @property
    def winner(self) -> Seat | None:
        """The player who won most of the columns, or None while any column is unfinished."""
        winners = [column.winner for column in self.columns]
        return None if None in winners else max(Seat, key=winners.count)

    def entered_in(self, result: Result) -> list[int]:
        """Return the indexes of the columns that a hand's points are added to.

        These are the unfinished columns, up to the first in which the hand's winner has not scored.
        """
        places = []
        for place, column in enumerate(self.columns):
            if result.winner is not None and column.winner is None:
                places.append(place)
                if all(earlier.winner is not result.winner for earlier in column.results):
                    break
        return places

    def after(self, result: Result) -> Tally:
        places = self.entered_in(result)
        columns = (
            column.after(result, self.rules) if place in places else column
            for place, column in enumerate(self.columns)
        )
        return Tally(self.rules, tuple(columns))


@dataclass(frozen=True, slots=True)
class Bonuses:
    """The bonuses that one player adds to their score when a game ends."""

    for_hands: int
    for_game: int
    for_shutout: int
    """The extra for a game in which the opponent won no hand."""

    @property
    def total(self) -> int:
        return self.for_hands + self.for_game + self.for_shutout


def closing_bonuses(results: Sequence[Result], rules: Rules, seat: Seat) -> Bonuses:
    """Return a player's bonuses for a finished game's results. A one-hand game has none."""
    if not rules.target:
        return Bonuses(0, 0, 0)
    winners = [result.winner for result in results]
    for_game = rules.game_bonus if winners[-1] is seat else 0
    points = sum(result.points for result in results) if rules.shutout_doubles_points else 0
    for_shutout = 0 if seat.other in winners else for_game + points
    return Bonuses(rules.hand_bonus * winners.count(seat), for_game, for_shutout)

"""A position's moves in order, and the two that are put side by side."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from game.coach.advice import Advice, Comparison
from game.coach.analysis import Choice, choices_in
from game.coach.costs import only_winning_matters
from game.engine.moves import Move
from game.web.advice.hints import Hint, tell
from game.web.advice.side_by_side import SideBySide, side_by_side


@dataclass(frozen=True)
class RankedMoves:
    """`board/parts.html` draws it."""

    advice: Advice
    query: Mapping[str, str]
    """Its `compare` and `against` may each name a move."""
    played: Move | None = None

    @cached_property
    def choices(self) -> list[Choice]:
        return choices_in(self.advice)

    @property
    def shows_points(self) -> bool:
        return not only_winning_matters(self.advice.position)

    @cached_property
    def asked(self) -> list[Move]:
        """The legal moves that were asked about, the better first."""
        names = self.query.get("compare"), self.query.get("against")
        return [each.move for each in self.choices if str(each.move) in names]

    @cached_property
    def comparison(self) -> Comparison:
        first, *second = self.asked or [self.played or self.advice.best]
        return self.advice.compare(first, second[0]) if second else self.advice.against(first)

    @cached_property
    def hint(self) -> Hint:
        return tell(self.comparison)

    @property
    def both(self) -> SideBySide:
        return side_by_side(self.comparison)

    @property
    def compared(self) -> tuple[Move, Move]:
        return self.comparison.better.move, self.comparison.other.move

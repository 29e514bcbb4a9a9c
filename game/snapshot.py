"""All that a page may be built from: the visitor's side of their game."""

from dataclasses import dataclass

from game.engine.moves import Seat
from game.engine.result import Result, Showdown
from game.engine.view import View

VISITOR, COMPUTER = Seat.SOUTH, Seat.NORTH

# The `turn` of a page that shows no game.
NO_TURN = "0"


@dataclass(frozen=True)
class Snapshot:
    turn: str
    level: str
    game_number: int
    hand_number: int
    view: View
    showdown: Showdown | None
    """The computer's cards, once the hand is over."""
    result: Result | None

    @property
    def score(self) -> tuple[int, int]:
        before = self.view.table.score
        return self.result.added_to(before) if self.result else before

    @property
    def is_game_over(self) -> bool:
        table = self.view.table
        return self.result is not None and self.result.ends_game(table.score, table.rules)

"""All that a page may be built from: what the visitor's seat knows, and finished hands."""

from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from game.engine.moves import Seat
from game.engine.position import Position
from game.engine.result import Result, Showdown
from game.engine.rules import Rules

VISITOR, COMPUTER = Seat.SOUTH, Seat.NORTH

# The `turn` of a page that shows no game.
NO_TURN = "0"


@dataclass(frozen=True)
class Snapshot:
    turn: str
    level: str
    is_practice: bool
    game_number: int
    hand_id: int
    hand_number: int
    fingerprint: str
    position: Position
    showdown: Showdown | None
    """The computer's cards, once the hand is over."""
    result: Result | None
    game_winner: Seat | None
    is_hinted: bool = False
    """Whether a hint has been seen for the move that is now to be made."""

    @property
    def score(self) -> tuple[int, int]:
        before = self.position.public.score
        return self.result.added_to(before) if self.result else before

    @property
    def rules(self) -> Rules:
        return self.position.public.rules

    @property
    def is_game_over(self) -> bool:
        return self.game_winner is not None

    @property
    def ends_a_match(self) -> bool:
        """Whether a game to a target was won. A replay can be over with its target not reached."""
        return self.is_game_over and 0 < self.rules.target <= max(self.score)


class Proof(NamedTuple):
    """A finished hand's salted deck."""

    text: str
    fingerprint: str
    visitor_dealt: bool


@dataclass(frozen=True)
class RevealedHand:
    """A finished hand, which has no secrets left."""

    hand_id: int
    game_id: int
    number: int
    level: str
    day: date | None
    """The day on which it ended, unless that is damaged."""
    proof: Proof
    positions: list[tuple[Position, Position]]
    """Both seats' positions before each move, and after the last."""
    showdown: Showdown
    result: Result
    hinted: frozenset[int] = frozenset()
    """The numbers, from 1, of the visitor's moves for which a hint was seen."""


class Scored(NamedTuple):
    """A finished hand, as a line of a score sheet."""

    hand_id: int
    number: int
    score_before: tuple[int, int]
    result: Result
    game_winner: Seat | None = None


@dataclass(frozen=True)
class PastGame:
    id: int
    day: date
    """The day on which its latest finished hand ended, or until then the day of its deal."""
    level: str
    rules: Rules
    is_practice: bool
    hands: list[Scored]
    winner: Seat | None


class Endings(NamedTuple):
    """How many of a player's hands against one level ended in one way."""

    level: str
    outcome: str
    winner: int | None
    game_winner: int | None
    hands: int

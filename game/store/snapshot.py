"""The values that the store hands to pages. None can hold a hidden card of an unfinished hand."""

from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from game.engine.moves import Seat
from game.engine.position import Position
from game.engine.result import Result, Showdown
from game.engine.rules import Rules

VISITOR, COMPUTER = Seat.SOUTH, Seat.NORTH

# A page that shows no game puts this in its forms instead of the player's turn counter.
NO_TURN = "0"


@dataclass(frozen=True)
class Snapshot:
    """The current hand as the visitor may see it, with the facts about its game that pages need."""

    turn: str
    """The player's turn counter, which forms send back so that a stale page can be detected."""
    level: str
    is_practice: bool
    hand_id: int
    hand_number: int
    fingerprint: str
    position: Position
    showdown: Showdown | None
    """Both sides' cards, or None until the hand is over."""
    result: Result | None
    game_winner: Seat | None
    is_hinted: bool
    """Whether the visitor has seen a hint for their next move."""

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
    def has_reached_target(self) -> bool:
        """Whether the game ended by reaching its target. Replays and one-hand games need not."""
        return self.is_game_over and 0 < self.rules.target <= max(self.score)


class ShuffleProof(NamedTuple):
    """What a player needs to check that the deck did not change during a hand."""

    text: str
    """A random salt and the order of the deck, which stay secret until the hand is over."""
    fingerprint: str
    """The SHA-256 of `text`, which is shown from the deal onwards."""
    visitor_dealt: bool


@dataclass(frozen=True)
class RevealedHand:
    hand_id: int
    game_id: int
    number: int
    level: str
    day: date | None
    """The day on which the hand ended, or None if the stored date is damaged."""
    proof: ShuffleProof
    positions: list[tuple[Position, Position]]
    """The visitor's and the computer's positions before each move, and after the last."""
    showdown: Showdown
    result: Result


class ScoredHand(NamedTuple):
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
    """The day on which the game's latest finished hand ended, or else the day the game began."""
    level: str
    rules: Rules
    is_practice: bool
    hands: list[ScoredHand]

    @property
    def winner(self) -> Seat | None:
        return self.hands[-1].game_winner if self.hands else None

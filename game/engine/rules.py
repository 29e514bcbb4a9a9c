"""The numbers that a game is played by."""

from dataclasses import dataclass

HAND_SIZE = 10
DEAD_STOCK = 2
MAX_TAKES = 50

ONE_HAND = 0
MAX_TARGET = 500


@dataclass(frozen=True, slots=True, kw_only=True)
class Rules:
    """A rule set. The defaults are the standard rules, for a game of one hand."""

    target: int = ONE_HAND
    knock_limit: int = 10
    gin_bonus: int = 25
    undercut_bonus: int = 25

    def __post_init__(self) -> None:
        if not ONE_HAND <= self.target <= MAX_TARGET:
            raise ValueError(f"The target must be from 1 to {MAX_TARGET}, or 0 for one hand.")
        if min(self.knock_limit, self.gin_bonus, self.undercut_bonus) < 0:
            raise ValueError("The knock limit and the bonuses cannot be negative.")


STANDARD = Rules()

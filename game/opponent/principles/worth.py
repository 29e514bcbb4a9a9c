"""What each principle and popular tip is worth, as `game.lab.refit` measured it."""

import json
from functools import cache
from pathlib import Path
from typing import NamedTuple

WORTH_FILE = Path(__file__).with_name("worth.json")


class Gain(NamedTuple):
    """What a player who follows some advice gains over one who does not, with its 95% margin."""

    amount: float
    margin: float

    @property
    def sign(self) -> int:
        """1 for a clear gain, -1 for a clear loss, and 0 for one that is within its margin."""
        return (self.amount > self.margin) - (self.amount < -self.margin)


class Worth(NamedTuple):
    against: str
    deals: int
    points_in_ten_hands: Gain
    """In the first hand of a game to 100: the player's points, less the other side's."""
    wins_in_a_hundred: Gain
    """In games of one hand."""


@cache
def measured() -> dict[str, Worth]:
    """By the key of a principle or a tip."""
    return {
        key: Worth(each["against"], each["deals"], *(Gain(*each[n]) for n in Worth._fields[2:]))
        for key, each in json.loads(WORTH_FILE.read_text()).items()
    }

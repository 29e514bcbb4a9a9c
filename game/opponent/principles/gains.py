"""What a player gains by following each principle or popular tip, as `game.lab.refit` measured."""

import json
from functools import cache
from pathlib import Path
from typing import NamedTuple

WORTH_FILE = Path(__file__).with_name("worth.json")


class Gain(NamedTuple):
    """What a player who follows some advice gains over a player who ignores it."""

    amount: float
    margin: float  # The half-width of the 95% confidence interval.

    @property
    def sign(self) -> int:
        """1 for a clear gain, -1 for a clear loss, and 0 for an amount within the margin."""
        return (self.amount > self.margin) - (self.amount < -self.margin)


class MeasuredGains(NamedTuple):
    against: str  # The level that was the opponent.
    deals: int
    points_in_ten_hands: Gain  # Net points in ten hands, each the first of a game to 100.
    wins_in_a_hundred: Gain  # In games of one hand.


@cache
def measured_gains() -> dict[str, MeasuredGains]:
    return {
        key: MeasuredGains(
            row["against"], row["deals"], *(Gain(*row[name]) for name in MeasuredGains._fields[2:])
        )
        for key, row in json.loads(WORTH_FILE.read_text()).items()
    }

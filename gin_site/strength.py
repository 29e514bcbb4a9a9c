"""Each level's share of the games against `simple`, which `make strength` measures."""

import math
from typing import NamedTuple


class Percentage(NamedTuple):
    """The games won in 100, with the ends of the 95% interval."""

    won: float
    low: float
    high: float


# The first of each pair is of 2,000 games to 100, and the second of 4,000 one-hand games.
WINS = {
    "gentle": (Percentage(34.4, 32.4, 36.4), Percentage(40.1, 38.7, 41.5)),
    "steady": (Percentage(60.5, 58.8, 62.2), Percentage(52.6, 51.5, 53.8)),
    "sharp": (Percentage(78.8, 77.1, 80.5), Percentage(58.9, 57.5, 60.2)),
    "expert": (Percentage(86.4, 84.8, 87.7), Percentage(64.5, 63.2, 65.8)),
}
MARGIN = math.ceil(
    max(round(max(won - low, high - won), 1) for pair in WINS.values() for won, low, high in pair)
)

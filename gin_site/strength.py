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
    "sharp": (Percentage(77.8, 76.1, 79.5), Percentage(58.6, 57.2, 59.9)),
    "expert": (Percentage(85.4, 83.8, 86.8), Percentage(63.2, 61.8, 64.5)),
}
MARGIN = math.ceil(
    max(round(max(won - low, high - won), 1) for pair in WINS.values() for won, low, high in pair)
)

"""Each level's share of the games against `simple`, which `make strength` measures."""

import math
from typing import NamedTuple


class Percentage(NamedTuple):
    """The games won in 100, with the ends of the 95% interval."""

    won: float
    low: float
    high: float


# The first of each pair is of 4,000 games to 100, and the second of 10,000 one-hand games.
WINS = {
    "gentle": (Percentage(35.0, 33.6, 36.4), Percentage(40.0, 39.1, 40.9)),
    "steady": (Percentage(61.1, 59.8, 62.3), Percentage(53.2, 52.5, 54.0)),
    "sharp": (Percentage(79.8, 78.6, 81.0), Percentage(59.1, 58.3, 60.0)),
    "expert": (Percentage(85.0, 83.9, 86.1), Percentage(62.9, 62.0, 63.7)),
}
MARGIN = math.ceil(
    max(max(won - low, high - won) for pair in WINS.values() for won, low, high in pair)
)

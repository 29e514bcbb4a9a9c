"""Each computer level's win rate against the baseline bot `simple`, from `make strength`."""

import math
from typing import NamedTuple


class WinRate(NamedTuple):
    """The percentage of games won, with the ends of its 95% confidence interval."""

    won: float
    low: float
    high: float


# The first rate is from 2,000 games to 100 points, and the second from 4,000 one-hand games.
WINS = {
    "gentle": (WinRate(37.1, 35.2, 39.0), WinRate(40.1, 38.7, 41.5)),
    "steady": (WinRate(61.1, 59.3, 62.8), WinRate(53.8, 52.7, 54.8)),
    "sharp": (WinRate(78.8, 77.1, 80.5), WinRate(58.9, 57.5, 60.2)),
    "expert": (WinRate(86.4, 84.8, 87.7), WinRate(64.5, 63.2, 65.8)),
}
# The widest margin of error among the rates, in percentage points.
MARGIN = math.ceil(
    max(round(max(won - low, high - won), 1) for pair in WINS.values() for won, low, high in pair)
)

"""A match's figures, laid out for the terminal."""

from math import sqrt
from statistics import fmean, variance

import numpy as np

from game.engine.moves import Seat
from game.engine.scoring import Outcome
from game.lab.arena.match import Pair

_Z = 1.96
_WINS = {"knocks": Outcome.KNOCK, "gins": Outcome.GIN, "undercuts": Outcome.UNDERCUT}


def share_won(pairs: list[Pair]) -> tuple[float, float, float]:
    return with_interval([pair.records[0].games_won / 2 for pair in pairs])


def with_interval(shares: list[float]) -> tuple[float, float, float]:
    """From the share won of each pair of games: that of all, and the ends of its 95% interval.

    The two games of a pair share their cards, so the spread is taken over pairs. Wilson's
    interval is used because it stays accurate in a short or one-sided match.
    """
    share = fmean(shares)
    spread = variance(shares) if len(shares) > 1 else 0
    trials = len(shares) * (share * (1 - share) / spread if spread else 1)
    correction = _Z**2 / trials
    centre = (share + correction / 2) / (1 + correction)
    margin = _Z * sqrt(share * (1 - share) / trials + correction / 4 / trials) / (1 + correction)
    return share, max(0, centre - margin), min(1, centre + margin)


def report(pairs: list[Pair], target: int) -> str:
    hands = sum(pair.hands for pair in pairs)
    dead = hands - sum(each.hands_won.total() for pair in pairs for each in pair.records)
    first, second = (record.name for record in pairs[0].records)
    share, low, high = share_won(pairs)
    games = f"{2 * len(pairs):,} " + (f"games to {target}" if target else "one-hand games")
    columns = [_figures(pairs, seat, hands) for seat in Seat]
    return "\n".join(
        [
            f"A: {first}",
            f"B: {second}",
            f"A won {share:.1%} of {games} (95% interval {low:.1%} to {high:.1%})",
            f"{hands:,} hands, {dead / hands:.1%} dead",
            "",
            f"{'':28}{'A':>8}{'B':>8}",
            *(f"{row:28}{columns[0][row]:>8}{columns[1][row]:>8}" for row in columns[0]),
        ]
    )


def _figures(pairs: list[Pair], seat: Seat, hands: int) -> dict[str, str]:
    records = [pair.records[seat] for pair in pairs]
    milliseconds = 1000 * np.concatenate([record.turn_seconds for record in records])
    figures = {"points a hand": f"{sum(record.points for record in records) / hands:.2f}"}
    for name, outcome in _WINS.items():
        won = sum(record.hands_won[outcome] for record in records)
        figures[f"hands won by {name}"] = f"{won / hands:.1%}"
    figures["ms a turn, mean"] = f"{milliseconds.mean():.2f}"
    figures["ms a turn, 99th percentile"] = f"{np.percentile(milliseconds, 99):.2f}"
    return figures

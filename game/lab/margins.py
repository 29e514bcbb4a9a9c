"""95% confidence intervals."""

from collections.abc import Iterable
from math import sqrt
from statistics import fmean, stdev, variance

_Z = 1.96


def mean_with_margin(samples: Iterable[float]) -> tuple[float, float]:
    """Return the mean and its 95% margin of error, which is too small with under 30 samples."""
    values = list(map(float, samples))
    return fmean(values), _Z * stdev(values) / sqrt(len(values))


def win_rate_with_interval(pair_win_rates: list[float]) -> tuple[float, float, float]:
    """Return the win rate over some pairs of games, and the two ends of its 95% interval.

    The two games of a pair share their cards, so the variance is taken over pairs. Wilson's
    interval is used because it stays accurate in a short or one-sided match.
    """
    rate = fmean(pair_win_rates)
    spread = variance(pair_win_rates) if len(pair_win_rates) > 1 else 0
    trials = len(pair_win_rates) * (rate * (1 - rate) / spread if spread else 1)
    correction = _Z**2 / trials
    centre = (rate + correction / 2) / (1 + correction)
    margin = _Z * sqrt(rate * (1 - rate) / trials + correction / 4 / trials) / (1 + correction)
    return rate, max(0, centre - margin), min(1, centre + margin)

"""Figures with their margins of error."""

from collections.abc import Iterable
from math import sqrt
from statistics import fmean, stdev


def mean_with_margin(samples: Iterable[float]) -> tuple[float, float]:
    """The mean and the half-width of its 95% interval, for 30 or more samples."""
    values = list(map(float, samples))
    return fmean(values), 1.96 * stdev(values) / sqrt(len(values))

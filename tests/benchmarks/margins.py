"""Figures with their margins of error."""

from math import sqrt
from statistics import mean, stdev


def mean_with_margin(samples):
    """The mean and the half-width of its 95% interval, for 30 or more samples."""
    return mean(samples), 1.96 * stdev(samples) / sqrt(len(samples))

"""The chart of a player's costs. Places are percentages of the plot, so text keeps its size."""

from collections.abc import Mapping
from math import ceil
from typing import NamedTuple

# A line of text takes this percentage of the plot's height.
_LINE_HEIGHT = 7.5


class Chart(NamedTuple):
    line: list[tuple[float, float]]
    marks: list[tuple[str, float, float]]
    """Each level's name, the height of its line, and that of its name."""
    across: list[tuple[int, float]]
    up: list[tuple[int, float]]
    """These are the numbers along the axes, each with its place."""


def chart(costs: Mapping[int, float], levels: Mapping[str, float]) -> Chart:
    """`costs` are by the number of the hand, for two hands or more."""
    first, last, highest = min(costs), max(costs), max(*costs.values(), *levels.values())
    unit = 10 if highest > 20 else 4
    top = unit * max(1, ceil(highest / unit))

    def x_of(hand: int) -> float:
        return round(100 * (hand - first) / (last - first), 1)

    def y_of(cost: float) -> float:
        return round(100 - 100 * cost / top, 1)

    marks, lowest_free = [], 100.0
    for name in sorted(levels, key=lambda name: levels[name]):
        name_at = min(y_of(levels[name]), lowest_free)  # It moves up if another is in the way.
        marks.append((name, y_of(levels[name]), name_at))
        lowest_free = round(name_at - _LINE_HEIGHT, 1)
    return Chart(
        line=[(x_of(hand), y_of(cost)) for hand, cost in costs.items()],
        marks=marks[::-1],
        across=[(hand, x_of(hand)) for hand in costs if hand % (10 if last < 60 else 20) == 0],
        up=[(cost, y_of(cost)) for cost in (0, top // 2, top)],
    )

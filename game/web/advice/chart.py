"""Line charts. Places are percentages of the plot, so that text keeps its size on any screen."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count
from math import ceil
from typing import NamedTuple

_MOST_TICKS = 6
# A line of text takes this percentage of the height of a plot that has marks.
_LINE_HEIGHT = 7.5

Point = tuple[float, float]


class Series(NamedTuple):
    name: str
    style: str
    """A class in coach.css."""
    points: Sequence[Point]


class Mark(NamedTuple):
    """A named line across the whole plot, at one value."""

    name: str
    at: float


class PlacedMark(NamedTuple):
    """Where a mark is drawn. Its name moves up if another is in the way."""

    name: str
    at: float
    name_at: float


class Tick(NamedTuple):
    label: int
    at: float


@dataclass(frozen=True)
class Chart:
    description: str
    series: list[Series]
    marks: list[PlacedMark]
    across: list[Tick]
    up: list[Tick]


def chart(description: str, series: Sequence[Series], marks: Sequence[Mark] = ()) -> Chart:
    xs, ys = zip(*(point for each in series for point in each.points), strict=True)
    highest = max([*ys, *(mark.at for mark in marks)])
    first, last, unit = int(min(xs)), int(max(xs)), 10 if highest > 20 else 4
    top = unit * max(1, ceil(highest / unit))

    def x_of(value: float) -> float:
        return round(100 * (value - first) / max(1, last - first), 1)

    def y_of(value: float) -> float:
        return round(100 - 100 * value / top, 1)

    round_steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    step = next(each for each in round_steps if last - first < each * _MOST_TICKS)
    return Chart(
        description,
        [each._replace(points=[(x_of(x), y_of(y)) for x, y in each.points]) for each in series],
        _placed([mark._replace(at=y_of(mark.at)) for mark in marks]),
        across=[Tick(value, x_of(value)) for value in range(first, last + 1) if value % step == 0],
        up=[Tick(value, y_of(value)) for value in (0, top // 2, top)],
    )


def _placed(marks: Sequence[Mark]) -> list[PlacedMark]:
    placed, lowest_free = [], 100.0
    for name, at in sorted(marks, key=lambda mark: -mark.at):
        placed.append(PlacedMark(name, at, min(at, lowest_free)))
        lowest_free = round(placed[-1].name_at - _LINE_HEIGHT, 1)
    return placed[::-1]

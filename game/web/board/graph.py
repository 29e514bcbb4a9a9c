"""The chance of winning, move by move. Places are percentages of the plot."""

from typing import NamedTuple

from game.coach.course import Course, Swing


class Graph(NamedTuple):
    chances: list[int]
    line: list[tuple[float, float]]
    marks: list[tuple[float, float, Swing]]
    ticks: list[tuple[int, float]]
    """Each percentage that is named, with its height."""
    now: tuple[float, float]
    """The start and the width of the move that is shown."""


def graph_of(course: Course, number: int) -> Graph:
    """A hand moves a long game only a little, so the plot spans just the chances that occur."""
    chances, moves = course.chances, len(course.chances) - 1
    low = max(0, (min(chances) - 1) // 10 * 10)
    high = min(100, (max(chances) + 10) // 10 * 10)

    def height(chance: float) -> float:
        return round(100 * (high - chance) / (high - low), 1)

    line = [(round(100 * at / moves, 1), height(chance)) for at, chance in enumerate(chances)]
    start, end = line[max(0, number - 1)][0], line[min(moves, number)][0]
    return Graph(
        chances,
        line,
        marks=[(*line[at], swing) for at, swing in course.swings.items()],
        ticks=[(each, height(each)) for each in (low, (low + high) // 2, high)],
        now=(start, round(end - start, 1)),
    )

"""The counts as text for a person, or as CSV or JSON for a program."""

import csv
import io
import json
import math
from collections import Counter
from collections.abc import Sequence

from gin_site.ops.stats.counting import LEVEL_COLUMNS, RULES_COLUMNS, Stats

_HEADINGS = {
    "players": "players",
    "new_players": "new",
    "games": "games",
    "hands": "hands",
    "unread_feedback": "unread",
}
_COLUMNS = (*_HEADINGS, *LEVEL_COLUMNS, *RULES_COLUMNS)
_ALL_TIME = "all time"
_LONGEST_BAR = 24


def as_text(stats: Stats) -> str:
    players = [counts["players"] for counts in stats.periods.values()]
    bars = ["#" * math.ceil(_LONGEST_BAR * each / max(*players, 1)) for each in players]
    charted = zip(_table(stats, list(_HEADINGS)), ["players", *bars, ""], strict=True)
    lines = [f"{row}  {bar}".rstrip() for row, bar in charted]
    if played := [each for each in (*LEVEL_COLUMNS, *RULES_COLUMNS) if stats.all_time[each]]:
        lines += ["", "Games by level and by rules", *_table(stats, played)]
    lines += ["", f"Lessons finished, in all time: {stats.all_time['lessons']}"]
    return "\n".join(lines) + "\n"


def as_csv(stats: Stats) -> str:
    output = io.StringIO()
    writer = csv.writer(output)
    writer.writerow([stats.unit, *_COLUMNS, "lessons"])
    for name, counts in _rows(stats):
        writer.writerow([name, *(counts[each] for each in _COLUMNS), counts.get("lessons")])
    return output.getvalue()


def as_json(stats: Stats) -> str:
    periods = [{stats.unit: str(day)} | _filled(each) for day, each in stats.periods.items()]
    all_time = _filled(stats.all_time) | {"lessons": stats.all_time["lessons"]}
    return json.dumps({"periods": periods, "all_time": all_time}, indent=1) + "\n"


EXPORTS = {"csv": as_csv, "json": as_json}


def _rows(stats: Stats) -> list[tuple[str, Counter[str]]]:
    return [*((str(day), each) for day, each in stats.periods.items()), (_ALL_TIME, stats.all_time)]


def _filled(counts: Counter[str]) -> dict[str, object]:
    return {column: counts[column] for column in _COLUMNS}


def _table(stats: Stats, columns: Sequence[str]) -> list[str]:
    cells = [[stats.unit, *(_HEADINGS.get(each, each) for each in columns)]]
    cells += [[name, *(str(counts[each]) for each in columns)] for name, counts in _rows(stats)]
    first, *widths = (max(map(len, column)) for column in zip(*cells, strict=True))
    return ["  ".join([name.ljust(first), *map(str.rjust, rest, widths)]) for name, *rest in cells]

"""Counts how much the site is played, from what it stores anyway, for each day or week."""

import csv
import io
import json
import math
from argparse import ArgumentParser
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from datetime import date, timedelta
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db.models import Count, Exists, Min, OuterRef, QuerySet
from django.utils import timezone

from game.engine.rules import read_rules
from game.models import Game, Hand, Player
from game.opponent.levels import LEVELS
from game.web.rules import variants
from gin_site.feedback.models import Message
from gin_site.ops import daily_status, safeguards

# A report maps each period's first day, and lastly "all time", to its counts by column name.
Report = dict[str, Counter[str]]

_ALL_TIME = "all time"
_DAYS_PER_PERIOD = {"day": 1, "week": 7}
_MAX_PERIODS = 5000
_MAX_BAR_WIDTH = 24
_MAIN_COLUMNS = ["players", "new_players", "games", "hands", "unread_feedback"]
_LEVEL_AND_RULES_COLUMNS = [*LEVELS, *variants.NAMES]
_COLUMNS = _MAIN_COLUMNS + _LEVEL_AND_RULES_COLUMNS
_SHORT_HEADINGS = {"new_players": "new", "unread_feedback": "unread"}


class Command(BaseCommand):
    help = "Count the players, games, hands, lessons and unread feedback that are stored."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("--by", choices=_DAYS_PER_PERIOD, default="day", help="what one line covers")
        add("--last", metavar="N", type=int, default=14, help="how many lines; 14 unless given")
        add("--export", choices=["csv", "json"], help="write this format instead of text")

    def handle(self, *args: Any, by: str, last: int, export: str | None, **options: Any) -> None:
        if not 1 <= last <= _MAX_PERIODS:
            raise CommandError(f"--last must be from 1 to {_MAX_PERIODS}.")
        for warning in daily_status.warnings():
            self.stderr.write(warning)
        safeguards.require_migrated_site()
        render = {None: _as_text, "csv": _as_csv, "json": _as_json}[export]
        self.stdout.write(render(_build_report(by, last), by))


def _build_report(unit: str, period_count: int) -> Report:
    def start_of(day: date) -> date:
        return day - timedelta(days=day.weekday()) if unit == "week" else day

    # A game is dated in its player's time zone, where it may already be tomorrow.
    today = timezone.localdate()
    tomorrow = today + timedelta(days=1)
    latest = start_of(tomorrow if _played_games().filter(day=tomorrow).exists() else today)
    length = timedelta(days=_DAYS_PER_PERIOD[unit])
    periods = {latest - back * length: Counter[str]() for back in reversed(range(period_count))}
    total = Counter[str]()
    for day, column, number in _counts_by_day():
        total[column] += number
        if day and start_of(day) in periods:
            periods[start_of(day)][column] += number
    # A player counts once in each period, so players cannot be added up from counts by day.
    active = _played_games().filter(day__gte=min(periods)).values_list("day", "player").distinct()
    for start, _player in {(start_of(day), player) for day, player in active if day}:
        if start in periods:
            periods[start]["players"] += 1
    total["players"] = total["new_players"]
    # Finished lessons are stored without a day, so they have only a total.
    finished = Player.objects.filter(joined=None).exclude(lessons="").values_list("lessons")
    total["lessons"] = sum(len(keys.split()) for (keys,) in finished.iterator())
    return {str(start): counts for start, counts in periods.items()} | {_ALL_TIME: total}


def _played_games() -> QuerySet[Game]:
    """Return the games in which the visitor has moved or a hand has ended."""
    return Game.objects.filter(Exists(Hand.objects.filter(game=OuterRef("pk"), is_begun=True)))


def _counts_by_day() -> Iterator[tuple[date | None, str, int]]:
    """Yield a day, a column's name and a number to add to it. A damaged row may have no day."""
    groups = _played_games().values_list("day", "level", "rules").annotate(Count("pk"))
    for day, level, rules, games in groups.iterator():
        yield day, "games", games
        if level in LEVELS:
            yield day, level, games
        with suppress(ValueError, TypeError):  # The stored rules may be damaged.
            yield day, variants.key_of(read_rules(rules)), games
    finished_hands = Hand.objects.exclude(outcome="")
    for day, hands in finished_hands.values_list("game__day").annotate(Count("pk")):
        yield day, "hands", hands
    for _player, first_day in _played_games().values_list("player").annotate(Min("day")).iterator():
        yield first_day, "new_players", 1
    unread = Message.objects.filter(is_read=False)
    for day, messages in unread.values_list("day").annotate(Count("pk")):
        yield day, "unread_feedback", messages


def _as_text(report: Report, unit: str) -> str:
    total = report[_ALL_TIME]
    players = [counts["players"] for name, counts in report.items() if name != _ALL_TIME]
    bars = ["#" * math.ceil(_MAX_BAR_WIDTH * number / max(*players, 1)) for number in players]
    rows = zip(_aligned_table(report, unit, _MAIN_COLUMNS), ["players", *bars, ""], strict=True)
    lines = [f"{row}  {bar}".rstrip() for row, bar in rows]
    if played := [column for column in _LEVEL_AND_RULES_COLUMNS if total[column]]:
        lines += ["", "Games by level and by rules", *_aligned_table(report, unit, played)]
    return "\n".join([*lines, "", f"Lessons finished, in all time: {total['lessons']}"])


def _aligned_table(report: Report, unit: str, columns: list[str]) -> list[str]:
    rows = [[unit, *(_SHORT_HEADINGS.get(column, column) for column in columns)]]
    for name, counts in report.items():
        rows.append([name, *(str(counts[column]) for column in columns)])
    first, *widths = (max(map(len, cells)) for cells in zip(*rows, strict=True))
    return ["  ".join([name.ljust(first), *map(str.rjust, rest, widths)]) for name, *rest in rows]


def _as_csv(report: Report, unit: str) -> str:
    output = io.StringIO()
    writer = csv.writer(output)
    writer.writerow([unit, *_COLUMNS, "lessons"])
    for name, counts in report.items():
        writer.writerow([name, *(counts[column] for column in _COLUMNS), counts.get("lessons")])
    return output.getvalue()


def _as_json(report: Report, unit: str) -> str:
    rows = {name: {column: report[name][column] for column in _COLUMNS} for name in report}
    total = rows.pop(_ALL_TIME) | {"lessons": report[_ALL_TIME]["lessons"]}
    periods = [{unit: start, **counts} for start, counts in rows.items()]
    return json.dumps({"periods": periods, "all_time": total}, indent=1)

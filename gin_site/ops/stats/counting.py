"""The counts for each day or week. A hand counts on the day when its game began."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import date, timedelta
from typing import Any

from django.db.models import Count, Exists, Min, OuterRef, QuerySet
from django.utils import timezone

from game.engine.rules import read_rules
from game.models import Game, Hand, Player
from game.opponent.levels import LEVELS
from game.web.rules import variants
from gin_site.feedback.models import Message

DAYS_IN = {"day": 1, "week": 7}
LEVEL_COLUMNS, RULES_COLUMNS = tuple(LEVELS), tuple(variants.NAMES)


@dataclass
class Stats:
    unit: str
    periods: dict[date, Counter[str]]
    """Each period is named by its first day, and a week starts on Monday."""
    all_time: Counter[str] = field(default_factory=Counter)


def count(unit: str, last: int) -> Stats:
    stats = Stats(unit, {start: Counter() for start in _starts(unit, last)})
    for day, column, number in _dated_counts():
        stats.all_time[column] += number
        if day and (start := _start_of(day, unit)) in stats.periods:
            stats.periods[start][column] += number
    for start, players in _players_since(min(stats.periods), unit).items():
        if start in stats.periods:
            stats.periods[start]["players"] = len(players)
    stats.all_time["players"] = stats.all_time["new_players"]
    # A finished lesson is stored without a day.
    finished = Player.objects.filter(joined=None).exclude(lessons="").values_list("lessons")
    stats.all_time["lessons"] = sum(len(keys.split()) for (keys,) in finished.iterator())
    return stats


def _starts(unit: str, last: int) -> list[date]:
    # A game has its player's own day, which in the east is already tomorrow.
    today = timezone.localdate()
    tomorrow = today + timedelta(days=1)
    latest = _start_of(tomorrow if _games().filter(day=tomorrow).exists() else today, unit)
    return [latest - timedelta(days=DAYS_IN[unit] * back) for back in reversed(range(last))]


def _start_of(day: date, unit: str) -> date:
    return day - timedelta(days=day.weekday()) if unit == "week" else day


def _games() -> QuerySet[Game]:
    """As in a player's record, a deal that was left before their first move is not a game."""
    return Game.objects.filter(Exists(Hand.objects.filter(game=OuterRef("pk"), is_begun=True)))


def _dated_counts() -> Iterator[tuple[date | None, str, int]]:
    """A damaged row may have no day."""
    kinds = _games().values_list("day", "level", "rules").annotate(Count("pk"))
    for day, level, rules, games in kinds.iterator():
        yield day, "games", games
        if level in LEVELS:
            yield day, level, games
        if key := _key_of(rules):
            yield day, key, games
    for day, hands in (
        Hand.objects.exclude(outcome="").values_list("game__day").annotate(Count("pk"))
    ):
        yield day, "hands", hands
    for _player, first_day in _games().values_list("player").annotate(Min("day")).iterator():
        yield first_day, "new_players", 1
    for day, unread in (
        Message.objects.filter(is_read=False).values_list("day").annotate(Count("pk"))
    ):
        yield day, "unread_feedback", unread


def _players_since(first: date, unit: str) -> dict[date, set[int]]:
    players = defaultdict(set)
    for day, player in _games().filter(day__gte=first).values_list("day", "player").distinct():
        if day:
            players[_start_of(day, unit)].add(player)
    return players


def _key_of(stored_rules: Any) -> str | None:
    try:
        return variants.key_of(read_rules(stored_rules))
    except (ValueError, TypeError):
        return None

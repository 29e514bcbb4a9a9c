import csv
import json
from dataclasses import replace
from datetime import date, timedelta
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from django.utils import timezone

from game.engine.rules import PRESETS, Rules
from game.models import Game, Player
from gin_site.feedback.models import Message
from tests import positions
from tests.web.stored import everything_stored

pytestmark = pytest.mark.django_db

SUNDAY, MONDAY, TUESDAY = (date(2026, 3, day) for day in (1, 2, 3))


def printed(*arguments):
    output = StringIO()
    call_command("stats", *arguments, stdout=output)
    return output.getvalue()


def exported(*arguments):
    """Return the exported row of each period and then the all-time row, without zero counts."""
    found = json.loads(printed("--export", "json", *arguments))
    rows = [*found["periods"], found["all_time"]]
    return [{name: value for name, value in row.items() if value} for row in rows]


def played(setup, day, player=None, level="steady"):
    setup.save(player)
    game = Game.objects.latest("pk")
    Game.objects.filter(pk=game.pk).update(day=day, level=level)
    return game.player


@pytest.fixture(autouse=True)
def _three_days(monkeypatch):
    monkeypatch.setattr(timezone, "localdate", lambda: TUESDAY)
    regular = played(positions.GIN, SUNDAY)
    regular = played(replace(positions.DRAW, rules=PRESETS["straight"]), MONDAY, regular, "expert")
    regular = played(replace(positions.KNOCKED, rules=Rules(hollywood=True)), TUESDAY, regular)
    played(replace(positions.GIN, rules=Rules(gin_bonus=3)), TUESDAY, regular)
    played(positions.GIN, TUESDAY)
    played(positions.OFFER, TUESDAY)  # This visitor left before their first move.
    Player.objects.filter(pk=regular.pk).update(lessons="first-hand melds")
    # A player who was merged into another still has a copy of their finished lessons.
    Player.objects.create(turn=1, joined=regular, lessons="melds")
    Message.objects.bulk_create(Message(day=MONDAY, is_read=each) for each in (True, False))


def test_the_text_has_a_line_and_a_bar_for_each_day_and_changes_nothing():
    before = everything_stored()
    assert printed("--last", 4).splitlines() == [
        "day         players  new  games  hands  unread  players",
        "2026-02-28        0    0      0      0       0",
        "2026-03-01        1    1      1      1       0  ############",
        "2026-03-02        1    0      1      0       1  ############",
        "2026-03-03        2    1      3      3       0  ########################",
        "all time          2    2      5      4       1",
        "",
        "Games by level and by rules",
        "day         steady  expert  standard  straight  hollywood  house",
        "2026-02-28       0       0         0         0          0      0",
        "2026-03-01       1       0         1         0          0      0",
        "2026-03-02       0       1         0         1          0      0",
        "2026-03-03       3       0         1         0          1      1",
        "all time         4       1         2         1          1      1",
        "",
        "Lessons finished, in all time: 2",
    ]
    assert (everything_stored(), Message.objects.filter(is_read=False).count()) == (before, 1)


def test_a_week_starts_on_monday_and_counts_each_player_once():
    earlier, week, all_time = exported("--by", "week", "--last", 2)
    assert (earlier["week"], earlier["games"]) == ("2026-02-23", 1)
    assert week["week"] == "2026-03-02"
    assert (week["players"], week["new_players"], week["games"]) == (2, 1, 4)
    assert (all_time["players"], all_time["lessons"]) == (2, 2)


def test_the_csv_has_the_same_counts_and_lessons_only_for_all_time():
    day, all_time = csv.DictReader(StringIO(printed("--export", "csv", "--last", 1)))
    assert {name: cell for name, cell in day.items() if cell not in ("0", "")} == {
        name: str(value) for name, value in exported("--last", 1)[0].items()
    }
    assert (day["lessons"], all_time["day"], all_time["lessons"]) == ("", "all time", "2")


def test_a_game_from_where_it_is_already_tomorrow_is_shown():
    played(positions.GIN, TUESDAY + timedelta(days=1))
    assert exported("--last", 1)[0]["day"] == "2026-03-04"


def test_a_damaged_game_is_counted_only_as_a_game():
    Game.objects.filter(day=SUNDAY).update(rules=[1], level="games")
    if connection.vendor == "sqlite":  # PostgreSQL would refuse this.
        connection.cursor().execute("UPDATE game_game SET day = 'x' WHERE level = 'games'")
    all_time = exported()[-1]
    assert (all_time["games"], all_time["steady"], all_time["standard"]) == (5, 3, 1)


def test_a_site_where_nobody_has_played_has_no_bars():
    Player.objects.all().delete()
    assert "#" not in printed()


@pytest.mark.parametrize("number", [0, -1, 10**9])
def test_a_wrong_number_of_lines_is_named(number):
    with pytest.raises(CommandError, match="--last must be from 1 to"):
        printed("--last", number)

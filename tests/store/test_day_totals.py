"""A player's totals for one day's games of a single hand."""

from dataclasses import replace

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from game.store import history, totals
from tests import positions
from tests.store.records import add, march, new_player

WON, LOST = positions.GIN, positions.UNDERCUT


def play(player, day, *setups, **fields):
    for setup in setups:
        add(player, setup, day=march(day), **fields)


def test_a_days_totals_count_the_players_own_single_hands_of_that_day_without_practice():
    player = new_player(WON, day=march(1))
    play(player, 2, WON, is_practice=True)
    play(player, 2, replace(WON, target=50), replace(WON, rules=replace(WON.rules, gin_bonus=20)))
    play(player, 2, WON, WON, LOST, positions.DEAD, positions.DRAW)
    new_player(WON, day=march(2))
    play(player, 3, LOST)
    assert totals.one_hand_games_on(player, march(2)) == (march(2), 3, 1, 84 + 89 + 89, 26)
    listed = history.one_hand_results_on(player, march(2))
    assert [each.result.points for each in listed] == [84, 89, 89, 26, 0]


def test_the_earlier_totals_are_of_the_latest_earlier_day_with_a_single_hand_won():
    player = new_player(WON, day=march(1))
    assert totals.one_hand_games_before(player, march(1)) is None
    play(player, 2, LOST, LOST, WON)
    play(player, 3, positions.DEAD, replace(WON, target=50))
    play(player, 4, WON, is_practice=True)
    play(player, 5, WON, positions.DRAW)
    assert totals.one_hand_games_before(player, march(5)) == (march(2), 1, 2, 89, 52)


@pytest.mark.skipif(connection.vendor != "sqlite", reason="PostgreSQL scans a table this small.")
def test_a_days_totals_are_found_by_an_index_however_long_the_record():
    player = new_player(WON, day=march(1))
    with CaptureQueriesContext(connection) as queries:
        assert totals.one_hand_games_before(player, march(2)) == (march(1), 1, 0, 89, 0)
    with connection.cursor() as cursor:
        for query in list(queries):
            first_step = cursor.execute(f"EXPLAIN QUERY PLAN {query['sql']}").fetchone()[-1]
            assert "hands_of_a_day (player_id=? AND ended_on" in first_step

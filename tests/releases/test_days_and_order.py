"""Migrating to storage formats 4 and 5 keeps the order of finished hands, and dates each one."""

from datetime import date
from itertools import count

import dj_database_url
import pytest
from django.db import connections
from django.db.migrations.loader import MigrationLoader
from django.db.utils import load_backend

from game.models import Game, Hand
from gin_site.ops import schema
from tests import postgres

FORMAT_3, FORMAT_4 = "0005_order_and_revocations", "0007_mistakes_that_come_back"
A_PUZZLE = [{"number": 4, "is_general": True}]


def march(day):
    return day and date(2026, 3, day)


class OldSite:
    """An empty database at an earlier migration, to which finished hands are added in order."""

    def __init__(self, database, migration):
        schema.migrate(database, [("game", migration)])
        apps = MigrationLoader(None).project_state(("game", migration)).apps
        self.database, self.turns = database, count(1)
        self.players, self.games, self.hands = (
            apps.get_model("game", name).objects.using(database.alias)
            for name in ("Player", "Game", "Hand")
        )

    def game(self, player, day, *hands, **fields):
        game = self.games.create(player=player, number=1, rules={}, day=march(day), **fields)
        same = {"dealer": 0, "visitor_score": 0, "computer_score": 0, "outcome": "gin"}
        for number, hand in enumerate(hands, start=1):
            turn = {"ended_at_turn": next(self.turns)}
            self.hands.create(game=game, number=number, **(same | turn | hand))
        return game

    def player(self):
        return self.players.create(turn=1000)

    def upgrade(self):
        schema.migrate(self.database)

    def days(self, player):
        hands = Hand.objects.using(self.database.alias).filter(player=player.pk)
        found = hands.order_by("ended_at_turn").values_list("ended_on", flat=True)
        return [day and day.day for day in found]


@pytest.fixture(params=["sqlite", "postgresql"])
def database(request, tmp_path, django_db_blocker):
    is_sqlite = request.param == "sqlite"
    address = f"sqlite:///{tmp_path}/old.sqlite3" if is_sqlite else postgres.new_database()
    options = connections.configure_settings({"default": dj_database_url.parse(address)})["default"]
    connections["old"] = load_backend(options["ENGINE"]).DatabaseWrapper(options, "old")
    with django_db_blocker.unblock():
        yield connections["old"]
        connections["old"].close()
    del connections["old"]


def seen(day, **more):
    """Return the fields of a format 4 hand whose `last_seen` is this day of March, in UTC."""
    return {"last_seen": march(day), **more}


# Each case is a list of games, and then the days of March on which their hands should be dated. A
# game is the day on which it began, followed by the fields of each of its hands.
STORIES = {
    "no day but the game's": ([(1, {}, {})], [1, 1]),
    "a game over three days": ([(1, seen(1), seen(3), seen(4))], [1, 3, 4]),
    "a hand that ended days after its deal": ([(1, seen(5)), (5, seen(5))], [5, 5]),
    "a game that was played wholly on a later day": ([(1, seen(3), seen(3))], [3, 3]),
    "an American evening": ([(1, seen(2), seen(2)), (1, seen(2))], [1, 1, 1]),
    "two American evenings": ([(1, seen(2), seen(5)), (4, seen(5))], [1, 4, 4]),
    "an Australian morning": ([(2, seen(1), seen(1))], [2, 2]),
    "UTC's midnight, and then another game": ([(1, seen(1), seen(2)), (1, seen(2))], [1, 1, 1]),
    "a mistake that was solved later": ([(1, seen(9, solved="4"))], [1]),
    "or only tried": ([(1, seen(1), seen(3), seen(9, mistakes=A_PUZZLE))], [1, 3, 3]),
    "a game that was carried on": ([(3, {}), (1, {"filed_under": march(3)})], [3, 3]),
    "a join, which left its turns out of order": ([(5, seen(5)), (2, seen(2))], [2, 5]),
}


def test_each_hand_gets_the_day_that_the_old_rows_show(database):
    site = OldSite(database, FORMAT_4)
    players = {name: site.player() for name in STORIES}
    for name, (games, _) in STORIES.items():
        for game in games:
            site.game(players[name], *game)
    site.upgrade()
    assert {name: site.days(player) for name, player in players.items()} == {
        name: days for name, (_, days) in STORIES.items()
    }


def test_a_game_that_was_carried_on_stays_last_and_a_joined_one_goes_to_its_day(database):
    # Each game's day and `ended_at_turn`, in the order in which they ended. Merging two players'
    # records made some turns negative.
    ended = [(1, 10), (2, -5), (3, 20), (1, 30), (4, -3)]
    site = OldSite(database, FORMAT_3)
    site.game(site.player(), 9, {})
    player = site.player()
    games = [site.game(player, day, {"ended_at_turn": turn}).pk for day, turn in ended[::-1]]
    site.upgrade()
    hands = Hand.objects.using(database.alias).filter(player=player.pk)
    assert [hand.game_id for hand in hands.order_by("-ended_at_turn")] == games
    assert site.days(player) == [1, 2, 3, 3, 4]
    assert not hands.filter(ended_at_turn__gte=0)


def test_a_replay_learns_whether_a_game_waits_for_it(database):
    site = OldSite(database, FORMAT_4)
    player = site.player()
    won, left = site.game(player, 1, {"game_winner": 0}), site.game(player, 1, {"outcome": ""})
    site.game(player, 1, interrupted=won)
    first = site.game(player, 1, interrupted=left)
    second = site.game(player, 1, interrupted=won, interrupted_replay=left)
    site.upgrade()
    waiting = Game.objects.using(database.alias).filter(keeps_a_game_waiting=True)
    assert {game.pk for game in waiting} == {first.pk, second.pk}
    assert Hand.objects.using(database.alias).get(game=left.pk).ended_on is None


def test_the_columns_that_count_a_long_record_are_filled(database):
    site = OldSite(database, FORMAT_4)
    player = site.player()
    hands = seen(1), seen(4), seen(4)
    site.game(player, 1, *hands, {"outcome": ""}, level="sharp")
    site.game(player, 5, {}, level="gentle", is_practice=True)
    site.game(player, 6, {"outcome": ""}, level="gentle")
    site.upgrade()
    games, hands = (model.objects.using(database.alias).order_by("pk") for model in (Game, Hand))
    assert [game.listed_on.day for game in games] == [4, 5, 6]
    assert [hand.counts_against for hand in hands] == ["sharp"] * 3 + [None] * 3


@pytest.mark.parametrize("database", ["sqlite"], indirect=True)
def test_values_of_the_wrong_kind_do_not_stop_it(database):
    site = OldSite(database, FORMAT_4)
    damaged, whole = site.player(), site.player()
    for day in (1, 2):
        site.game(damaged, day, {}, {})
    site.game(whole, 3, seen(3))
    with database.cursor() as cursor:
        cursor.execute("UPDATE game_game SET day = '2026-13-45' WHERE id = 1")
        cursor.execute("UPDATE game_hand SET last_seen = 'soon', number = 'x' WHERE id = 2")
        cursor.execute("UPDATE game_hand SET last_seen = '0001-01-01' WHERE id = 4")
        cursor.execute("UPDATE game_hand SET solved = x'ff', ended_at_turn = 'x' WHERE id = 3")
    site.upgrade()
    assert (site.days(damaged), site.days(whole)) == ([2, 2, None, None], [3])

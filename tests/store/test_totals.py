"""A player's totals come from denormalised columns, and must match a count of the original data."""

from collections import Counter
from contextlib import suppress
from random import Random

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from game import services
from game.engine import Rules
from game.guards.idempotency import NO_FORM
from game.models import Game, Hand, Player
from game.opponent.levels import LEVELS
from game.store import current_game, history, players, totals
from game.store.snapshot import COMPUTER, VISITOR
from tests import positions
from tests.store.records import changed, march, new_player, table_of
from tests.web.record.test_record import with_games


def day_of(game):
    finished = game.hands.exclude(outcome="").order_by("number").last()
    return finished.ended_on if finished else game.day


def assert_counted_plainly(player):
    hands = Hand.objects.filter(game__player=player, game__is_practice=False).exclude(outcome="")
    hands = list(hands.select_related("game").order_by("pk"))
    endings = Counter((h.game.level, h.outcome, h.winner, h.game_winner) for h in hands)
    assert {each[:-1]: each.hands for each in totals.ending_counts(player)} == endings
    assert list(history.counted_hands(player)) == sorted(hands, key=lambda h: -h.ended_at_turn)

    def points(seat, day):
        return [hand.points for hand in hands if (hand.winner, hand.ended_on) == (seat, day)]

    days = sorted({hand.ended_on for hand in hands if hand.winner is not None}, reverse=True)
    both = [(day, points(VISITOR, day), points(COMPUTER, day)) for day in days]
    plain = [(day, len(won), len(lost), sum(won), sum(lost)) for day, won, lost in both]
    assert totals.latest_days(player, 3) == plain[:3]

    bests, won = totals.personal_bests(player), [hand for hand in hands if hand.winner == VISITOR]
    assert bool(bests) == bool(won)
    if bests:
        assert bests.most_points.hand_id == max(won, key=lambda hand: hand.points).pk
        assert bests.most_wins_in_a_day == max(each[1] for each in plain)

    listed = history.past_games(history.listed_games(player))
    in_order = [(day_of(Game.objects.get(pk=game.id)), game.id) for game in listed]
    assert [(game.day, game.id) for game in listed] == sorted(in_order, reverse=True)


def finish_a_hand(player, rng, day):
    saved = table_of(player)
    if saved.snapshot.is_game_over:
        return
    if saved.snapshot.result:
        saved = services.deal_next_hand(NO_FORM, saved, day)
    while not saved.snapshot.result:
        saved = services.make_move(NO_FORM, saved, LEVELS["steady"](saved.snapshot.position), day)


def start_a_game(player, rng, day):
    rules, level = Rules(target=rng.choice([0, 500])), rng.choice(["gentle", "steady"])
    services.start_game(NO_FORM, current_game.load_player(player.pk), None, rules, level, day)
    if rng.random() < 0.8:
        finish_a_hand(player, rng, march(rng.randint(1, 6)))


def undo(player, rng, day):
    with suppress(services.OutOfSequenceError):
        services.undo(NO_FORM, table_of(player), day)


def carry_on(player, rng, day):
    current_game.resume(NO_FORM, changed(player), rng.choice(list(player.games.order_by("pk"))))


def replay(player, rng, day):
    if hand := history.finished_hands(player).first():
        services.deal_again(NO_FORM, changed(player), hand, False, day)


@pytest.mark.parametrize("seed", range(3))
def test_the_record_equals_a_plain_count_through_play_undos_a_join_and_a_deletion(seed):
    rng = Random(seed)
    owner, newcomer, leaver = (new_player(positions.GIN, day=march(3)) for _ in range(3))
    for step in range(45):
        if step == 25:
            players.join(NO_FORM, owner, newcomer)
            players.delete(NO_FORM, leaver)
        player = rng.choice(list(Player.objects.filter(joined=None).order_by("games__pk")))
        act = rng.choice([finish_a_hand] * 3 + [start_a_game] * 2 + [undo, carry_on, replay])
        act(player, rng, march(rng.randint(1, 6)))
        assert_counted_plainly(changed(player))


def test_an_undo_takes_the_games_earlier_hands_out_and_gives_back_its_day():
    player = new_player(positions.GIN.plus("", target=500), day=march(1))
    finish_a_hand(player, None, march(2))
    finish_a_hand(player, None, march(4))
    assert len(history.counted_hands(player)) == 3
    services.undo(NO_FORM, table_of(player), march(5))
    assert (totals.ending_counts(player), Game.objects.get().listed_on) == ([], march(2))


@pytest.mark.skipif(connection.vendor != "sqlite", reason="PostgreSQL scans any small table.")
@pytest.mark.parametrize("path", ["/record", "/deal", "/record/skill"])
def test_no_page_of_a_record_sorts_or_fetches_all_of_its_rows(path):
    visitor = with_games(positions.GIN, positions.UNDERCUT, positions.DRAW)
    for _ in range(2):  # Warm up, so that the hands' analyses are already cached.
        visitor.get(path)
    with CaptureQueriesContext(connection) as queries:
        visitor.get(path)
    with connection.cursor() as cursor:
        for sql in (query["sql"] for query in queries):
            plan = str(cursor.execute(f"EXPLAIN QUERY PLAN {sql}").fetchall())
            assert "SCAN game_" not in plan
            if '."player_id" = ' in sql and "INDEX counted_" not in plan:
                assert "_as_" in plan, sql
                assert "TEMP B-TREE" not in plan, sql

"""Queries for a player's past games and hands return only that player's rows, in order."""

from dataclasses import replace

from game import services
from game.coach.verdicts import decisions_of
from game.guards.idempotency import NO_FORM
from game.models import Hand
from game.store import caches, current_game, download, history, totals
from game.store.snapshot import COMPUTER, VISITOR
from tests import positions
from tests.store.records import add, changed, march, new_player, table_of

SLOW_GIN = replace(positions.DRAW, then="2S KS 9C TH").plus("draw, knock TD")


def test_nothing_of_another_player_is_read():
    new_player(positions.GIN, day=march(1))
    player = new_player(positions.UNDERCUT, day=march(2))
    new_player(positions.DRAW, day=march(3))
    hand = player.hand
    assert list(history.finished_hands(player)) == [hand]
    assert list(history.listed_games(player)) == [hand.game]
    assert totals.ending_counts(player) == [("steady", "undercut", COMPUTER, COMPUTER, 1)]
    assert not history.has_abandoned_a_hand(player, since=hand)
    assert totals.one_hand_games_before(player, march(2)) is None
    assert [each.hand_id for each in history.one_hand_results_on(player, march(2))] == [hand.pk]
    assert totals.personal_bests(player) is None
    assert totals.latest_days(player, 7) == [(march(2), 0, 1, 0, 26)]
    assert [len(game["hands"]) for game in download.games_of(player)] == [1]


def test_games_go_by_their_days_and_hands_by_their_order_of_ending():
    player = new_player(positions.MAY_GIN, day=march(1))
    left = player.hand
    late, early = (add(player, positions.GIN, day=march(day)) for day in (3, 2))
    assert list(history.listed_games(changed(player))) == [late.game, early.game, left.game]
    saved = current_game.resume(NO_FORM, table_of(player).player, left.game)
    current_game.save_moves(NO_FORM, saved, positions.GIN.state, march(1))
    assert list(history.finished_hands(player)) == [left, early, late]


def test_a_game_is_listed_once_the_visitor_has_moved_or_while_it_is_on_the_table():
    player = new_player(positions.OFFER.plus("pass, pass"))
    begun, _, last = player.hand, *(add(player, positions.OFFER) for _ in range(2))
    assert list(history.listed_games(changed(player))) == [last.game, begun.game]
    assert list(history.listed_games(changed(player, hand=None))) == [begun.game]


def test_only_a_shuffled_hand_that_was_left_since_counts_as_left():
    player = new_player(positions.DRAW)
    since = add(player, positions.GIN)
    add(player, positions.GIN)
    add(player, positions.DRAW, is_replay=True)
    add(player, positions.DRAW)
    assert not history.has_abandoned_a_hand(changed(player), since)
    assert history.has_abandoned_a_hand(changed(player, hand=None), since)


def test_a_games_hands_are_in_order_and_the_last_gives_its_winner():
    player = new_player(replace(positions.KNOCKED, target=60))
    saved = services.deal_next_hand(NO_FORM, table_of(player), march(1))
    game = saved.hand.game
    assert [(len(each.hands), each.winner) for each in history.past_games([game])] == [(1, None)]
    Hand.objects.filter(pk=saved.hand.pk).update(outcome="gin", winner=0, points=30, game_winner=0)
    [found] = history.past_games([game])
    assert ([each.number for each in found.hands], found.winner) == ([1, 2], VISITOR)
    assert history.scored_hands(game) == found.hands
    assert [each.points for each in history.results_before(saved.hand)] == [54]


def test_a_revealed_hand_has_both_seats_and_the_visitors_decisions():
    hand = history.reveal(new_player(SLOW_GIN).hand)
    assert hand.positions[0][COMPUTER] == replace(SLOW_GIN, moves="").state.position(COMPUTER)
    decisions = list(decisions_of(hand.positions, COMPUTER.other).values())
    assert [str(move) for _, move in decisions] == [
        "pass",
        "draw",
        "discard KS",
        "draw",
        "knock TD",
    ]
    assert {position.held for position, _ in decisions[:2]} == {hand.positions[0][0].held}


def test_a_cost_is_cached_for_its_own_hand_unless_a_move_was_taken_back():
    judged, _, undone = (new_player(positions.GIN).hand for _ in range(3))
    for hand in judged, undone:
        hand.analysis = "judged"
    Hand.objects.filter(pk=undone.pk).update(moves=positions.MAY_GIN.moves)
    assert caches.CacheColumn("analysis", version=1).save([judged, undone])
    stored = Hand.objects.order_by("pk").values_list("analysis", flat=True)
    assert list(stored) == ["judged", None, None]


def test_the_bests_and_the_days_leave_out_practice_and_the_first_of_equals_stays():
    player = new_player(positions.KNOCKED, day=march(1))
    assert totals.personal_bests(player) == ((player.hand_id, 54), None, 1)
    slow = add(player, SLOW_GIN, day=march(2))
    assert totals.personal_bests(player).quickest_gin == (slow.pk, 2)
    quick = add(player, positions.GIN, day=march(2))
    add(player, positions.GIN, day=march(3))
    add(player, positions.BIG_GIN, day=march(3), is_practice=True)
    assert totals.personal_bests(player) == ((slow.pk, 89), (quick.pk, 1), 2)
    assert totals.latest_days(player, 2) == [(march(3), 1, 0, 89, 0), (march(2), 2, 0, 178, 0)]
    assert sum(each.hands for each in totals.ending_counts(player)) == 4


def test_the_download_has_every_game_and_hand_in_order_across_its_batches(monkeypatch):
    monkeypatch.setattr(download, "_GAMES_BATCH_SIZE", 2)
    player = new_player(positions.KNOCKED, day=march(3))
    services.deal_next_hand(NO_FORM, table_of(player), march(1))
    for day in (2, 1):
        add(player, positions.OFFER, day=march(day))
    first, _, last = games = list(download.games_of(player))
    assert [game["day"] for game in games] == [march(3), march(2), march(1)]
    assert ["deck" in hand for hand in first["hands"]] == [True, False]
    assert last["hands"][0]["moves"] == []

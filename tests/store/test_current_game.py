"""Saving the current game. Each change must return the state that the next request will load."""

from dataclasses import replace

import pytest

from game import services
from game.engine import Rules, parse_cards
from game.engine.moves import parse_move
from game.guards.idempotency import NO_FORM
from game.models import Game, Hand
from game.store import codec, current_game, history
from game.store.snapshot import COMPUTER, VISITOR
from tests import positions
from tests.store.records import add, changed, march, new_player, table_of


def as_stored(saved):
    loaded = table_of(saved.player)
    assert (loaded.snapshot, loaded.own_order) == (saved.snapshot, saved.own_order)
    return loaded


def move(saved, text):
    return as_stored(services.make_move(NO_FORM, saved, parse_move(text), march(1)))


def test_a_game_is_stored_through_a_knock_an_undo_and_the_next_deal():
    saved = table_of(new_player(replace(positions.MAY_KNOCK, target=100)))
    first = saved.snapshot
    assert (saved.hand.game.number, first.hand_number, first.is_practice) == (1, 1, False)
    saved = as_stored(current_game.save_card_order(NO_FORM, saved, "KS TD"))
    knocked = move(saved, "knock KS").snapshot
    assert (knocked.score, knocked.is_game_over) == ((54, 0), False)
    saved = as_stored(services.undo(NO_FORM, table_of(saved.player), march(1)))
    assert (saved.snapshot.is_practice, saved.snapshot.position) == (True, first.position)
    saved = as_stored(services.deal_next_hand(NO_FORM, move(saved, "knock KS"), march(1)))
    assert (saved.snapshot.hand_number, saved.snapshot.score) == (2, (54, 0))
    assert codec.proof_of(saved.hand).visitor_dealt
    assert int(saved.snapshot.turn) == int(first.turn) + 4

    second = saved.hand
    saved = as_stored(
        services.start_game(NO_FORM, saved.player, saved, first.rules, "gentle", march(1))
    )
    assert (saved.hand.game.number, saved.hand.game.day) == (2, march(1))
    assert (saved.state.public.dealer, saved.hand.game.interrupted_id) == (COMPUTER, None)
    assert as_stored(current_game.resume(NO_FORM, saved.player, second.game)).hand == second


def test_a_hint_marks_the_coming_move_of_one_hand():
    mine, theirs = (table_of(new_player(positions.DRAW)) for _ in range(2))
    assert not mine.snapshot.is_hinted
    hinted = as_stored(current_game.record_hint(mine))
    assert (hinted.snapshot.is_hinted, table_of(theirs.player).snapshot.is_hinted) == (True, False)
    drawn = move(hinted, "draw")
    assert (drawn.snapshot.is_hinted, drawn.hand.hinted) == (False, "7")


def test_a_hand_or_a_game_whose_rows_are_lost_is_no_table():
    player = new_player(positions.DRAW)
    Hand.objects.all().delete()
    assert (table_of(player), current_game.saved_game_of(None)) == (None, None)
    with pytest.raises(codec.DamagedRowError):
        current_game.resume(NO_FORM, changed(player), Game.objects.get())


def test_a_game_of_the_first_format_opens():
    house_rules = {"target": 100, "knock_limit": 7, "gin_bonus": 20, "undercut_bonus": 10}
    saved = table_of(new_player(positions.DRAW, format_version=1, rules=house_rules))
    assert saved.state == replace(positions.DRAW, target=100, rules=Rules(**house_rules)).state
    assert saved.snapshot.position.held == parse_cards("3C 4C 5C 8D 8H 8S JH QH KH TD")
    assert (saved.snapshot.level, saved.snapshot.score) == ("steady", (0, 0))


def test_hollywood_is_won_by_its_columns_and_not_by_one_score():
    rules = replace(positions.GIN.rules, hollywood=True)
    one, three = (
        table_of(new_player(replace(positions.GIN, target=50, rules=each))).snapshot
        for each in (positions.GIN.rules, rules)
    )
    assert (one.game_winner, three.game_winner) == (VISITOR, None)


def test_replays_that_were_left_wait_in_turn_behind_the_real_game():
    player = new_player(positions.DRAW)
    real, finished = player.hand.game, add(player, positions.GIN)

    def waiting(saved):
        found = history.game_to_resume(as_stored(saved).hand.game)
        return found and found.id

    def replay():
        return services.deal_again(NO_FORM, table_of(player).player, finished, False, march(1))

    def carry_on(game):
        return current_game.resume(NO_FORM, table_of(player).player, Game.objects.get(pk=game.pk))

    first = replay()
    assert (waiting(first), first.snapshot.is_practice) == (None, True)
    second = replay()
    assert waiting(second) == first.hand.game_id
    current_game.save_moves(NO_FORM, second, positions.GIN.state, march(1))
    assert waiting(replay()) == first.hand.game_id
    carry_on(real)
    assert waiting(carry_on(first.hand.game)) == waiting(replay()) == real.pk

"""The operations in game.services, called directly and not through a view."""

from dataclasses import replace

import pytest

from game import services
from game.engine.moves import parse_move
from game.guards.idempotency import NO_FORM
from game.models import Game
from game.store.snapshot import COMPUTER, VISITOR
from tests import positions
from tests.store.records import march, new_player, table_of


def test_the_computer_replies_and_undo_goes_back_one_move_of_the_visitors():
    before = table_of(new_player(positions.DRAW.plus("draw")))
    after = services.make_move(NO_FORM, before, parse_move("discard TD"), march(1))
    replies = after.state.public.history[len(before.state.public.history) + 1 :]
    assert [step.seat for step in replies] == [COMPUTER] * 2
    undone = services.undo(NO_FORM, after, march(1))
    assert (undone.state, Game.objects.get().is_practice) == (before.state, True)


@pytest.mark.parametrize(
    ("setup", "reason"), [(positions.DRAW, "HAND_NOT_OVER"), (positions.GIN, "GAME_OVER")]
)
def test_the_next_hand_needs_a_finished_hand_and_an_unfinished_game(setup, reason):
    with pytest.raises(services.OutOfSequenceError) as refusal:
        services.deal_next_hand(NO_FORM, table_of(new_player(setup)), march(1))
    assert refusal.value.reason.name == reason


@pytest.mark.parametrize("is_replay", [True, False])
def test_only_a_replay_deals_the_same_deck_after_a_dead_hand(is_replay):
    dead = table_of(new_player(positions.DEAD, is_replay=is_replay))
    assert (
        services.deal_next_hand(NO_FORM, dead, march(1)).hand.deck == dead.hand.deck
    ) == is_replay


def test_the_next_hand_of_hollywood_has_the_score_of_the_first_open_game():
    rules = replace(positions.GIN.rules, hollywood=True)
    won = table_of(new_player(replace(positions.GIN, target=50, rules=rules)))
    assert services.deal_next_hand(NO_FORM, won, march(1)).state.public.score == (0, 0)


@pytest.mark.parametrize("setup", [positions.DRAW, positions.GIN])
def test_a_new_game_carries_on_the_turns_at_dealing(setup):
    last = table_of(new_player(setup))
    saved = services.start_game(NO_FORM, last.player, last, setup.rules, "gentle", march(1))
    assert (saved.state.public.dealer, saved.state.public.to_move) == (VISITOR, VISITOR)


@pytest.mark.parametrize(("swap_seats", "dealer"), [(False, COMPUTER), (True, VISITOR)])
def test_a_deal_is_played_again_as_one_hand_from_either_seat(swap_seats, dealer):
    player = new_player(positions.KNOCKED)
    saved = services.deal_again(NO_FORM, player, player.hand, swap_seats, march(1))
    public = saved.state.public
    assert (saved.hand.deck, public.dealer, public.rules.target) == (player.hand.deck, dealer, 0)

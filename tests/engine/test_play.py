"""The sequence of play in a hand and in a game. South is the non-dealer throughout."""

import pytest

from game.engine import Rules, parse_cards
from game.engine.cards import DECK
from game.engine.moves import DRAW, TAKE, Action, Move, Seat
from game.engine.position import legal_moves
from game.engine.public import Phase
from game.engine.refusals import IllegalMoveError
from game.engine.result import Result
from game.engine.scoring import Outcome
from game.engine.state import deal, play
from tests.helpers import after, stacked_deck

SOUTH, NORTH = Seat
SOUTH_HAND = "3C 4C 5C 8D 8H 8S JH QH KH TD"
NORTH_HAND = "AC 2D 4H 6S 7C 9D JS QC KD 5H"


def dealt(then="KS 2S"):
    return deal(stacked_deck(SOUTH_HAND, NORTH_HAND, then), dealer=NORTH)


def options(state):
    return {str(move) for move in legal_moves(state.position(state.public.to_move))}


def draw_and_throw_back(state):
    state = play(state, DRAW)
    return play(state, Move(Action.DISCARD, state.new_card))


def test_the_deal_is_ten_each_then_the_upcard_then_the_stock():
    state = dealt()
    assert state.held == (parse_cards(SOUTH_HAND), parse_cards(NORTH_HAND))
    assert (str(*state.public.pile), str(state.stock[0]), len(state.stock)) == ("KS", "2S", 31)


@pytest.mark.parametrize("deck", [DECK[1:], (*DECK[1:], DECK[1]), (*DECK, DECK[0])])
def test_only_a_whole_deck_is_dealt(deck):
    with pytest.raises(ValueError, match="52 cards once"):
        deal(deck, NORTH)


def test_the_upcard_is_offered_to_the_non_dealer_and_then_to_the_dealer():
    assert (dealt().public.to_move, options(dealt())) == (SOUTH, {"take", "pass"})
    state = after(dealt(), "pass")
    assert (state.public.to_move, options(state)) == (NORTH, {"take", "pass"})


def test_after_two_passes_the_non_dealer_must_draw():
    state = after(dealt(), "pass, pass")
    assert (state.public.to_move, options(state)) == (SOUTH, {"draw"})


def test_whoever_takes_the_upcard_discards_and_play_goes_on():
    state = after(dealt(), "pass, take, discard KD")
    assert (state.public.to_move, options(state)) == (SOUTH, {"take", "draw"})


@pytest.mark.parametrize("move", ["discard KS", "knock KS"])
def test_a_card_just_taken_may_not_go_back(move):
    with pytest.raises(IllegalMoveError, match="just took the king of spades"):
        after(dealt(), f"take, {move}")


def test_a_taken_card_may_go_back_on_a_later_turn():
    assert "discard KS" in options(after(dealt(), "take, discard TD, draw, discard 2S, draw"))


def test_a_card_just_drawn_may_be_thrown():
    assert "discard 2S" in options(after(dealt(), "pass, pass, draw"))


def test_a_knock_needs_a_discard_that_leaves_ten_or_less():
    state = after(dealt("2S KS"), "pass, pass, draw")
    assert {move for move in options(state) if "knock" in move} == {"knock TD", "knock KS"}
    with pytest.raises(IllegalMoveError, match="leaves 29 deadwood"):
        after(state, "knock 3C")


def test_nobody_is_made_to_go_gin():
    state = after(dealt("TH"), "take")
    assert after(state, "knock TD").showdown().result.outcome == "gin"
    assert after(state, "discard TD").showdown() is None


def test_a_card_that_is_not_held_cannot_be_thrown():
    with pytest.raises(IllegalMoveError, match="do not hold the ace of clubs"):
        after(dealt(), "take, discard AC")


def third_last_card_drawn():
    state = after(dealt(), "pass, pass")
    while len(state.stock) > 3:
        state = draw_and_throw_back(state)
    return play(state, DRAW)


def test_with_two_cards_left_and_no_knock_the_hand_is_dead():
    state = after(third_last_card_drawn(), "discard TD")
    assert (len(state.stock), state.showdown().result) == (2, Result(Outcome.DEAD, None, 0))
    assert options(state) == set()


def test_whoever_drew_the_third_last_card_may_still_knock():
    assert after(third_last_card_drawn(), "knock TD").showdown().knocker is SOUTH


def test_the_turn_with_the_fiftieth_take_is_the_last():
    state = dealt()
    for _ in range(50):
        assert state.public.phase is not Phase.OVER
        state = play(state, TAKE)
        state = play(state, legal_moves(state.position(state.public.to_move))[0])
    assert (len(state.stock), state.showdown().result.outcome) == (31, "dead")


def test_a_view_holds_only_its_own_new_card():
    state = after(dealt(), "pass, pass, draw")
    assert (str(state.position(SOUTH).new_card), state.position(NORTH).new_card) == ("2S", None)


def test_the_deal_passes_on_unless_the_hand_was_dead():
    assert Result(Outcome.KNOCK, NORTH, 5).next_dealer(NORTH) is SOUTH
    assert Result(Outcome.DEAD, None, 0).next_dealer(NORTH) is NORTH


@pytest.mark.parametrize(
    ("target", "points", "is_over"), [(0, 1, True), (100, 9, False), (100, 10, True)]
)
def test_a_game_ends_when_the_winner_of_a_hand_reaches_the_target(target, points, is_over):
    assert (
        Result(Outcome.KNOCK, SOUTH, points).reaches_target((90, 99), Rules(target=target))
        is is_over
    )


def test_a_dead_hand_does_not_end_a_one_hand_game():
    assert not Result(Outcome.DEAD, None, 0).reaches_target((0, 0), Rules())


@pytest.mark.parametrize("target", [-1, 501])
def test_a_target_is_at_most_500(target):
    with pytest.raises(ValueError, match="from 1 to 500"):
        Rules(target=target)

"""Edge cases of the rules, where a small bug would not show in any ordinary hand."""

from dataclasses import replace

import pytest

from game.engine import Rules, parse_cards, settle
from game.engine.cards import ALL_CARDS, DECK, parse_card
from game.engine.melds import arrange
from game.engine.moves import TAKE, Action, Move, Seat, parse_move
from game.engine.position import legal_moves, objection
from game.engine.public import Phase
from game.engine.refusals import Reason, RefusedError
from game.engine.result import Result
from game.engine.scoring import Outcome, settlements
from game.engine.state import deal
from game.engine.tally import Tally, closing_bonuses
from tests import positions
from tests.helpers import after, stacked_deck

SOUTH, NORTH = Seat.SOUTH, Seat.NORTH


@pytest.mark.parametrize("dealer", Seat)
def test_the_first_ten_cards_go_to_whoever_did_not_deal(dealer):
    assert set(deal(DECK, dealer, Rules()).position(dealer.other).held) == set(DECK[:10])


def test_a_deck_with_a_card_too_many_is_refused():
    with pytest.raises(ValueError, match="52 cards"):
        deal([*DECK, DECK[0]], SOUTH, Rules())


def test_a_take_removes_the_top_discard_and_both_sides_see_where_it_went():
    state = after(positions.DRAW.state, "take")
    assert list(map(str, state.public.pile)) == ["2S", "KS"]
    seen = parse_cards(f"{positions.SCATTERED} 2S KS 9C")
    assert state.position(NORTH).unseen == ALL_CARDS - seen
    assert (str(state.public.just_taken), positions.DRAW.state.public.just_taken) == ("9C", None)


def test_only_a_take_and_a_draw_pick_up_a_card():
    assert {each for each in Action if each.picks_up_a_card} == {Action.TAKE, Action.DRAW}


def test_words_that_are_no_move_are_refused():
    for text in ("", "fold"):
        with pytest.raises(ValueError, match="not a move"):
            parse_move(text)


def test_big_gin_is_a_knock_and_never_a_discard_of_nothing():
    refusal = objection(positions.MAY_BIG_GIN.state.position(SOUTH), Move(Action.DISCARD))
    assert refusal.reason is Reason.NO_CARD_NAMED


@pytest.mark.parametrize(
    ("held", "top", "rules", "may_take"),
    [
        ("3C 4C 5C 8D 8H 8S JH QH TD KS", "KH", Rules(), True),
        ("3C 4C 5C 8D 8H 8S JH QH TD KS", "KH", Rules(knock_limit=9), False),
    ],
)
def test_the_fiftieth_card_is_judged_by_the_top_discard_and_the_limit(held, top, rules, may_take):
    position = positions.DRAW.state.position(SOUTH)
    pile = (*map(parse_card, ("2S", "9C", top)),)
    rules = replace(rules, fiftieth_card=True)
    public = replace(position.public, rules=rules, pile=pile, stock_count=2, phase=Phase.OFFER)
    position = replace(position, public=public, held=parse_cards(held))
    assert (TAKE in legal_moves(position)) == may_take


def test_the_upcard_changes_nothing_unless_a_rule_says_so():
    two = parse_card("2S")
    assert (Rules().limit_with(two), Rules().multiplier_with(two)) == (10, 1)
    oklahoma = Rules(upcard_sets_limit=True, spades_double=True)
    assert (oklahoma.limit_with(None), oklahoma.multiplier_with(None)) == (10, 1)
    assert (Rules(target=500).columns, Rules(target=500, hollywood=True).columns) == (1, 3)


def test_the_first_discard_of_an_eleven_card_deal_followed_no_draw():
    deck = stacked_deck(positions.OFFER.you, positions.SCATTERED, "KS")
    state = after(deal(deck, NORTH, Rules(eleven_card_deal=True)), "discard KS")
    assert parse_card("KS") in state.public.clues_about(SOUTH).threw_without_drawing


@pytest.mark.parametrize(
    ("held", "melds"),
    [
        ("5C 5D 5H 5S 6H 7H 8H", ["5C 5D 5H 5S", "6H 7H 8H"]),
        ("5C 6C 7C 5D 6D 7D 5H 6H 7H", ["5C 5D 5H", "6C 6D 6H", "7C 7D 7H"]),
        ("2C 3C 4C 5C 5D 5H 5S", ["2C 3C 4C", "5C 5D 5H 5S"]),
    ],
)
def test_of_equal_arrangements_the_one_least_open_to_lay_offs_is_laid_down(held, melds):
    assert list(arrange(parse_cards(held)).melds) == list(map(parse_cards, melds))


def test_a_showdown_that_cannot_be_is_refused_with_its_own_reason():
    knocker, defender = (
        parse_cards(positions.UNDERCUT.you),
        parse_cards(positions.UNDERCUT.computer),
    )
    for impossible, reason in (
        (lambda: settlements(knocker, knocker), Reason.IN_BOTH_HANDS),
        (lambda: settle(knocker, defender, Rules(knock_limit=0)), Reason.KNOCKER_NOT_GIN),
    ):
        with pytest.raises(RefusedError) as refused:
            impossible()
        assert refused.value.refusal.reason is reason


@pytest.mark.parametrize(("doubles_points", "total"), [(False, 225), (True, 335)])
def test_a_shutout_doubles_the_game_bonus_and_only_by_a_rule_the_points(doubles_points, total):
    rules = Rules(target=100, hand_bonus=25, game_bonus=100, shutout_doubles_points=doubles_points)
    assert closing_bonuses([Result(Outcome.GIN, SOUTH, 110)], rules, SOUTH).total == total


def test_a_dead_hand_is_entered_in_no_column():
    assert Tally.of([], Rules(target=100)).entered_in(Result(Outcome.DEAD, None, 0)) == []

from dataclasses import asdict, replace

import pytest

from game.engine import Rules, parse_cards, settle
from game.engine.cards import parse_card
from game.engine.moves import BIG_GIN, Seat
from game.engine.position import legal_moves
from game.engine.refusals import IllegalMoveError
from game.engine.result import Result
from game.engine.rules import PRESETS, read_rules
from game.engine.scoring import Outcome
from game.engine.state import deal, play
from game.engine.tally import Bonuses, closing_bonuses
from tests.helpers import after, stacked_deck

SOUTH, NORTH = Seat
FIVE_LEFT = "5H 6H 7H 9C 9D 9S JS QS KS 5C"
GIN = "5H 6H 7H 9C 9D 9S TS JS QS KS"
DEFENDER = "3H 4H 2C 2D 2S QC QD QH AC 3D"


def first_draw(hand, upcard, drawn, rules):
    deck = stacked_deck(hand, DEFENDER, f"{upcard} {drawn}")
    return after(deal(deck, NORTH, rules), "pass, pass, draw")


def points(knocker, rules, upcard=None):
    hands = parse_cards(knocker), parse_cards(DEFENDER)
    return settle(*hands, rules, upcard and parse_card(upcard)).points


@pytest.mark.parametrize(("upcard", "limit"), [("AD", 0), ("2H", 2), ("5D", 5), ("KD", 10)])
def test_in_oklahoma_the_first_upcard_sets_the_limit_for_the_whole_hand(upcard, limit):
    state = after(first_draw(FIVE_LEFT, upcard, "KC", PRESETS["oklahoma"]), "discard KC")
    assert state.public.knock_limit == limit


@pytest.mark.parametrize(
    ("rules", "upcard", "reason"),
    [
        (PRESETS["oklahoma"], "4D", "a knock needs 4 or less"),
        (PRESETS["oklahoma"], "AD", "only gin ends this hand"),
        (PRESETS["straight"], "KD", "only gin ends this hand"),
        (Rules(knock_limit=3, upcard_sets_limit=True), "KD", "a knock needs 3 or less"),
    ],
)
def test_a_knock_over_the_limit_is_refused_and_gin_is_not(rules, upcard, reason):
    with pytest.raises(IllegalMoveError, match=reason):
        after(first_draw(FIVE_LEFT, upcard, "KC", rules), "knock KC")
    assert after(first_draw(GIN, upcard, "KC", rules), "knock KC").showdown().result.points == 36


def test_a_spade_doubles_the_hand_with_its_bonus_only_if_that_rule_is_on():
    doubling = replace(PRESETS["oklahoma"], spades_double=True)
    assert points(FIVE_LEFT, doubling, "8S") == 2 * -26
    assert points(FIVE_LEFT, doubling, "8H") == points(FIVE_LEFT, PRESETS["oklahoma"], "8S") == -26


def test_old_scoring_gives_20_for_gin_and_10_for_an_undercut():
    assert (points(GIN, PRESETS["old"]), points(FIVE_LEFT, PRESETS["old"])) == (11 + 20, -1 - 10)


def test_big_gin_melds_all_eleven_cards_for_31():
    showdown = play(first_draw(GIN, "KD", "8H", Rules(big_gin=True)), BIG_GIN).showdown()
    assert showdown.result == Result(Outcome.GIN, SOUTH, 11 + 31)
    assert len(showdown.held[SOUTH]) == 11


def test_the_big_gin_bonus_can_be_set():
    assert points(f"{GIN} 8H", Rules(big_gin=True, big_gin_bonus=50)) == 11 + 50


def test_big_gin_is_never_worth_less_than_gin():
    assert points(f"{GIN} 8H", Rules(big_gin=True, gin_bonus=50)) == 11 + 50


@pytest.mark.parametrize(("drawn", "rules"), [("8H", Rules()), ("KC", Rules(big_gin=True))])
def test_big_gin_needs_its_rule_and_every_card(drawn, rules):
    assert BIG_GIN not in legal_moves(first_draw(GIN, "KD", drawn, rules).position(SOUTH))
    with pytest.raises(ValueError, match="11"):
        points(f"{GIN} {drawn}", rules)


@pytest.mark.parametrize(
    ("preset", "target", "winners", "south", "north"),
    [
        ("traditional", 100, [SOUTH, NORTH, None, SOUTH], (50, 100, 0), (25, 0, 0)),
        ("traditional", 100, [SOUTH, None, SOUTH], (50, 100, 100), (0, 0, 0)),
        ("old", 100, [SOUTH, NORTH], (20, 0, 0), (20, 100, 0)),
        ("traditional", 0, [SOUTH], (0, 0, 0), (0, 0, 0)),
        ("standard", 100, [SOUTH], (0, 0, 0), (0, 0, 0)),
    ],
)
def test_the_bonuses_for_hands_the_game_and_a_shutout(preset, target, winners, south, north):
    results = [Result(Outcome.DEAD if seat is None else Outcome.KNOCK, seat, 0) for seat in winners]
    rules = replace(PRESETS[preset], target=target)
    assert closing_bonuses(results, rules, SOUTH) == Bonuses(*south)
    assert closing_bonuses(results, rules, NORTH) == Bonuses(*north)


@pytest.mark.parametrize("rules", PRESETS.values(), ids=PRESETS)
def test_rules_are_data_that_reads_back(rules):
    assert read_rules(asdict(rules)) == rules


@pytest.mark.parametrize("values", [[], {"jokers": True}, {"big_gin": 1}, {"gin_bonus": -1}])
def test_data_that_is_not_rules_is_refused(values):
    with pytest.raises(ValueError, match=r"rule|negative"):
        read_rules(values)


def test_a_shutout_may_double_the_points_of_the_hands_as_well():
    rules = replace(PRESETS["traditional"], target=100, shutout_doubles_points=True)
    shutout = [Result(Outcome.KNOCK, SOUTH, 60), Result(Outcome.GIN, SOUTH, 47)]
    assert closing_bonuses(shutout, rules, SOUTH) == Bonuses(50, 100, 207)
    assert closing_bonuses(shutout, rules, NORTH) == Bonuses(0, 0, 0)
    contested = [Result(Outcome.KNOCK, NORTH, 1), *shutout]
    assert closing_bonuses(contested, rules, SOUTH) == Bonuses(50, 100, 0)


@pytest.mark.parametrize(
    ("rule", "after_north_deals"), [("in turn", SOUTH), ("winner", NORTH), ("loser", SOUTH)]
)
def test_who_deals_next(rule, after_north_deals):
    rules = Rules(next_dealer=rule)
    assert Result(Outcome.KNOCK, NORTH, 5).next_dealer(NORTH, rules) is after_north_deals
    assert Result(Outcome.DEAD, None, 0).next_dealer(NORTH, rules) is NORTH


def test_the_loser_deals_even_twice_running():
    assert Result(Outcome.KNOCK, NORTH, 5).next_dealer(SOUTH, Rules(next_dealer="loser")) is SOUTH

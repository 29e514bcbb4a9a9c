"""How `sharp` scores moves, in prepared positions and in whole hands of play."""

from random import Random

import pytest

from game.engine import Rules, parse_cards
from game.engine.cards import ALL_CARDS, parse_card
from game.engine.moves import Action, Seat, parse_move
from game.engine.position import legal_moves
from game.engine.state import deal
from game.lab.playing import states_of
from game.opponent import sharp, steady
from game.opponent.principles.names import Principle
from game.opponent.sharp import Judge
from tests.helpers import after, any_deal, random_player, stacked_deck

LONG = Rules(target=100)


def position_of(held, then, moves="", other="", **game):
    """Return South's position after `moves`, in a deal that gives South `held`.

    `then` is the upcard and the top of the stock. North holds `other`, filled up to ten cards with
    every second unused card, counting down from the highest spade.
    """
    rest = list(ALL_CARDS - parse_cards(f"{held} {then} {other}"))[::-2]
    other = " ".join([*other.split(), *map(str, rest)][:10])
    state = deal(stacked_deck(held, other, then), Seat.NORTH, **game)
    return after(state, moves).position(Seat.SOUTH)


def holding(eleven, upcard, **game):
    held, _, drawn = eleven.rpartition(" ")
    return position_of(held, f"{upcard} {drawn}", "pass, pass, draw", **game)


def appraise(position):
    judge = Judge(position)
    return {move: judge.score(move) for move in legal_moves(position)}


def reason(position, move, other):
    better, worse = (appraise(position)[parse_move(each)] for each in (move, other))
    assert better.total > worse.total
    ahead, behind = better.by_principle, worse.by_principle
    return max(Principle, key=lambda key: ahead.get(key, 0) - behind.get(key, 0))


@pytest.fixture(scope="module")
def played():
    rng, positions = Random(1), []
    for number in range(14):
        other = (steady.choose_move, sharp.choose_move, random_player(rng))[number % 3]
        states = states_of(any_deal(rng, number % 2), sharp.choose_move, other)
        positions += [state.position(state.public.to_move) for state in states][:-1]
    return positions


def test_the_keys_never_change():
    assert " ".join(Principle) == (
        "make-melds shed-high-cards keep-live-cards take-only-melds dont-feed throw-safe-cards "
        "knock-early wait-for-undercut go-for-gin play-to-the-score"
    )


def test_sharp_plays_a_move_that_the_principles_put_first(played):
    for position in played:
        totals = {move: each.total for move, each in appraise(position).items()}
        assert totals[sharp.choose_move(position)] == max(totals.values())


def test_a_take_is_explained_by_the_meld_that_it_makes():
    position = position_of("3C 4C 8D 8H JH QH KS TD 7S 5H", "8S")
    assert reason(position, "take", "pass") == "make-melds"


def test_a_pair_is_not_worth_a_take():
    position = position_of("3C 4C 8D 8H JH QH KS TD 7S 5H", "7D")
    assert reason(position, "pass", "take") == "take-only-melds"


@pytest.mark.parametrize("rules", [Rules(), LONG])
def test_the_queen_goes_before_a_lone_three(rules):
    position = holding("JC JD JS AD 2C 2H 3D 4S 6C 7C QH", "9S", rules=rules)
    assert str(sharp.choose_move(position)) == "discard QH"
    assert reason(position, "discard QH", "discard 3D") == "shed-high-cards"


def test_a_pair_with_a_live_card_outlasts_a_lone_king():
    position = holding("3C 4C 5C 8D 8H 8S JH JD KS 2H 6D", "JC")
    assert reason(position, "discard KS", "discard JH") == "keep-live-cards"


def test_a_card_that_fits_what_they_took_stays():
    moves = "pass, take, discard TS, draw, discard KD, take, discard 9C, draw"
    position = position_of("3C 4C 5C 8D 8H 8S KD KS TD 3H", "KH 5S 7H", moves, other="TS 9C")
    assert reason(position, "discard TD", "discard KS") == "dont-feed"


def test_a_card_is_safer_when_they_have_thrown_its_rank():
    moves = "pass, pass, draw, discard 2S, draw, discard QS, draw"
    position = position_of("3C 4C 5C 8D 8H 8S QD TC 6H 3H", "KD 2S QS AD", moves)
    assert reason(position, "discard QD", "discard TC") == "throw-safe-cards"


@pytest.mark.parametrize(
    ("then", "moves"),
    [
        ("QS 2S 7C AD", "pass, pass, draw, discard 2S, draw, discard 7C, draw"),
        ("2S QS 7C AD", "pass, pass, draw, discard QS, draw, discard 7C, draw"),
    ],
    ids=["as the upcard", "as a discard"],
)
def test_sharp_remembers_that_they_passed_a_queen_and_so_hold_no_pair_of_them(then, moves):
    position = position_of("3C 4C 5C 8D 8H 8S QD TC 6H 3H", then, moves)
    sets, _, unlikely = Judge(position).situation.count_opponent_pairs(parse_card("QD"))
    assert (sets, unlikely) == (0, 1)


def test_sharp_counts_a_doubled_hand_as_going_twice_as_far():
    def score_features(upcard, need):
        rules, score = Rules(target=100, spades_double=True), (100 - need, 0)
        judge = Judge(holding("3C 4C 5C 8D 8H 8S JH QH KH 2D KS", upcard, rules=rules, score=score))
        return judge.knock_features(undercut=0)[Principle.PLAY_TO_THE_SCORE]

    doubled = score_features("9S", need=61)
    assert doubled["any win will do"] == score_features("9C", need=31)["any win will do"]
    assert doubled["likely to be enough"] > 0.9 > score_features("9C", 61)["likely to be enough"]


def test_an_early_knock_is_better_than_chasing_one_card():
    position = holding("QC QD QH QS 4C 4D 4H AS 2H 3S 5D", "9C", rules=LONG)
    assert reason(position, "knock 5D", "discard 5D") == "knock-early"


def late_with_nine(draws):
    held, other = "3C 4C 5C 8D 8H 8S JH QH KH 9C", "AC AD 2H 4D 6S 6D 9D 7S QC 2S"
    stock = stacked_deck(held, other)[21:]
    moves = ["pass, pass", *(f"draw, discard {card}" for card in stock[:draws]), "draw"]
    state = deal(stacked_deck(held, other), Seat.NORTH, LONG)
    return after(state, ", ".join(moves)).position(Seat.SOUTH)


def test_a_late_knock_is_made_when_it_is_low_and_no_card_is_left_for_gin():
    assert str(sharp.choose_move(late_with_nine(draws=22))) == "knock 9C"  # South has drawn an ace.


def test_a_late_knock_with_much_deadwood_waits_for_fear_of_the_undercut():
    position = late_with_nine(draws=26)
    knock = next(move for move in appraise(position) if move.action is Action.KNOCK)
    move = sharp.choose_move(position)
    assert move.action is Action.DISCARD
    assert reason(position, str(move), str(knock)) == "wait-for-undercut"


def test_the_score_favours_a_knock_that_would_win_the_game():
    def for_the_knock(score):
        position = holding("3C 4C 5C 8D 8H 8S JH QH KH 2D KS", "9C", rules=LONG, score=score)
        return appraise(position)[parse_move("knock KS")].by_principle[Principle.PLAY_TO_THE_SCORE]

    assert for_the_knock((97, 0)) > for_the_knock((0, 0)) + 1


def test_gin_is_declared_and_a_knock_is_made_with_the_least_deadwood():
    gin = holding("3C 3H 3S 7H 8H 9H 5S 6S 7S 4C TH", "KD")
    assert reason(gin, "knock 4C", "discard 4C") == "go-for-gin"
    knock = holding("3C 3H 3S 7H 8H 9H 5S 6S 7S AC 9D", "KD")
    assert reason(knock, "knock 9D", "knock AC") == "shed-high-cards"


def test_sharp_keeps_no_lone_card_clearly_higher_than_its_throw_unless_it_would_feed(played):
    for position in played:
        move = sharp.choose_move(position)
        if move.action is Action.DISCARD and position.public.knock_limit:
            judge = Judge(position)
            assert not judge.keeps_higher_lone_card(move.card, judge.score(move).option)

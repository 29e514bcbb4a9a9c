"""Checks the NumPy code against the engine, and the baseline players against their descriptions."""

from random import Random

import numpy as np
import pytest

from game.engine import Rules, deadwood, parse_cards, settle
from game.engine.cards import ALL_CARDS, DECK, Cards
from game.engine.melds import completions
from game.engine.moves import Seat
from game.engine.state import deal
from game.lab.rivals import RIVALS, discard_risks
from game.opponent.batch import masks, showdown
from game.opponent.batch.observations import OPPONENTS, observe
from game.opponent.batch.solver import costs_after_draw, solve
from game.opponent.expert import trained
from game.opponent.expert.utility import WinModel
from game.opponent.levels import LEVELS
from tests.helpers import after, meld_heavy_hand, random_hand, stacked_deck

OTHER_HAND = "AC AD 2H 4D 6S 6D 9C TS QC 2S"


def array(hands):
    return np.array([hand.mask for hand in hands])


def position_of(hand, then, moves):
    deck = stacked_deck(hand, OTHER_HAND, then)
    return after(deal(deck, Seat.NORTH, Rules(target=100)), moves).position(Seat.SOUTH)


def after_best_throw(hand):
    return min(deadwood(hand - card) for card in hand)


@pytest.mark.parametrize("make_hand", [random_hand, meld_heavy_hand])
def test_the_solver_agrees_with_the_engine(make_hand):
    rng = Random(1)
    hands = [make_hand(rng, rng.choice([10, 11])) for _ in range(1000)]
    solved = solve(array(hands))
    assert list(solved.deadwood) == [deadwood(hand) for hand in hands]
    assert list(solved.deadwood) == [Cards(int(loose)).points for loose in solved.loose]
    assert list(solved.cost_after_discard >> 4) == [after_best_throw(hand) for hand in hands]
    assert list(masks.completions(array(hands))) == [completions(hand).mask for hand in hands]


def test_the_cost_after_every_draw_agrees_with_the_engine():
    rng = Random(2)
    hands = [rng.choice([random_hand, meld_heavy_hand])(rng) for _ in range(100)]
    costs = costs_after_draw(array(hands), solve(array(hands)), ~array(hands))
    for hand, row in zip(hands, costs >> 4, strict=True):
        for card in ALL_CARDS - hand:
            assert row[card.index] == after_best_throw(hand | card)


@pytest.mark.parametrize("against", OPPONENTS)
def test_a_win_is_worth_the_same_at_any_size_only_when_it_ends_the_game(against):
    def worths(need):
        seat = np.array([[OPPONENTS.index(against)], [need], [need]])
        return WinModel.at(*trained().networks.race, *seat).utility(np.array([-60, -1, 0, 1, 60]))

    large_loss, loss, dead, win, large_win = worths(1)
    assert (large_loss, dead, large_win) == (loss, 0, win)
    assert win - loss == pytest.approx(2)
    # Against a weaker level, the expert has more to lose than to gain.
    if against in ("gentle", "steady"):
        assert win < 0.8
    if against in (None, "person", "expert"):
        assert win == 1
    assert (np.diff(worths(100)) > 0).all()


def test_the_expert_can_be_told_of_every_level_and_of_a_person():
    assert list(OPPONENTS) == [None, *LEVELS, "person"]


def test_danger_is_three_a_possible_meld_and_eight_a_card_seen_taken():
    position = position_of("3C 4C 5C 8D 8H 8S KD KS TD 3H", "KH 5S", "pass, take, discard TS, draw")
    [risks] = discard_risks(observe(position))
    # The KD could complete a set with the KH, which was seen taken, or the run J-Q-K. The TD could
    # complete one set, 9-10-J or 10-J-Q.
    assert [risks[min(parse_cards(card)).index] for card in ("KD", "TD")] == [3 + 8 + 3, 9]


@pytest.mark.parametrize(
    ("turn", "rival", "action"),
    [
        (3, "patient", "knock"),
        (4, "patient", "discard"),
        (4, "simple", "knock"),
        (1, "five", "discard"),
    ],
)
def test_when_each_rival_knocks_with_seven(turn, rival, action):
    hand, then = "3C 4C 5C 8D 8H 8S JH QH KH 7S", "KC JD QD KD JS QS KS JC"
    earlier = "".join(f"draw, discard {card}, " for card in then.split()[1 : 2 * turn - 1])
    assert RIVALS[rival](position_of(hand, then, f"pass, pass, {earlier}draw")).action == action


def test_simple_takes_any_card_that_melds_and_patient_only_one_that_helps():
    position = position_of("3C 4C 5C 5D 6H 7S 9H JD KS 7D", "5H", "")
    assert [RIVALS[name](position).action for name in ("simple", "patient")] == ["take", "take"]
    position = position_of("5C 6C 7C 7D 8D 9D 2C JH KS 4H", "7H", "")
    assert [RIVALS[name](position).action for name in ("simple", "patient")] == ["take", "pass"]


def test_masks_unpack_in_the_engines_order():
    assert (masks.to_bools(array(DECK)) == np.eye(52)).all()


def test_lay_offs_are_the_engines_where_many_cards_fit_on_both_runs_and_sets():
    rng, low_cards = Random(1), [card for card in DECK if card.rank < 6]
    # The 7 of clubs can be laid off on the set, or on the run between the 8 and the 6 of clubs.
    deals = [("9C TC JC 7D 7H 7S AD AH AS 2D", "8C 7C 6C KD KH KS QD QH QS 3H")]
    deals = [tuple(map(parse_cards, each)) for each in deals]
    while len(deals) < 500:
        cards = rng.sample(low_cards, 20)
        if deadwood(knocker := Cards.of(cards[:10])) <= 10:
            deals.append((knocker, Cards.of(cards[10:])))
    knockers, defenders = np.array([[hand.mask for hand in each] for each in deals]).T.copy()
    found = showdown.settle(knockers, defenders, 25, 25).points.tolist()
    assert found == [settle(*each).points for each in deals]

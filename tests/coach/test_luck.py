"""Measuring how lucky each player was in the deal and the draws."""

from dataclasses import replace
from itertools import permutations
from random import Random
from statistics import fmean, pstdev

import pytest

from game.coach import luck
from game.coach.facts import helpful_cards
from game.coach.luck import Draw, Luck
from game.engine import deadwood, parse_cards
from game.engine.cards import ALL_CARDS, DECK, Cards
from game.engine.melds import arrange
from game.engine.moves import Seat
from game.engine.state import deal
from game.lab.playing import shuffled_deck, states_of
from game.opponent.levels import LEVELS
from tests import positions
from tests.benchmarks.luck import hand_played
from tests.helpers import meld_heavy_hand

TO_THE_DRAW = ("pass", "pass, pass", "pass, pass, draw")


@pytest.mark.parametrize(
    ("held", "helpful"),
    [
        ("3C 4C 5C 8D 8H 9S JH KH AD 2S", "2C 6C 8C 8S QH"),
        ("AC 2D 4H 6S 7C 9D JS QC KD 5C", "6C"),
        # A third 9 would meld only by breaking the run, which leaves more deadwood.
        ("9H TH JH 9C AC 2D 4S 6D KS 7S", "8H QH"),
    ],
)
def test_a_helpful_card_makes_or_lengthens_a_meld(held, helpful):
    held = parse_cards(held)
    assert helpful_cards(held, ALL_CARDS - held) == parse_cards(helpful)


def test_no_card_that_melds_for_free_is_missed():
    rng = Random(1)
    for held in (meld_heavy_hand(rng) for _ in range(100)):
        free = [card for card in ALL_CARDS - held if deadwood(held | card) <= deadwood(held)]
        assert helpful_cards(held, ALL_CARDS - held) == Cards.of(free)
        assert all(card not in arrange(held | card).loose for card in free)


def test_the_lead_in_draws_averages_exactly_zero_over_every_order_of_the_stock():
    late = positions.down_to_the_last_draw(replace(positions.NO_MELDS, moves="")).state
    # Move two discards back to the stock, so that it has five cards and up to three are drawn.
    back = parse_cards("9C 3H")
    pile = tuple(card for card in late.public.pile if card not in back)
    public, leads = replace(late.public, pile=pile, stock_count=5), []
    for stock in permutations([*late.stock, *back]):
        first = replace(late, public=public, stock=stock)
        states = states_of(first, LEVELS["steady"], LEVELS["gentle"])
        hand = luck.luck_in([tuple(map(state.position, Seat)) for state in states])
        leads.append(luck.gap_in_draws([hand]).lead)
    assert pstdev(leads) > 0.3
    assert fmean(leads) == pytest.approx(0, abs=1e-12)


def test_the_chance_of_a_gap_counts_both_ways():
    def hand(yours, theirs):
        draws = ([Draw(DECK[0], helped, 0.5) for helped in side] for side in (yours, theirs))
        return tuple(Luck(Cards(), side) for side in draws)

    assert luck.gap_in_draws([hand([True] * 3, [False] * 3)]) == (3, 2 / 64)
    assert luck.gap_in_draws([hand([False] * 3, [True] * 3)]).favoured is Seat.NORTH
    assert luck.gap_in_draws([hand([False] * 3, [True] * 2)]).favoured is None
    assert luck.gap_in_draws([hand([], [])]) == (0, 1)


def test_the_constants_are_those_of_fair_deals():
    rng = Random(2)
    deals = [list(map(deadwood, deal(shuffled_deck(rng), Seat.SOUTH).held)) for _ in range(4000)]
    assert fmean(map(fmean, deals)) == pytest.approx(luck.MEAN_DEALT_DEADWOOD, abs=0.5)
    assert pstdev(a - b for a, b in deals) == pytest.approx(luck.DEADWOOD_GAP_DEVIATION, abs=0.7)


@pytest.mark.parametrize(
    ("cheat", "favoured"),
    [
        ({}, (None, None)),
        ({"fixed": (0, 0.5)}, (None, Seat.NORTH)),
        ({"is_deal_stacked": True}, (Seat.NORTH, None)),
    ],
)
def test_a_stacked_deck_is_caught_and_a_fair_one_is_not(cheat, favoured):
    rng, steady = Random(3), LEVELS["steady"]
    hands = [hand_played(rng, steady, steady, **cheat) for _ in range(20)]
    assert (luck.gap_in_deals(hands).favoured, luck.gap_in_draws(hands).favoured) == favoured


def test_every_feature_of_luck_averages_zero_over_the_stock_and_the_seats():
    def features(setup):
        states = [replace(setup, moves="").state, *(setup.plus(m).state for m in TO_THE_DRAW)]
        return luck.luck_features([tuple(map(state.position, Seat)) for state in states])

    setup = positions.OFFER
    by_card = {str(card): features(replace(setup, then=f"2S {card}")) for card in setup.state.stock}
    assert by_card["TH"].gins_drawn > 0 > by_card["KS"].gins_drawn
    for drawn in list(zip(*by_card.values(), strict=True))[2:]:
        assert fmean(drawn) == pytest.approx(0, abs=1e-9)
    swapped = features(replace(setup, you=setup.computer, computer=setup.you))
    assert swapped.deadwood_dealt == -by_card["TH"].deadwood_dealt != 0

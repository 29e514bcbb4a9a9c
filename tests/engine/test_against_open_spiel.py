from random import Random

import pytest
from pyspiel import gin_rummy

from game.engine import deadwood, settle
from game.engine.cards import ALL_CARDS, Cards
from tests.helpers import meld_heavy_hand, random_hand, random_showdown
from tests.open_spiel import GAME, UTILS, card_id, card_ids


@pytest.mark.parametrize("make_hand", [random_hand, meld_heavy_hand])
def test_deadwood_agrees(make_hand):
    rng = Random(11)
    for _ in range(5000):
        hand = make_hand(rng)
        assert deadwood(hand) == UTILS.min_deadwood(card_ids(hand)), hand


def pieces(meld):
    """OpenSpiel knows no run longer than five, so a longer one is laid down in parts."""
    cards = list(meld)
    return [meld] if len(cards) <= 5 else [Cards.of(cards[:3]), *pieces(Cards.of(cards[3:]))]


def knock_in_open_spiel(knocker, defender, melds):
    """A hand in which player 0 has knocked and laid down these melds."""
    upcard, drawn, *_ = ALL_CARDS - knocker - defender
    passing = gin_rummy.PASS_ACTION
    actions = [*card_ids(knocker), *card_ids(defender), card_id(upcard), passing, passing]
    actions += [gin_rummy.DRAW_STOCK_ACTION, card_id(drawn), gin_rummy.KNOCK_ACTION, card_id(drawn)]
    for meld in melds:
        ids = (UTILS.meld_to_int(card_ids(piece)) for piece in pieces(meld))
        actions += [gin_rummy.MELD_ACTION_BASE + meld_id for meld_id in ids]
    state = GAME.new_initial_state()
    for action in [*actions, passing]:
        state.apply_action_with_legality_check(action)
    return state


def best_defence(state):
    """The knocker's points after the best of all the defender's lay-offs and melds."""
    if state.is_terminal():
        return state.returns()[0]
    return min(best_defence(state.child(action)) for action in state.legal_actions())


def test_scoring_agrees():
    rng = Random(12)
    outcomes = set()
    for _ in range(300):
        knocker, defender = random_showdown(rng)
        result = settle(knocker, defender)
        state = knock_in_open_spiel(knocker, defender, result.knocker.melds)
        # OpenSpiel scores a tie as nothing. Here it is an undercut by 0, worth the bonus.
        assert result.points == (best_defence(state) or -25), (knocker, defender)
        outcomes.add(result.outcome)
    assert outcomes == {"gin", "knock", "undercut"}

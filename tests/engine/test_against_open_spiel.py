from random import Random

import pytest
from pyspiel import gin_rummy, load_game

from game.engine import deadwood, settle
from game.engine.cards import ALL_CARDS, Cards
from game.engine.moves import Action, Seat
from game.engine.position import legal_moves
from game.engine.rules import PRESETS
from game.engine.state import deal, play
from tests.helpers import after, meld_heavy_hand, random_hand, random_showdown, stacked_deck
from tests.open_spiel import GAME, UTILS, card_id, card_ids


@pytest.mark.parametrize("make_hand", [random_hand, meld_heavy_hand])
def test_deadwood_agrees(make_hand):
    rng = Random(11)
    for _ in range(5000):
        hand = make_hand(rng)
        assert deadwood(hand) == UTILS.min_deadwood(card_ids(hand)), hand


def pieces(meld):
    """Split a run of more than five cards into shorter runs, since OpenSpiel has none longer."""
    cards = list(meld)
    return [meld] if len(cards) <= 5 else [Cards.of(cards[:3]), *pieces(Cards.of(cards[3:]))]


def played(state, actions):
    for action in actions:
        state.apply_action_with_legality_check(action)
    return state


def first_draw(game, knocker, defender, upcard, drawn):
    actions = [*card_ids([*knocker, *defender, upcard]), *[gin_rummy.PASS_ACTION] * 2]
    return played(game.new_initial_state(), [*actions, gin_rummy.DRAW_STOCK_ACTION, card_id(drawn)])


def knocked(state, card, melds):
    """Return the OpenSpiel state after player 0 knocks, discards `card` and lays down `melds`."""
    actions = [gin_rummy.KNOCK_ACTION, card_id(card)]
    for meld in melds:
        ids = (UTILS.meld_to_int(card_ids(piece)) for piece in pieces(meld))
        actions += [gin_rummy.MELD_ACTION_BASE + meld_id for meld_id in ids]
    return played(state, [*actions, gin_rummy.PASS_ACTION])


def best_defence(state):
    """Return the knocker's points when the defender lays off and melds as well as possible."""
    if state.is_terminal():
        return state.returns()[0]
    return min(best_defence(state.child(action)) for action in state.legal_actions())


def test_scoring_agrees():
    rng = Random(12)
    outcomes = set()
    for _ in range(300):
        knocker, defender = random_showdown(rng)
        result = settle(knocker, defender)
        upcard, drawn, *_ = ALL_CARDS - knocker - defender
        state = first_draw(GAME, knocker, defender, upcard, drawn)
        state = knocked(state, drawn, result.knocker.melds)
        # OpenSpiel scores tied deadwood as 0. Our engine makes it an undercut, worth the bonus of
        # 25.
        assert result.points == (best_defence(state) or -25), (knocker, defender)
        outcomes.add(result.outcome)
    assert outcomes == {"gin", "knock", "undercut"}


@pytest.mark.parametrize(
    ("preset", "parameters"),
    [("oklahoma", {"oklahoma": True}), ("old", {"gin_bonus": 20, "undercut_bonus": 10})],
)
def test_house_rules_agree_on_the_limit_who_may_knock_and_the_score(preset, parameters):
    rng, rules, game = Random(13), PRESETS[preset], load_game("gin_rummy", parameters)
    upcards, knocks_allowed = set(), []
    for _ in range(200):
        knocker, defender = random_showdown(rng)
        upcard, drawn = rng.sample(list(ALL_CARDS - knocker - defender), 2)
        deck = stacked_deck(knocker, defender, f"{upcard} {drawn}")
        ours = after(deal(deck, Seat.NORTH, rules), "pass, pass, draw")
        theirs = first_draw(game, knocker, defender, upcard, drawn)
        knocks = [
            move for move in legal_moves(ours.position(Seat.SOUTH)) if move.action is Action.KNOCK
        ]
        assert ours.public.knock_limit == theirs.knock_card()
        assert bool(knocks) == (gin_rummy.KNOCK_ACTION in theirs.legal_actions())
        upcards.add(upcard.rank)
        knocks_allowed.append(bool(knocks))
        if knocks:
            allowed = theirs.child(gin_rummy.KNOCK_ACTION).legal_actions()
            assert sorted(card_id(move.card) for move in knocks) == allowed
            result = play(ours, knocks[0]).showdown().settlement
            points = best_defence(knocked(theirs, knocks[0].card, result.knocker.melds))
            assert result.points == (points or -rules.undercut_bonus)
    assert len(upcards) == 13
    assert all(knocks_allowed) is (preset == "old")

"""Hypothesis generators and settings, shared by the property tests."""

from dataclasses import replace
from random import Random

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st

from game.engine.cards import DECK
from game.engine.moves import DRAW, PASS, TAKE, Action, Move, Seat
from game.engine.position import legal_moves
from game.engine.public import Phase
from game.engine.rules import MAX_TARGET, NEED_AN_UPCARD, NEXT_DEALERS, Rules
from game.engine.state import deal
from game.lab.playing import shuffled_deck, states_of
from game.opponent.habits import plain_move, top_melds_or_knocks
from tests.helpers import random_player


def seeded(examples, **more):
    """Return Hypothesis settings with repeatable examples, no database and no time limits."""
    return settings(
        max_examples=examples,
        derandomize=True,
        database=None,
        deadline=None,
        suppress_health_check=[HealthCheck.too_slow],
        **more,
    )


def knocking_player(rng):
    """Return a strategy that takes what melds, minimises deadwood, and knocks as soon as it can."""

    def choose_move(position):
        wants_top = TAKE in legal_moves(position) and top_melds_or_knocks(position)
        return TAKE if wants_top else plain_move(position)

    return choose_move


def waiting_player(rng):
    """Return a strategy that exhausts the stock, never knocks, and takes the fiftieth card."""
    return _by_preference(rng, lambda public: [TAKE] if public.is_fiftieth_card else [DRAW, PASS])


def taking_player(rng):
    """Return a strategy that takes the top discard until the limit on takes ends the hand."""
    return _by_preference(rng, lambda public: [TAKE])


def _by_preference(rng, preferred):
    def choose_move(position):
        moves = legal_moves(position)
        wanted = [move for move in moves if move in preferred(position.public)]
        discards = [move for move in moves if move.action is Action.DISCARD]
        return rng.choice(wanted or discards or moves)

    return choose_move


# True in two examples out of three, for turning on rules that seldom affect a hand.
usually = st.sampled_from([True, True, False])
bonuses = st.integers(0, 100)
_with_an_upcard = st.builds(
    Rules,
    target=st.sampled_from([100, 0, 1, 30]) | st.integers(0, MAX_TARGET),
    # A high knock limit makes knocks and undercuts common, whatever the strategy.
    knock_limit=st.sampled_from([100, 10, 0]) | st.integers(0, 100),
    gin_bonus=bonuses,
    undercut_bonus=bonuses,
    upcard_sets_limit=st.booleans(),
    spades_double=st.booleans(),
    big_gin=usually,
    big_gin_bonus=bonuses,
    hand_bonus=bonuses,
    game_bonus=bonuses,
    shutout_doubles_points=st.booleans(),
    hollywood=st.booleans(),
    fiftieth_card=usually,
    next_dealer=st.sampled_from(NEXT_DEALERS),
)
rule_sets = st.builds(
    lambda rules, changes: replace(rules, **changes),
    _with_an_upcard,
    st.sampled_from([{}, {}, {"eleven_card_deal": True} | dict.fromkeys(NEED_AN_UPCARD, False)]),
)
seats = st.sampled_from(Seat)
cards = st.sampled_from(DECK)
moves = st.builds(Move, st.sampled_from(Action), st.none() | cards)
rngs = st.integers(0, 2**32).map(Random)
strategies = st.builds(
    lambda player, rng: player(rng),
    st.sampled_from([knocking_player, waiting_player, random_player, taking_player]),
    rngs,
)
# A sorted deck deals ten-card runs, so barely shuffled decks are included to produce gin and big
# gin.
decks = rngs.map(shuffled_deck) | st.builds(
    lambda rng, spread: sorted(DECK, key=lambda card: card.index + spread * rng.random()),
    rngs,
    st.sampled_from([0, 3, 10, 20]),
)


@st.composite
def played_hands(draw):
    """Generate a deck and every state of a hand played from it, under any rules at any score."""
    rules, deck, strategy = draw(rule_sets), draw(decks), draw(strategies)
    points = st.integers(0, max(0, rules.target - 1))
    state = deal(deck, draw(seats), rules, draw(st.tuples(points, points)))
    return deck, list(states_of(state, strategy, strategy))


def decisions_of(states, seat):
    """Return the positions in which it was this seat's turn to move."""
    return [
        state.position(seat)
        for state in states
        if state.public.to_move is seat and state.public.phase is not Phase.OVER
    ]

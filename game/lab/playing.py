"""Plays whole hands between two strategies, using the engine."""

from collections.abc import Iterator
from random import Random

from game.engine.cards import DECK, Card
from game.engine.moves import Seat
from game.engine.public import Phase
from game.engine.result import Result
from game.engine.state import State, play
from game.opponent.levels import Strategy


def shuffled_deck(rng: Random) -> list[Card]:
    return rng.sample(DECK, len(DECK))


def states_of(state: State, south: Strategy, north: Strategy) -> Iterator[State]:
    """Play a hand to its end, yielding the given state and then the state after each move."""
    yield state
    while state.public.phase is not Phase.OVER:
        seat = state.public.to_move
        state = play(state, (south, north)[seat](state.position(seat)))
        yield state


def result_of(final: State) -> Result:
    showdown = final.showdown()
    assert showdown
    return showdown.result


def win_sign(result: Result, seat: Seat) -> int:
    """Return 1 if this seat won the hand, -1 if it lost, and 0 for a dead hand."""
    return {seat: 1, seat.other: -1, None: 0}[result.winner]

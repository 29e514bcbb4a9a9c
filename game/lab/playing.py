"""Whole hands between two strategies, on the engine."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from random import Random

from game.engine.cards import DECK, Card
from game.engine.moves import Move, Seat
from game.engine.position import Position
from game.engine.public import Phase
from game.engine.result import Result
from game.engine.state import State, play
from game.opponent.levels import Strategy


def shuffled_deck(rng: Random) -> list[Card]:
    return rng.sample(DECK, len(DECK))


def states_of(state: State, south: Strategy, north: Strategy) -> Iterator[State]:
    """Every state of a hand, from this one to the end."""
    yield state
    while state.public.phase is not Phase.OVER:
        seat = state.public.to_move
        state = play(state, (south, north)[seat](state.position(seat)))
        yield state


def decisions_in(states: Sequence[State]) -> list[tuple[Position, Move]]:
    """South's moves, each with the view that it was made from."""
    return [
        (before.position(Seat.SOUTH), following.public.history[-1].move)
        for before, following in pairwise(states)
        if before.public.to_move is Seat.SOUTH
    ]


def result_of(last: State) -> Result:
    showdown = last.showdown()
    assert showdown
    return showdown.result

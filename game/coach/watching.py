"""The first turns of a hand, played from a seed for someone to watch."""

from collections.abc import Iterable, Iterator
from random import Random
from typing import NamedTuple

from game.engine.cards import DECK, Card, Cards
from game.engine.melds import deadwood
from game.engine.moves import Action, Move, Seat
from game.engine.position import Position
from game.engine.public import Phase
from game.engine.rules import Rules
from game.engine.state import deal, play
from game.opponent.habits import take_turn, top_melds_or_knocks
from game.opponent.levels import Strategy

ROUNDS = 5


class Watched(NamedTuple):
    seed: int
    positions: list[Position]
    """What the watcher knows at the deal, and then after each of the computer's discards."""
    theirs: Cards
    """The computer's cards at the end, to show with the answer."""

    @property
    def held(self) -> Cards:
        return self.positions[-1].held


def watch(seeds: Iterable[int], watcher: Strategy, computer: Strategy) -> Iterator[Watched]:
    """The hand of each seed, unless it ends too soon."""
    for seed in seeds:
        # Of Random's methods, only random() is promised to give the same numbers in every Python.
        rng = Random(seed)
        deck = [card for _, card in sorted((rng.random(), card) for card in DECK)]
        state = deal(deck, Seat.NORTH, Rules(target=100))
        positions = [state.position(Seat.SOUTH)]
        while len(positions) <= ROUNDS and state.public.phase is not Phase.OVER:
            seat = state.public.to_move
            move = (watcher, computer)[seat](state.position(seat))
            state = play(state, move)
            if seat is Seat.NORTH and move.action is Action.DISCARD:
                positions.append(state.position(Seat.SOUTH))
        if len(positions) > ROUNDS:
            yield Watched(seed, positions, state.held[Seat.NORTH])


def melding_move(position: Position) -> Move:
    """Take only what melds or ends the hand at once, and throw for the least deadwood."""

    def cheapest(position: Position, cards: list[Card]) -> Card:
        return min(cards, key=lambda card: deadwood(position.held - card))

    return take_turn(position, top_melds_or_knocks, cheapest)

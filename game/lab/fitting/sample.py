"""The expert's decisions in seeded hands, under a mix of rules, scores and opponents."""

from collections.abc import Iterator
from dataclasses import replace
from random import Random
from typing import NamedTuple

from game.engine.cards import DECK, Cards
from game.engine.moves import Move, Seat
from game.engine.position import Position
from game.engine.rules import ONE_HAND, PRESETS
from game.engine.state import State, deal, play
from game.opponent import steady
from game.opponent.expert import choose_moves

_RULES = ("standard",) * 7 + ("oklahoma", "straight", "old")
_TARGETS = (100, 100, 100, ONE_HAND)


class ExpertMove(NamedTuple):
    position: Position
    move: Move
    other_held: Cards
    """What the other side really held, which says whether a knock would have been undercut."""


def decisions_in(hands: range) -> Iterator[ExpertMove]:
    """The hands are played in step, so that the expert decides for all of them at once."""
    states = {number: _dealt(number) for number in hands}
    while states := {number: state for number, state in states.items() if not state.showdown()}:
        positions = {
            number: state.position(state.public.to_move) for number, state in states.items()
        }
        # In every other hand, North is steady.
        own = {n: each for n, each in positions.items() if n % 2 or each.seat is Seat.SOUTH}
        moves = dict(zip(own, choose_moves([*own.values()]), strict=True))
        for number, position in positions.items():
            if move := moves.get(number):
                yield ExpertMove(position, move, states[number].held[position.seat.other])
            states[number] = play(states[number], move or steady.choose_move(position))


def _dealt(number: int) -> State:
    rng = Random(f"fitting {number}")
    rules = replace(PRESETS[rng.choice(_RULES)], target=rng.choice(_TARGETS))
    south, north = (max(0, rng.randrange(-20, rules.target)) for _ in Seat)
    return deal(rng.sample(DECK, len(DECK)), rng.choice(list(Seat)), rules, (south, north))

"""The expert's decisions in seeded hands, under a mix of rules, scores and opponents."""

from collections.abc import Iterator
from dataclasses import replace
from random import Random
from typing import NamedTuple

from game.engine.cards import DECK, Cards
from game.engine.moves import Move, Seat
from game.engine.position import Position
from game.engine.rules import ONE_HAND, PRESETS
from game.engine.state import deal, play
from game.opponent import steady
from game.opponent.levels import Strategy

_RULES = ("standard",) * 7 + ("oklahoma", "straight", "old")
_TARGETS = (100, 100, 100, ONE_HAND)


class ExpertMove(NamedTuple):
    position: Position
    move: Move
    other_held: Cards
    """What the other side really held, which says whether a knock would have been undercut."""


def decisions_in_hand(number: int, expert: Strategy) -> Iterator[ExpertMove]:
    rng = Random(f"fitting {number}")
    rules = replace(PRESETS[rng.choice(_RULES)], target=rng.choice(_TARGETS))
    south, north = (max(0, rng.randrange(-20, rules.target)) for _ in Seat)
    players = expert, rng.choice([expert, steady.choose_move])
    state = deal(rng.sample(DECK, len(DECK)), rng.choice(list(Seat)), rules, (south, north))
    while not state.showdown():
        seat = state.public.to_move
        position = state.position(seat)
        move = players[seat](position)
        if players[seat] is expert:
            yield ExpertMove(position, move, state.held[seat.other])
        state = play(state, move)

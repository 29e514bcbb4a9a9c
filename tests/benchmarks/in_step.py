"""Plays many hands in step, so that the expert can decide for all of them at once.

The engine referees every move, and the other players move one at a time, as in the arena.
"""

from typing import NamedTuple

import numpy as np

from game.engine.moves import DRAW
from game.engine.public import Phase
from game.engine.state import play
from game.lab.arena.players import strategy_of
from game.opponent.batch.knowledge import Knowledge, knowledge_of, move_of
from game.opponent.expert.appraisal import trained


class Answer(NamedTuple):
    """A batch player that repeats what the expert decided for one seat of a larger batch."""

    decided: list

    def takes(self, seats):
        return self.decided

    def throws(self, seats):
        return [self.decided[0]], [self.decided[1]]


def expert_moves(positions):
    moves = {}
    for is_throw in (False, True):
        group = [each for each in positions if (each.public.phase is Phase.DISCARD) is is_throw]
        group = [each for each in group if not each.public.both_passed]
        if group:
            seats = Knowledge(*np.hstack([knowledge_of(each) for each in group]))
            decided = trained().throws(seats) if is_throw else [trained().takes(seats)]
            for position, *answer in zip(group, *decided, strict=True):
                moves[id(position)] = move_of(Answer(answer), position)
    return [moves.get(id(position), DRAW) for position in positions]


def play_on(states, names):
    """Plays each hand to its end, between its pair of names. Returns each hand's states."""
    hands = [[state] for state in states]
    while live := [at for at, hand in enumerate(hands) if hand[-1].public.phase is not Phase.OVER]:
        positions = {at: hands[at][-1].position(hands[at][-1].public.to_move) for at in live}
        experts = [at for at in live if names[at][positions[at].seat] == "expert"]
        moves = dict(zip(experts, expert_moves([positions[at] for at in experts]), strict=True))
        for at, position in positions.items():
            name = names[at][position.seat]
            move = moves.get(at) or strategy_of(name, position.seat)(position)
            hands[at].append(play(hands[at][-1], move))
    return hands

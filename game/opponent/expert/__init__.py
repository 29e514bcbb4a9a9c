"""The strongest level: two small networks, trained by `game.opponent.training`."""

from functools import cache

from game.engine.moves import Move
from game.engine.view import View
from game.opponent.batch.knowledge import move_of
from game.opponent.expert import network
from game.opponent.expert.judgement import Expert

__all__: list[str] = []


@cache
def trained() -> Expert:
    return Expert(network.load())


def choose_move(view: View) -> Move:
    return move_of(trained(), view)

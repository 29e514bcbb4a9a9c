"""The strongest level: two small networks, trained by `game.opponent.training`."""

from functools import cache

from game.engine.moves import Move
from game.engine.rules import STANDARD
from game.engine.table import Table
from game.engine.view import View
from game.opponent.batch.knowledge import move_of
from game.opponent.expert import network
from game.opponent.expert.judgement import Expert

__all__: list[str] = []


@cache
def trained(for_house_rules: bool = False) -> Expert:
    return Expert(network.load(network.HOUSE_WEIGHTS if for_house_rules else network.WEIGHTS))


def expert_at(table: Table) -> Expert:
    """The standard networks know one knock limit and one size of bonus; the others are told."""
    rules = table.rules
    in_force = table.knock_limit, rules.gin_bonus, rules.undercut_bonus
    return trained(in_force != (STANDARD.knock_limit, STANDARD.gin_bonus, STANDARD.undercut_bonus))


def choose_move(view: View) -> Move:
    return move_of(expert_at(view.table), view)

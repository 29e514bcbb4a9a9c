"""Players to measure the levels against. Visitors never meet them."""

import numpy as np

from game.engine.cards import Card
from game.engine.melds import arrange
from game.engine.moves import Move
from game.engine.position import Position
from game.engine.rules import STANDARD
from game.lab.baselines import EAGER, Patient, Simple, danger
from game.opponent.batch.knowledge import knowledge_of, move_of
from game.opponent.habits import pseudorandom, take_turn, top_melds_or_knocks
from game.opponent.levels import LEVELS, Strategy


def _simple(knocks_at: int) -> Strategy:
    def choose_move(position: Position) -> Move:
        rng = np.random.default_rng(int(pseudorandom(position) * 2**32))
        return move_of(Simple(rng, knocks_at), position)

    return choose_move


def _cautious(position: Position) -> Move:
    return take_turn(position, top_melds_or_knocks, _safest)


def _safest(position: Position, candidates: list[Card]) -> Card:
    [risks], loose = danger(knowledge_of(position)), arrange(position.held).loose
    return min(candidates, key=lambda card: (card not in loose, risks[card.index], -card.points))


RIVALS: dict[str, Strategy] = {
    "simple": _simple(STANDARD.knock_limit),
    "patient": lambda position: move_of(Patient(), position),
    "eager": lambda position: move_of(EAGER, position),
    "cautious": _cautious,
    "five": _simple(5),
}
BUILT_IN = LEVELS | RIVALS

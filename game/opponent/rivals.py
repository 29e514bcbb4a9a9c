"""Players to measure the levels against. Visitors never meet them."""

import numpy as np

from game.engine.cards import Card
from game.engine.melds import arrange
from game.engine.moves import Move
from game.engine.rules import STANDARD
from game.engine.view import View
from game.opponent.batch.knowledge import knowledge_of, move_of
from game.opponent.batch.yardsticks import EAGER, Patient, Simple, danger
from game.opponent.habits import take_turn, top_melds_or_knocks, whim
from game.opponent.levels import Player


def _simple(knocks_at: int) -> Player:
    def choose_move(view: View) -> Move:
        rng = np.random.default_rng(int(whim(view) * 2**32))
        return move_of(Simple(rng, knocks_at), view)

    return choose_move


def _cautious(view: View) -> Move:
    return take_turn(view, top_melds_or_knocks, _safest)


def _safest(view: View, candidates: list[Card]) -> Card:
    [risks], loose = danger(knowledge_of(view)), arrange(view.hand).loose
    return min(candidates, key=lambda card: (card not in loose, risks[card.index], -card.points))


RIVALS: dict[str, Player] = {
    "simple": _simple(STANDARD.knock_limit),
    "patient": lambda view: move_of(Patient(), view),
    "eager": lambda view: move_of(EAGER, view),
    "cautious": _cautious,
    "five": _simple(5),
}

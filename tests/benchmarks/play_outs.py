"""Measures how far the expert's figures for its three best moves are from rollouts.

The positions are discards of the expert's against `steady`, at 0-0 in a game to 100. Give the
number of positions and of play-outs for each move.
"""

import sys
from functools import partial
from random import Random

import numpy as np

from game.engine import Rules
from game.engine.moves import Seat
from game.engine.public import Phase
from game.engine.state import deal
from game.lab import play_outs
from game.lab.margins import mean_with_margin
from game.lab.playing import shuffled_deck, states_of
from game.lab.workers import parallel_map
from game.opponent import expert, steady
from tests.helpers import decisions_in

LEVEL = "steady"


def compare(count, number):
    """Return an array indexed by move and figure, of (stated value, rollout mean, its margin)."""
    rng, positions = Random(f"play-outs {number}"), []
    while not positions:
        first = deal(shuffled_deck(rng), Seat(number % 2), Rules(target=100))
        decisions = decisions_in(states_of(first, expert.choose_move, steady.choose_move))
        positions = [view for view, _ in decisions if view.public.phase is Phase.DISCARD]
    position = rng.choice(positions)
    leading = dict(list(expert.appraise(position, LEVEL).items())[: play_outs.MOVES_PLAYED_OUT])
    results = play_outs.rollouts(position, [*leading], LEVEL, range(number, number + count))
    played = play_outs.summarise(position, [*leading], LEVEL, results)
    stated = [(each.points, 100 * each.win_chance, each.cost) for each in leading.values()]
    return np.dstack([stated, [each[1:] for each in played]])


def main(positions=100, count=100):
    results = np.array(list(parallel_map(partial(compare, count), range(positions))))
    for rank in range(play_outs.MOVES_PLAYED_OUT):
        for column, name in enumerate(("points", "win %", "cost")):
            stated, real, margin = results[:, rank, column].T
            # Subtract the known variance of the rollouts, to leave only the error of the expert.
            error = np.sqrt(max(0, np.mean((stated - real) ** 2 - (margin / 1.96) ** 2)))
            print(
                f"move {rank + 1}, {name}: stated {stated.mean():.1f}, which is",
                "{:+.1f} ± {:.1f} from play-outs;".format(*mean_with_margin(stated - real)),
                f"root mean square error {error:.1f}",
            )


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))

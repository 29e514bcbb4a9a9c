"""How far the stated figures of the three leading moves are from play-outs.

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

LEVEL = "steady"


def compared(count, number):
    """For each move and for its points, chance and cost: stated, played out, and the margin."""
    rng, positions = Random(f"play-outs {number}"), []
    while not positions:
        first = deal(shuffled_deck(rng), Seat(number % 2), Rules(target=100))
        views = (
            each.position(Seat.SOUTH)
            for each in states_of(first, expert.choose_move, steady.choose_move)
        )
        positions = [
            each
            for each in views
            if (each.public.phase, each.public.to_move) == (Phase.DISCARD, Seat.SOUTH)
        ]
    position = rng.choice(positions)
    leading = dict(list(expert.appraise(position, LEVEL).items())[: play_outs.LEADING_MOVES])
    results = play_outs.play_worlds(position, [*leading], LEVEL, range(number, number + count))
    played = play_outs.summary(position, [*leading], LEVEL, results)
    stated = [(each.points, 100 * each.win_chance, each.cost) for each in leading.values()]
    return np.dstack([stated, [each[1:] for each in played]])


def main(positions=100, count=100):
    found = np.array(list(parallel_map(partial(compared, count), range(positions))))
    for rank in range(play_outs.LEADING_MOVES):
        for column, name in enumerate(("points", "win %", "cost")):
            stated, real, margin = found[:, rank, column].T
            # Play-outs have errors of their own, whose variance is known and is taken out.
            spread_of_gaps = np.sqrt(max(0, np.mean((stated - real) ** 2 - (margin / 1.96) ** 2)))
            print(
                f"move {rank + 1}, {name}: stated {stated.mean():.1f}, which is",
                "{:+.1f} ± {:.1f} from play-outs;".format(*mean_with_margin(stated - real)),
                f"root mean square error {spread_of_gaps:.1f}",
            )


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))

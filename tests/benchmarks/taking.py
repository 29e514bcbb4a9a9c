"""Measures by rollouts the gain from taking a discard that makes only two thirds of a meld.

The games are to 100, against `steady`. The argument is the number of positions to try, both for the
first upcard and for later discards.
"""

import sys
from functools import partial
from random import Random

import numpy as np

from game.coach.advice import Advice
from game.engine import Rules
from game.engine.moves import TAKE, Seat
from game.engine.public import Phase
from game.engine.state import deal
from game.lab import play_outs
from game.lab.margins import mean_with_margin
from game.lab.playing import shuffled_deck, states_of
from game.lab.refit.worths import offers_only_a_combination
from game.lab.workers import parallel_map
from game.opponent import steady

LEVEL, PLAY_OUTS = "steady", 16


def gains(phase, number):
    """Return whether the coach takes, the gain that it states, and the rollouts' gain in points."""
    rng, offers = Random(f"taking {number}"), []
    while not offers:
        first = deal(shuffled_deck(rng), Seat(number % 2), Rules(target=100))
        states = states_of(first, steady.choose_move, steady.choose_move)
        views = (state.position(state.public.to_move) for state in states)
        offers = [e for e in views if e.public.phase is phase and offers_only_a_combination(e)]
    advice = Advice(rng.choice(offers), LEVEL)
    [leave] = (move for move in advice.ranked if move != TAKE)
    numbers = range(number, number + PLAY_OUTS)
    points = play_outs.rollouts(advice.position, [TAKE, leave], LEVEL, numbers)[..., 0].mean(0)
    return advice.best == TAKE, advice.cost(leave) - advice.cost(TAKE), points[0] - points[1]


def main(positions=500):
    for name, phase in (("the first upcard", Phase.OFFER), ("a later discard", Phase.DRAW)):
        results = parallel_map(partial(gains, phase), range(positions))
        takes, stated, played = np.array(list(results)).T
        print(
            "{}: the coach takes {:.0f}% ± {:.0f};".format(name, *mean_with_margin(100 * takes)),
            "it states a gain of {:+.1f} ± {:.1f};".format(*mean_with_margin(stated)),
            "play-outs give {:+.1f} ± {:.1f} points".format(*mean_with_margin(played)),
        )


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))

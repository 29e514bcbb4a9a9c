"""Plays a match on the simulator, which is faster than the arena, on deals not used in training."""

from argparse import ArgumentParser
from contextlib import nullcontext
from dataclasses import replace
from functools import partial

import numpy as np

from game.engine.rules import PRESETS
from game.lab.margins import win_rate_with_interval
from game.lab.simulator import Match, policy_named
from game.lab.workers import parallel_map
from game.opponent.batch.observations import OPPONENTS
from tests.benchmarks.released import COMMIT, ReleasedExpert

SEED = 2000
BATCH_SIZE = 1000


def pair_win_rates(options, first_game):
    """Play one batch of games, and return the first player's win rate in each pair of them."""
    games = min(BATCH_SIZE, options.games - first_game)
    rules = replace(PRESETS[options.rules], target=options.target)
    opponent_kind = OPPONENTS.index(options.players[1] if options.told else None)
    match = Match(rules, games, SEED + first_game, opponent_kind)
    rng = np.random.default_rng([SEED, first_game])
    with ReleasedExpert() if COMMIT in options.players else nullcontext() as released:
        players = [
            (lambda tables: released) if name == COMMIT else partial(policy_named, name, rng)
            for name in options.players
        ]
        while len(match.in_play):
            match.play_hand(players, match.paired_decks())
    return (match.won > 0).reshape(-1, 2).mean(axis=1).tolist()


def main():
    parser = ArgumentParser(description=__doc__)
    kinds = f"as for the arena; person; a file of the expert's weights; or {COMMIT}, for its expert"
    parser.add_argument("players", nargs=2, help=kinds)
    parser.add_argument("--games", type=int, default=2000)
    parser.add_argument("--target", type=int, default=100)
    parser.add_argument("--rules", choices=PRESETS, default="standard")
    parser.add_argument("--told", action="store_true", help="tell the first the second's level")
    options = parser.parse_args()
    first, second = options.players
    options.games += options.games % 2
    if options.told and second not in OPPONENTS:
        parser.error("With --told, the second player must be a level, or person.")
    parts = parallel_map(partial(pair_win_rates, options), range(0, options.games, BATCH_SIZE))
    share, low, high = win_rate_with_interval([rate for part in parts for rate in part])
    print(
        f"{first}{', told,' * options.told} won {share:.1%} ({low:.1%} to {high:.1%})",
        f"of {options.games:,}",
        f"games to {options.target}" if options.target else "one-hand games",
        f"against {second}, under {options.rules} rules",
    )


if __name__ == "__main__":
    main()

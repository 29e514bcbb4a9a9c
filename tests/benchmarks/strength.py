"""The arena's kind of match, several times faster, on deals that training and fitting never use."""

from argparse import ArgumentParser
from contextlib import ExitStack
from dataclasses import replace
from functools import partial

import numpy as np

from game.engine.rules import PRESETS
from game.lab.margins import win_rate_with_interval
from game.lab.simulation.match import Match, all_at_once, player_named
from game.lab.workers import parallel_map
from game.opponent.batch.knowledge import OPPONENTS
from tests.benchmarks.released import COMMIT, ReleasedExpert

SEED = 2000
GAMES_AT_ONCE = 1000


def shares_won(asked, first_game):
    games = min(GAMES_AT_ONCE, asked.games - first_game)
    rules = replace(PRESETS[asked.rules], target=asked.target)
    told = OPPONENTS.index(asked.players[1] if asked.told else None)
    rng = np.random.default_rng([SEED, first_game])
    with ExitStack() as programs:
        players = [
            all_at_once(programs.enter_context(ReleasedExpert()))
            if name == COMMIT
            else player_named(name, rng)
            for name in asked.players
        ]
        return Match(rules, games, SEED + first_game, told).play(players)


def main():
    parser = ArgumentParser(description=__doc__)
    kinds = f"as for the arena; person; a file of the expert's weights; or {COMMIT}, for its expert"
    parser.add_argument("players", nargs=2, help=kinds)
    parser.add_argument("--games", type=int, default=2000)
    parser.add_argument("--target", type=int, default=100)
    parser.add_argument("--rules", choices=PRESETS, default="standard")
    parser.add_argument("--told", action="store_true", help="tell the first the second's level")
    asked = parser.parse_args()
    first, second = asked.players
    asked.games += asked.games % 2
    if asked.told and second not in OPPONENTS:
        parser.error("With --told, the second player must be a level, or person.")
    parts = parallel_map(partial(shares_won, asked), range(0, asked.games, GAMES_AT_ONCE))
    share, low, high = win_rate_with_interval([each for part in parts for each in part])
    print(
        f"{first}{', told,' * asked.told} won {share:.1%} ({low:.1%} to {high:.1%})",
        f"of {asked.games:,}",
        f"games to {asked.target}" if asked.target else "one-hand games",
        f"against {second}, under {asked.rules} rules",
    )


if __name__ == "__main__":
    main()

"""The arena's kind of match, several times faster, on deals that training and fitting never use."""

from argparse import ArgumentParser
from dataclasses import replace

import numpy as np

from game.engine.rules import PRESETS
from game.lab.arena.players import stop_programs
from game.lab.arena.report import with_interval
from game.opponent.batch.knowledge import OPPONENTS
from game.opponent.levels import LEVELS
from tests.benchmarks.matches import Match, player_named

SEED = 2000


def main():
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("players", nargs=2, help="as for the arena, or a file of expert's weights")
    parser.add_argument("--games", type=int, default=2000)
    parser.add_argument("--target", type=int, default=100)
    parser.add_argument("--rules", choices=PRESETS, default="standard")
    parser.add_argument("--told", action="store_true", help="tell the first the second's level")
    asked = parser.parse_args()
    (first, second), games = asked.players, asked.games + asked.games % 2
    if asked.told and second not in LEVELS:
        parser.error("With --told, the second player must be a level.")
    rules = replace(PRESETS[asked.rules], target=asked.target)
    match = Match(rules, games, SEED, OPPONENTS.index(second if asked.told else None))
    rng = np.random.default_rng(SEED + 1)
    share, low, high = with_interval(
        match.play([player_named(each, rng) for each in asked.players])
    )
    stop_programs()
    print(
        f"{first}{', told,' * asked.told} won {share:.1%} ({low:.1%} to {high:.1%}) of {games:,}",
        f"games to {asked.target}" if asked.target else "one-hand games",
        f"against {second}, under {asked.rules} rules",
    )


if __name__ == "__main__":
    main()

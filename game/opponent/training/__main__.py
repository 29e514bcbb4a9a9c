"""Train the expert. docs/opponent.md has the commands that made the weights that ship."""

from argparse import ArgumentParser
from pathlib import Path

from game.opponent.expert import network
from game.opponent.training.schedule import train

if __name__ == "__main__":
    parser = ArgumentParser(prog="python -m game.opponent.training", description=__doc__)
    parser.add_argument("--hands", type=int, default=2_000_000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--out", type=Path, help="default: the file that ships")
    parser.add_argument(
        "--house", action="store_true", help="teach the standard networks house rules"
    )
    arguments = parser.parse_args()
    shipped = network.HOUSE_WEIGHTS if arguments.house else network.WEIGHTS
    train(arguments.hands, arguments.seed, arguments.out or shipped, house=arguments.house)

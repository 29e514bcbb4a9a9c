"""Train the expert. docs/computer.md has the command that made the weights that ship."""

from argparse import ArgumentParser
from pathlib import Path

from game.lab.training.schedule import train
from game.opponent.expert import network

if __name__ == "__main__":
    parser = ArgumentParser(prog="python -m game.lab.training", description=__doc__)
    parser.add_argument("--hands", type=int, default=2_150_400)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument(
        "--out", type=Path, default=network.WEIGHTS, help="default: the file that ships"
    )
    arguments = parser.parse_args()
    train(arguments.hands, arguments.seed, arguments.out)

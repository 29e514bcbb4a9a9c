"""Train the expert further. docs/computer.md has the command that made the weights that ship."""

from argparse import ArgumentParser
from pathlib import Path

from game.lab.training.schedule import Trainer, starting_from, train
from game.opponent.expert import network

if __name__ == "__main__":
    parser = ArgumentParser(prog="python -m game.lab.training", description=__doc__)
    parser.add_argument("start", type=Path, help="the weights to go on from")
    parser.add_argument("--hands", type=int, default=409_600)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument(
        "--out", type=Path, default=network.WEIGHTS, help="default: the file that ships"
    )
    parser.add_argument(
        "--checkpoint", type=Path, help="a file to save the run in, and resume from"
    )
    asked = parser.parse_args()
    if not asked.start.is_file():
        parser.error(f"There is no file {asked.start}.")
    train(Trainer(starting_from(asked.start), asked.seed), asked.hands, asked.out, asked.checkpoint)

"""Rewrite all the data that depends on the expert's weights. Name stages to run only those."""

from argparse import ArgumentParser
from collections.abc import Callable
from operator import call
from pathlib import Path

from game.lab import fitting
from game.lab.refit import marks, puzzles, race, worths
from game.lab.training.league import load_and_check
from game.lab.workers import parallel_map
from game.opponent.expert import network

STAGES: dict[str, Callable[[], None]] = {
    "sharp": fitting.rewrite,
    "race": race.rewrite,
    "worths": worths.rewrite,
    "marks": marks.rewrite,
    "puzzles": puzzles.rewrite,
}
# The stages of one step run in parallel. Each step starts new processes, which read the new files.
_STEPS = ["sharp"], ["race"], ["worths", "marks", "puzzles"]


def main(arguments: list[str] | None = None) -> None:
    parser = ArgumentParser(prog="python -m game.lab.refit", description=__doc__)
    parser.add_argument("stages", nargs="*", metavar="STAGE", help=", ".join(STAGES))
    parser.add_argument("--weights", type=Path, help="first make these the weights that ship")
    options = parser.parse_args(arguments)
    if unknown := [name for name in options.stages if name not in STAGES]:
        parser.error(f"{unknown[0]!r} is not one of the stages: {', '.join(STAGES)}.")
    if options.weights:
        try:
            network.save(load_and_check(options.weights), network.WEIGHTS)
        except ValueError as error:
            parser.error(str(error))
    for step in _STEPS:
        names = [name for name in step if name in (options.stages or STAGES)]
        for name, _ in zip(names, parallel_map(call, [STAGES[n] for n in names]), strict=True):
            print(f"Done: {name}", flush=True)


if __name__ == "__main__":
    main()

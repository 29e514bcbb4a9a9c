"""`python -m game.lab.fitting` rewrites the principles' weights."""

from argparse import ArgumentParser
from pathlib import Path

from game.lab.fitting.fit import HANDS, rewrite
from game.opponent.principles.weights import WEIGHTS_FILE

# With fewer there may be no knock to learn from.
_FEWEST_HANDS = 20


def main(arguments: list[str] | None = None) -> None:
    about = "Fit the principles' weights to the expert's choices."
    parser = ArgumentParser("python -m game.lab.fitting", description=about)
    parser.add_argument("--hands", type=int, default=HANDS, help="default: %(default)s")
    parser.add_argument("--output", type=Path, default=WEIGHTS_FILE, help="default: sharp's own")
    options = parser.parse_args(arguments)
    if options.hands < _FEWEST_HANDS:
        parser.error(f"--hands must be {_FEWEST_HANDS} or more.")
    if options.output.is_dir() or not options.output.parent.is_dir():
        parser.error("--output must name a file in a folder that exists.")
    rewrite(options.hands, options.output)


if __name__ == "__main__":
    main()

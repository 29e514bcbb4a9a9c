"""Train the expert. The same command resumes a run that was stopped."""

import sys
from argparse import ArgumentParser
from dataclasses import fields
from importlib.util import find_spec
from pathlib import Path

from game.lab.training.settings import Settings


def main(arguments: list[str] | None = None) -> None:
    parser = ArgumentParser(prog="python -m game.lab.training", description=__doc__)
    parser.add_argument("folder", type=Path, help="where the run's log and weights are kept")
    parser.add_argument("--hands", type=int, default=2_500_000, help="default: %(default)s")
    for field in fields(Settings):
        flag = "--" + field.name.replace("_", "-")
        parser.add_argument(flag, type=type(field.default), default=field.default, **field.metadata)
    options = vars(parser.parse_args(arguments))
    folder, hands = options.pop("folder"), options.pop("hands")
    if not find_spec("torch"):
        sys.exit("Training needs PyTorch. Install it with: pip install '.[lab]'")
    from game.lab.training.run import resume_or_start, train

    try:
        folder.mkdir(parents=True, exist_ok=True)
        state = resume_or_start(folder, Settings(**options))
    except (OSError, ValueError) as error:
        parser.error(str(error))
    train(state, hands, folder)


if __name__ == "__main__":
    main()

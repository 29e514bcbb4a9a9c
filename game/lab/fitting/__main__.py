"""`python -m game.lab.fitting` rewrites the principles' weights."""

import json
import re
from argparse import ArgumentParser
from pathlib import Path

from tqdm import trange

from game.lab.fitting.fit import fit
from game.lab.fitting.sample import decisions_in
from game.opponent.principles.weights import WEIGHTS_FILE

# With fewer there may be no knock to learn from.
_FEWEST_HANDS = 20
_HANDS_AT_ONCE = 250


def main(arguments: list[str] | None = None) -> None:
    about = "Fit the principles' weights to the expert's choices."
    parser = ArgumentParser("python -m game.lab.fitting", description=about)
    parser.add_argument("--hands", type=int, default=1500, help="default: %(default)s")
    parser.add_argument("--output", type=Path, default=WEIGHTS_FILE, help="default: sharp's own")
    options = parser.parse_args(arguments)
    if options.hands < _FEWEST_HANDS:
        parser.error(f"--hands must be {_FEWEST_HANDS} or more.")
    if options.output.is_dir() or not options.output.parent.is_dir():
        parser.error("--output must name a file in a folder that exists.")
    # disable=None shows the bar on a terminal only.
    starts = trange(0, options.hands, _HANDS_AT_ONCE, leave=False, disable=None)
    batches = (range(options.hands)[start : start + _HANDS_AT_ONCE] for start in starts)
    decisions = [each for batch in batches for each in decisions_in(batch)]
    options.output.write_text(as_json(fit(decisions, print)._asdict()))


def as_json(values: object) -> str:
    """With each list on one line."""
    text = json.dumps(values, indent=2)
    return re.sub(r"\[[^]]*]", lambda found: json.dumps(json.loads(found[0])), text) + "\n"


if __name__ == "__main__":
    main()

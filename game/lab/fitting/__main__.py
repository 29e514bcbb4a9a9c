"""`python -m game.lab.fitting` rewrites the principles' weights."""

import json
import re
from argparse import ArgumentParser
from pathlib import Path

from tqdm import trange

from game.engine.moves import Seat
from game.lab.arena.players import check_name, stop_programs, strategy_of
from game.lab.arena.program import PlayerError
from game.lab.fitting.fit import fit
from game.lab.fitting.sample import ExpertMove, decisions_in_hand
from game.opponent.principles.weights import WEIGHTS_FILE

# With fewer there may be no knock to learn from.
_FEWEST_HANDS = 20


def main(arguments: list[str] | None = None) -> None:
    about = "Fit the principles' weights to the expert's choices."
    parser = ArgumentParser("python -m game.lab.fitting", description=about)
    parser.add_argument("--hands", type=int, default=2500, help="default: %(default)s")
    parser.add_argument("--output", type=Path, default=WEIGHTS_FILE, help="default: sharp's own")
    parser.add_argument("--expert", default="expert", help="a level, a rival or a bot's command")
    options = parser.parse_args(arguments)
    if options.hands < _FEWEST_HANDS:
        parser.error(f"--hands must be {_FEWEST_HANDS} or more.")
    if options.output.is_dir() or not options.output.parent.is_dir():
        parser.error("--output must name a file in a folder that exists.")
    try:
        decisions = decisions_of(options.expert, options.hands)
    except PlayerError as error:
        parser.error(f"--expert must name a player that works. {error}")
    options.output.write_text(as_json(fit(decisions, print)._asdict()))


def decisions_of(name: str, hands: int) -> list[ExpertMove]:
    check_name(name)
    expert = strategy_of(name, Seat.SOUTH)
    try:
        # disable=None shows the bar on a terminal only.
        numbers = trange(hands, unit="hand", leave=False, disable=None)
        return [each for number in numbers for each in decisions_in_hand(number, expert)]
    finally:
        stop_programs()


def as_json(values: object) -> str:
    """With each list on one line."""
    text = json.dumps(values, indent=2)
    return re.sub(r"\[[^]]*]", lambda found: json.dumps(json.loads(found[0])), text) + "\n"


if __name__ == "__main__":
    main()

"""The bot's side of the protocol in docs/interface.md: a position in, a move out."""

from codecs import BOM_UTF8
from collections.abc import Callable, Iterator
from typing import IO

from game.engine.notation.json_line import read_position
from game.engine.position import Position

MAX_LINE = 100_000


def answers(answer: Callable[[Position], object], requests: IO[bytes]) -> Iterator[str]:
    """Yield an answer for each line that is not blank, until the input ends."""
    while line := requests.readline(MAX_LINE + 1):
        try:
            if len(line) > MAX_LINE:
                while line and not line.endswith(b"\n"):
                    line = requests.readline(MAX_LINE)
                raise ValueError(f"A request is at most {MAX_LINE:,} bytes.")
            if not line.removeprefix(BOM_UTF8).strip():
                continue
            position = read_position(line)
        except ValueError as error:
            yield f"error: {error}".encode("unicode_escape").decode()
        else:
            yield str(answer(position))

"""Both ends of the bot protocol in docs/interface.md: a line of JSON in, and a move out."""

import shlex
import shutil
from codecs import BOM_UTF8
from collections.abc import Callable, Iterator
from contextlib import suppress
from select import select
from subprocess import PIPE, Popen, TimeoutExpired
from time import monotonic
from typing import IO

from game.engine.moves import Move, Seat, parse_move
from game.engine.notation.json_line import read_position, write_position
from game.engine.position import Position
from game.lab.rivals import BUILT_IN
from game.opponent.levels import Strategy

MAX_LINE_BYTES = 100_000
MOVE_TIMEOUT_SECONDS = 30.0
EXIT_TIMEOUT_SECONDS = 2.0
# The guard is a shell in the bot's process group, which kills the group when its own input closes.
# The input closes however this process ends, so no bot or child of a bot is ever left running.
_GUARD = ["/bin/sh", "-c", "read line; kill -s KILL 0"]


class PlayerError(Exception):
    """A player could not be started, or did not make a legal move."""


def answers(answer: Callable[[Position], object], requests: IO[bytes]) -> Iterator[str]:
    """Yield the answer to each request line, or an error message. Blank lines are skipped."""
    while line := requests.readline(MAX_LINE_BYTES + 1):
        try:
            if len(line) > MAX_LINE_BYTES:
                while line and not line.endswith(b"\n"):
                    line = requests.readline(MAX_LINE_BYTES)
                raise ValueError(f"A request is at most {MAX_LINE_BYTES:,} bytes.")
            if not line.removeprefix(BOM_UTF8).strip():
                continue
            position = read_position(line)
        except ValueError as error:
            yield f"error: {error}".encode("unicode_escape").decode()
        else:
            yield str(answer(position))


class Program:
    """An external bot running as a subprocess. Calling it with a position returns its move."""

    def __init__(self, command: str) -> None:
        self.command = command
        self.guard = Popen(_GUARD, stdin=PIPE, process_group=0)
        try:
            self.bot = Popen(
                shlex.split(command),
                stdin=PIPE,
                stdout=PIPE,
                bufsize=0,
                process_group=self.guard.pid,
            )
        except OSError as error:
            self.guard.communicate()
            raise PlayerError(f"{command!r} could not be started: {error.strerror}.") from None
        self.failure: PlayerError | None = None

    def __call__(self, position: Position) -> Move:
        if self.failure:
            raise self.failure
        request = write_position(position)
        try:
            return self._ask(request)
        except PlayerError as error:
            self.failure = PlayerError(f"{self.command!r} {error} It was sent {request}")
            raise self.failure from None

    def stop(self) -> None:
        """Close the bot's input, give it a moment to exit, and then kill whatever is left."""
        assert self.bot.stdin
        with self.bot:
            self.bot.stdin.close()
            with suppress(TimeoutExpired):
                self.bot.wait(EXIT_TIMEOUT_SECONDS)
            self.guard.communicate()
            self.bot.kill()

    def _ask(self, request: str) -> Move:
        assert self.bot.stdin
        with suppress(BrokenPipeError):
            self.bot.stdin.write(f"{request}\n".encode())
        if not (answer := self._read_line().decode(errors="replace").strip()):
            raise PlayerError("answered with a blank line.")
        try:
            return parse_move(answer)
        except ValueError:
            raise PlayerError(f"answered {answer[:200]!r}, which is not a move.") from None

    def _read_line(self) -> bytes:
        assert self.bot.stdout
        line = b""
        deadline = monotonic() + MOVE_TIMEOUT_SECONDS
        while not line.endswith(b"\n") and len(line) < MAX_LINE_BYTES:
            if not select([self.bot.stdout], [], [], max(0, deadline - monotonic()))[0]:
                wrote = f"wrote only {line[:200].decode(errors='replace')!r}" if line else ""
                raise PlayerError(
                    f"{wrote or 'was silent'} for {MOVE_TIMEOUT_SECONDS:g} seconds. A bot must"
                    " end each move with a newline and flush its output, as"
                    " print(move, flush=True) does."
                )
            if not (more := self.bot.stdout.read(MAX_LINE_BYTES)):
                raise PlayerError(f"{self._how_it_ended()} before it answered.")
            line += more
        return line

    def _how_it_ended(self) -> str:
        try:
            status = self.bot.wait(EXIT_TIMEOUT_SECONDS)
        except TimeoutExpired:
            return "closed its output"
        return f"exited with status {status}" if status >= 0 else f"was killed by signal {-status}"


_running: dict[tuple[str, Seat], Program] = {}


def check_name(name: str) -> None:
    """Raise PlayerError unless `name` is a built-in player or a command that can be run."""
    with suppress(ValueError, IndexError):
        if name in BUILT_IN or shutil.which(shlex.split(name)[0]):
            return
    raise PlayerError(
        f"{name!r} is neither a program nor one of these players: {', '.join(BUILT_IN)}."
    )


def strategy_of(name: str, seat: Seat) -> Strategy:
    """Return a built-in player or a running program. Each seat gets its own copy of a program."""
    if name in BUILT_IN:
        return BUILT_IN[name]
    if (name, seat) not in _running:
        _running[name, seat] = Program(name)
    return _running[name, seat]


def stop_programs() -> None:
    while _running:
        _running.popitem()[1].stop()

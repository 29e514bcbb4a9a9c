"""An outside program that speaks the bot protocol, used as a strategy."""

import shlex
from contextlib import suppress
from select import select
from subprocess import PIPE, Popen, TimeoutExpired
from time import monotonic

from game.engine.moves import Move, parse_move
from game.engine.notation.json_line import write_position
from game.engine.position import Position
from game.lab.arena.protocol import MAX_LINE

PATIENCE_SECONDS = 30.0
SECONDS_TO_EXIT = 2.0
# The guard shares a process group with the bot, and kills that group when its own input ends.
# That happens however this process ends, so no bot or child of a bot is left running.
_GUARD = ["/bin/sh", "-c", "read line; kill -s KILL 0"]


class PlayerError(Exception):
    """A player could not be started, or did not make a legal move."""


class Program:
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
        """End the bot's input, give it a moment to exit, and then kill whatever is left."""
        assert self.bot.stdin
        with self.bot:
            self.bot.stdin.close()
            with suppress(TimeoutExpired):
                self.bot.wait(SECONDS_TO_EXIT)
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
        line, deadline = b"", monotonic() + PATIENCE_SECONDS
        while not line.endswith(b"\n") and len(line) < MAX_LINE:
            if not select([self.bot.stdout], [], [], max(0, deadline - monotonic()))[0]:
                wrote = f"wrote only {line[:200].decode(errors='replace')!r}" if line else ""
                raise PlayerError(
                    f"{wrote or 'was silent'} for {PATIENCE_SECONDS:g} seconds. A bot must end"
                    " each move with a newline and flush its output, as print(move, flush=True)"
                    " does."
                )
            if not (more := self.bot.stdout.read(MAX_LINE)):
                raise PlayerError(f"{self._how_it_ended()} before it answered.")
            line += more
        return line

    def _how_it_ended(self) -> str:
        try:
            status = self.bot.wait(SECONDS_TO_EXIT)
        except TimeoutExpired:
            return "closed its output"
        return f"exited with status {status}" if status >= 0 else f"was killed by signal {-status}"

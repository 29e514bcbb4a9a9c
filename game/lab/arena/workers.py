"""Spreads a match over worker processes, which never outlive the arena."""

import os
import signal
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from functools import partial
from multiprocessing import parent_process
from threading import Thread, main_thread

from game.engine.rules import Rules
from game.lab.arena.match import Pair, play_pair
from game.lab.arena.players import stop_programs
from game.lab.arena.program import PlayerError


def play_pairs(
    names: tuple[str, str], rules: Rules, seeds: list[str], jobs: int | None
) -> Iterator[Pair]:
    pool = ProcessPoolExecutor(jobs, initializer=_prepare_worker)
    # Ctrl-C ends the arena at once and quietly, as any other signal does. The workers follow it.
    handler = signal.signal(signal.SIGINT, signal.SIG_DFL)
    try:
        yield from pool.map(partial(play_pair, names, rules), seeds, chunksize=4)
    except BrokenProcessPool:
        raise PlayerError("One of the arena's worker processes was killed.") from None
    finally:
        pool.shutdown(cancel_futures=True)
        signal.signal(signal.SIGINT, handler)


def _prepare_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    Thread(target=_exit_with_the_arena, daemon=True).start()
    # A worker runs no atexit functions, but it does wait for its threads.
    Thread(target=_stop_programs_at_exit).start()


def _exit_with_the_arena() -> None:
    arena = parent_process()
    assert arena
    arena.join()
    os._exit(1)


def _stop_programs_at_exit() -> None:
    main_thread().join()
    stop_programs()

"""Spreads work over processes, which never outlive the command that started them."""

import os
import signal
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from multiprocessing import parent_process
from threading import Thread, main_thread
from typing import TypeVar

from game.lab.arena.players import stop_programs

Task = TypeVar("Task")
Answer = TypeVar("Answer")


class WorkerError(Exception):
    pass


def spread(
    work: Callable[[Task], Answer], tasks: Iterable[Task], jobs: int | None = None, chunk: int = 1
) -> Iterator[Answer]:
    """The answers, in order. Unless `jobs` is given, there is a process for each core."""
    pool = ProcessPoolExecutor(jobs, initializer=prepare_worker)
    # Ctrl-C ends the command at once and quietly, as any other signal does. The workers follow it.
    handler = signal.signal(signal.SIGINT, signal.SIG_DFL)
    try:
        yield from pool.map(work, tasks, chunksize=chunk)
    except BrokenProcessPool:
        raise WorkerError("One of the worker processes was killed.") from None
    finally:
        pool.shutdown(cancel_futures=True)
        signal.signal(signal.SIGINT, handler)


def prepare_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    Thread(target=_exit_with_the_parent, daemon=True).start()
    # A worker runs no atexit functions, but it does wait for its threads.
    Thread(target=_stop_programs_at_exit).start()


def _exit_with_the_parent() -> None:
    parent = parent_process()
    assert parent
    parent.join()
    os._exit(1)


def _stop_programs_at_exit() -> None:
    main_thread().join()
    stop_programs()

"""Spreads work over processes, which never outlive the command that started them."""

import os
import signal
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from multiprocessing import parent_process
from threading import Thread, main_thread
from typing import TypeVar

from game.lab.bots import stop_programs

Task = TypeVar("Task")
Output = TypeVar("Output")


class WorkerError(Exception):
    """A worker process died before it finished its task."""


def parallel_map(
    work: Callable[[Task], Output], tasks: Iterable[Task], jobs: int | None = None, chunk: int = 1
) -> Iterator[Output]:
    """Yield `work(task)` for each task in order, using `jobs` processes or one for each core."""
    pool = ProcessPoolExecutor(jobs, initializer=prepare_worker)
    # Let Ctrl-C kill this process at once with no traceback. The workers then exit by themselves.
    handler = signal.signal(signal.SIGINT, signal.SIG_DFL)
    try:
        yield from pool.map(work, tasks, chunksize=chunk)
    except BrokenProcessPool:
        raise WorkerError("One of the worker processes was killed.") from None
    finally:
        pool.shutdown(cancel_futures=True)
        signal.signal(signal.SIGINT, handler)


def prepare_worker() -> None:
    """Make this worker exit when its parent does, and stop its external bots when it ends."""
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

"""An ordered map over worker processes, in constant memory."""

import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from typing import Any

from extractor.errors import WikianchorError

MAX_PENDING_ITEMS = 3  # per process

_function: Callable[[Any], Any]


def map_in_processes[Item, Output](
    function: Callable[[Item], Output], items: Iterable[Item], process_count: int, *, reads_all: bool = False
) -> Iterator[Output]:
    """`function` is pickled once per process. A `process_count` of 0 starts one process per available core.

    `reads_all` queues every item at once, so that a slow one leaves no process idle.
    """
    process_count = process_count or os.process_cpu_count() or 1
    pending: deque[Future[Output]] = deque()
    pool = ProcessPoolExecutor(process_count, initializer=_start_worker, initargs=(function,))
    try:
        for future in _submit_items(pool, items):
            pending.append(future)
            if not reads_all and len(pending) > process_count * MAX_PENDING_ITEMS:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    except BrokenProcessPool as error:
        raise WikianchorError("A worker process died, possibly out of memory. Try fewer --jobs.") from error
    finally:
        pool.shutdown(cancel_futures=True)


def _submit_items(pool: ProcessPoolExecutor, items: Iterable[object]) -> Iterator[Future[Any]]:
    """A read error is queued after the preceding items, so their results are yielded as with one process."""
    try:
        for item in items:
            yield pool.submit(_call_function, item)
    except (WikianchorError, OSError) as error:
        failed: Future[Any] = Future()
        failed.set_exception(error)
        yield failed


def _start_worker(function: Callable[[Any], Any]) -> None:
    global _function
    _function = function
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent is not None
    parent.join()
    os._exit(1)


def _call_function(item: object) -> Any:
    return _function(item)

"""Cutting work into blocks, and sharing them among the processor's cores."""

import os
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import cache
from threading import RLock

from threadpoolctl import ThreadpoolController

CACHED = 2**21  # this many bytes stay in the processor's cache from one step to the next
MOST_THREADS = 8  # each one holds a block of distances
_limiting = RLock()  # the limit on BLAS is global, so one job at a time may set and restore it


@contextmanager
def borrowed_threads(worthwhile: bool) -> Iterator[int]:
    """Take over as many threads as BLAS may use, so that the steps between products gain too.

    A small job gets one: BLAS's own threads spin on after a product, and hold up the browser.
    """
    with _limiting:
        threads = min(_allowed_threads(), MOST_THREADS) if worthwhile else 1
        with _blas().limit(limits=1):
            yield threads


def for_each(step: Callable, items: Sequence, threads: int) -> None:
    """Call `step` on every item. Each thread, this one included, takes the next when it is free."""
    waiting = iter(items)

    def work() -> None:
        for item in waiting:
            step(item)

    others = []
    try:
        for _ in range(min(threads, len(items)) - 1):
            others.append(_pool(os.getpid()).submit(work))
    except RuntimeError:  # Python in a browser can't start a thread
        _pool.cache_clear()  # or the pool would keep the job, and its arrays, forever
    try:
        work()
    finally:
        deque(waiting, maxlen=0)  # after an interrupt, leave the others nothing more to take
        for other in others:
            if not other.cancel():
                other.result()


def blocks(n_items: int, size: int, threads: int = 1) -> list[slice]:
    """Nearly equal slices of at most `size` items, the same number for each thread."""
    count = threads * -(-n_items // (max(size, 1) * threads))
    step = -(-n_items // count) if count else 1
    return [slice(start, start + step) for start in range(0, n_items, step)]


def cached_blocks(n_rows: int, row_bytes: int) -> list[slice]:
    return blocks(n_rows, CACHED // row_bytes)


def _allowed_threads() -> int:
    """threadpoolctl can't see every BLAS, such as Apple's Accelerate. Then every core counts."""
    return min(
        (library.num_threads for library in _blas().lib_controllers), default=os.cpu_count() or 1
    )


@cache
def _blas() -> ThreadpoolController:
    return ThreadpoolController().select(user_api="blas")


@cache
def _pool(process: int) -> ThreadPoolExecutor:
    """One pool a process: a forked child inherits the pool, but none of its threads."""
    return ThreadPoolExecutor(MOST_THREADS - 1)

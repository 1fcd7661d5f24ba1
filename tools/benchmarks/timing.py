"""A stopwatch, and the rows of the benchmark's Markdown table."""

import os
import platform
import time
from collections.abc import Callable
from functools import partial
from importlib.metadata import version
from typing import Any, NamedTuple

MOST_RUNS = 25
BUDGET = 2.0  # seconds; no new run starts after this
REST = 0.3  # seconds; a BLAS's threads keep spinning after a job, and would slow the next library

HEADER = (
    "| Job | n | Against | Ours | Theirs | Speed-up | Target | Met | Products | Same result |\n"
    "|---|--:|---|--:|--:|--:|--:|---|--:|---|"
)


class Timed(NamedTuple):
    seconds: float
    result: Any


class Row(NamedTuple):
    """One line of the table. A missed target is only reported; a different result is a failure."""

    cells: list[str]
    met: bool
    products: str
    same: bool | None  # None where there is no result to compare

    def __str__(self) -> str:
        met, same = (
            {True: "yes", False: "NO", None: ""}[verdict] for verdict in (self.met, self.same)
        )
        return f"| {' | '.join([*self.cells, met, self.products, same])} |"


def timed(job: Callable[[], Any]) -> Timed:
    """The quickest of several runs, each from scratch, and the last one's result."""
    time.sleep(REST)
    times: list[float] = []
    while not times or (len(times) < MOST_RUNS and sum(times) < BUDGET):
        start = time.perf_counter()
        result = job()
        times.append(time.perf_counter() - start)
    return Timed(min(times), result)


def at_its_best(job: Callable[[int | None], object]) -> float:
    """The better of scikit-learn's `n_jobs=None` and `n_jobs=-1`."""
    return min(timed(partial(job, jobs)).seconds for jobs in (None, -1))


def race(
    job: str,
    n: int | None,
    against: str,
    ours: float,
    theirs: float,
    *,
    target: float,
    same: bool | None = None,
    product: float | None = None,
) -> Row:
    """Compare two times in seconds. `product` is the time of the job's one matrix product."""
    times = [f"{1000 * seconds:,.1f} ms" for seconds in (ours, theirs)]
    cells = [
        job,
        "" if n is None else f"{n:,}",
        against,
        *times,
        f"{theirs / ours:.2f}x",
        f"{target:.3g}x",
    ]
    products = "" if product is None else f"{ours / product:.2f}"
    return Row(cells, theirs / ours >= target, products, same)


def describe_machine() -> str:
    packages = ", ".join(f"{name} {version(name)}" for name in ("numpy", "scikit-learn", "pillow"))
    system = f"{platform.system()} on {platform.machine()}, {os.cpu_count()} cores"
    return f"{system}; Python {platform.python_version()}, {packages}"

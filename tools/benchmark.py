"""Time the helpers against their peers, and check that the fast results equal the slow ones.

    python -m tools.benchmark [DATA] [--gasoline CSV]

docs/performance.md explains the table. The exit status is 1 if any result differs.
"""

import argparse
import os
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

from helpers import load_dataset
from tools.benchmarks.images import fill_up
from tools.benchmarks.knn import knn_rows, memory_row
from tools.benchmarks.loading import loading_rows
from tools.benchmarks.permutation import permutation_rows
from tools.benchmarks.press import press_rows
from tools.benchmarks.report import report_rows
from tools.benchmarks.sliders import slider_rows
from tools.benchmarks.tables import table_rows
from tools.benchmarks.timing import HEADER, Row, describe_machine
from tools.benchmarks.website import website_rows

SLOWING = ("OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE")  # they override NumPy's own, better choice
SMALL, LARGE, HUGE = 2_400, 24_000, 60_000


def all_rows(options: argparse.Namespace) -> Iterator[Row]:
    data = load_dataset(options.data)
    small = data.sample(min(len(data), SMALL))[0]
    yield from knn_rows(small, options.recipe, with_refits=True)
    yield from loading_rows(Path(options.data), small, options.recipe)
    yield from press_rows(options.gasoline)
    yield from table_rows(SMALL)
    yield from report_rows(options.quick)
    if not options.quick:
        yield from permutation_rows(data, options.recipe)
        yield from table_rows(LARGE)
        yield from knn_rows(fill_up(data, LARGE), options.recipe, with_refits=False)
        yield memory_row(fill_up(data, HUGE), options.recipe)
        yield from slider_rows(options.data)
        yield from website_rows()


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", nargs="?", default="digits", help="whatever load_dataset takes")
    parser.add_argument("--gasoline", type=Path, help="a CSV file: a header, then y and X in rows")
    parser.add_argument("--recipe", default="pixels", help="how to vectorize the images")
    parser.add_argument("--quick", action="store_true", help="skip the large sizes and the browser")
    return parser.parse_args()


def main() -> int:
    options = parse_options()
    if any(name in os.environ for name in SLOWING):  # BLAS has read them already: start afresh
        clean = {name: value for name, value in os.environ.items() if name not in SLOWING}
        return subprocess.call([sys.executable, "-m", "tools.benchmark", *sys.argv[1:]], env=clean)
    print(describe_machine(), HEADER, sep="\n\n")
    all_same = True
    for row in all_rows(options):
        print(row, flush=True)
        all_same &= row.same is None or row.same
    return 0 if all_same else 1


if __name__ == "__main__":
    sys.exit(main())

"""Exact nearest-neighbor search. It is written for speed, and no lesson depends on reading it.

Rows rank as `((X_train - query) ** 2).sum(axis=1)` ranks them in float64, on any processor. Each
method below keeps only the answers that it can prove, and leaves the other queries to the next:

1. tree.py, for many short rows; or shadows.py, for many long ones.
2. product.py, in float32 and then in float64.
3. The definition itself, in ranking.py, which also decides wherever rounding leaves a doubt.

Sizes only decide which methods are tried, and never the result. The limits on them were found by
timing the methods against each other, on a processor with AVX-512.
"""

from collections.abc import Callable, Iterator
from functools import cached_property, partial

import numpy as np
from numpy.typing import NDArray

from helpers.models.search.copies import distinct_rows, has_many_copies, without_spare_copies
from helpers.models.search.cores import blocks, borrowed_threads, for_each
from helpers.models.search.product import Product
from helpers.models.search.ranking import Answer, by_definition
from helpers.models.search.shadows import Shadows
from helpers.models.search.tree import Tree, tree_pays

THREADED_WORK = 5e7  # multiplications, about a millisecond: less is over before a thread starts
MANY_QUERIES = 200  # fewer don't repay building a tree
BLOCK_DISTANCES = 2**21  # a thread holds 8 MB of them at once, which a processor's cache can keep
FEWEST_IN_BLOCK = 32  # a product of fewer queries spends its time on reading the training rows
MOST_IN_BLOCK = 256  # more make it no quicker
LISTED = 2**15  # neighbors in one block's lists, which are copied many times over

Method = Callable[[NDArray, int], Answer]


def nearest(X_train: NDArray, X_test: NDArray, k: int) -> NDArray:
    """Each test row's k nearest training rows, nearest first; ties go to the lower row number.

    X_train is (n, d), X_test is (m, d), both finite, and the result is (m, k), for k up to n.

    >>> nearest(np.array([[0], [4], [2]]), np.array([[3]]), k=2)
    array([[1, 2]])
    """
    return Index(X_train).nearest(X_test, k)


class Index:
    """Training rows for many searches. They are prepared by the first search."""

    def __init__(self, X: NDArray) -> None:
        self.X = X
        self._thinned: dict[int, tuple[NDArray, Index]] = {}  # for the last k: the rows that count

    def nearest(self, queries: NDArray, k: int) -> NDArray:
        k = int(k)  # a small NumPy integer would overflow
        if len(queries) == 0 or not self._has_many_copies:
            return self._search(queries, k)
        if not (thinned := self._thinned.get(k)):
            rows = without_spare_copies(self.X, k)
            thinned = rows, Index(self.X[rows])
            self._thinned = {k: thinned}
        (rows, index), (distinct, which) = thinned, distinct_rows(queries)
        return rows[index._search(distinct, k)][which]

    def _search(self, queries: NDArray, k: int) -> NDArray:
        (n, d), m = self.X.shape, len(queries)
        found, is_proved = np.empty((m, k), dtype=np.intp), np.zeros(m, dtype=bool)

        def answer(method: Method, some: NDArray) -> None:
            with np.errstate(all="ignore"):  # what overflows is never taken as proved
                found[some], is_proved[some] = method(queries[some], k)

        # Choosing among a row's distances takes about as long as 50 more columns would.
        with borrowed_threads(m * n * (d + 50) > THREADED_WORK) as threads:
            methods = self._methods(m, k, threads)
            while len(pending := np.flatnonzero(~is_proved)):
                method, block_size = next(methods)
                sharing = threads if len(pending) > FEWEST_IN_BLOCK else 1
                parts = [pending[part] for part in blocks(len(pending), block_size, sharing)]
                for_each(partial(answer, method), parts, threads)
        return found

    def _methods(self, m: int, k: int, threads: int) -> Iterator[tuple[Method, int]]:
        """The quickest first, each prepared only if it is reached, with its queries per block."""
        n, d = self.X.shape
        if m >= MANY_QUERIES and tree_pays(n, d, k):
            for length in (k + 1, 4 * k + 16):  # the longer lists are for ties
                yield partial(self._tree.search, length), LISTED // length
        fitting = min(BLOCK_DISTANCES // n, LISTED // k, MOST_IN_BLOCK)
        block_size = max(fitting, FEWEST_IN_BLOCK)
        if self._shadows.get_ready(m, k, threads):
            for times in (1, 4):
                yield partial(self._shadows.search, times * self._shadows.length(k)), block_size
        yield self._in_float32.search, block_size
        yield self._in_float64.search, block_size // 2
        yield partial(by_definition, self.X), FEWEST_IN_BLOCK

    @cached_property
    def _has_many_copies(self) -> bool:
        return has_many_copies(self.X)

    @cached_property
    def _tree(self) -> Tree:
        return Tree(self.X)

    @cached_property
    def _shadows(self) -> Shadows:
        return Shadows(self._in_float32)

    @cached_property
    def _in_float32(self) -> Product:
        return Product(self.X, np.float32)

    @cached_property
    def _in_float64(self) -> Product:
        return Product(self.X, np.float64)

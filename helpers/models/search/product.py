"""All distances at once, as |x|² - 2 x·q + |q|², and how far they can be trusted."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from helpers.models.search.copies import spread_sample
from helpers.models.search.cores import cached_blocks
from helpers.models.search.lists import LOST_BITS, limit_for, rows_within, sort_lists
from helpers.models.search.ranking import Answer, settle

EXACT_LENGTH = 2**22  # up to this |x|², every partial sum is a whole number that float32 holds


class Points(NamedTuple):
    """Rows made ready for a product."""

    rows: NDArray
    lengths: NDArray  # each |x|²
    are_exact: bool  # small whole numbers, on which a product makes no error
    are_usable: bool  # not so large that it overflows


class Product:
    """The training rows, in one floating-point type."""

    def __init__(self, X: NDArray, dtype: type[np.floating]) -> None:
        self.X, self.dtype = X, dtype
        # A sum of d terms is off by at most d roundings, here and in the definition; 8 more cover
        # the steps around the sum. This is the error for each unit of |x|² + |q|².
        self.rounding = (X.shape[1] + 8) * (float(np.finfo(dtype).eps) + 2.0**-52)
        with np.errstate(all="ignore"):
            self.center: NDArray | None = None
            if not self.prepare(sample := spread_sample(X, 15)).are_exact:
                self.center = center_of(sample.astype(np.float64))
            self.train = self.prepare(X)

    def prepare(self, X: NDArray) -> Points:
        moved = X if self.center is None else np.subtract(X, self.center, dtype=np.float64)
        rows = np.ascontiguousarray(moved, dtype=self.dtype)
        lengths = np.vecdot(rows, rows)
        longest = lengths.max()
        are_usable = longest < np.finfo(self.dtype).max / 16 and self.rounding < 0.01
        are_exact = self.center is None and longest <= EXACT_LENGTH and is_whole(X)
        return Points(rows, lengths, are_exact, are_usable)

    def search(self, queries: NDArray, k: int) -> Answer:
        test = self.prepare(queries)
        if not (self.train.are_usable and test.are_usable):
            return np.zeros((len(queries), k), dtype=np.intp), np.zeros(len(queries), dtype=bool)
        scores = (-2 * test.rows) @ self.train.rows.T
        scores += self.train.lengths  # |q|² is the same for a whole row, so it can wait
        lengths = test.lengths[:, None].astype(np.float64)
        kth = limit_for(scores, k)[:, None] + lengths
        reach = self.reach(kth, test)
        limits = (reach - lengths).astype(self.dtype)[:, 0]
        is_proved = np.ones(len(queries), dtype=bool)
        if self.dtype == np.float32:
            # Where rounding blurs many rows, float64 is quicker than measuring each. Such a query
            # gets a stand-in list, and its answer is not used.
            blurred = np.flatnonzero(reach > 1.1 * kth)
            crowded = blurred[(scores[blurred] <= limits[blurred, None]).sum(axis=1) > 4 * k + 16]
            is_proved[crowded], scores[crowded, :k], limits[crowded] = False, -np.inf, -np.inf
        near, rows = rows_within(scores, limits)
        return self.first(queries, test, *sort_lists(near + lengths, rows), k), is_proved

    def first(
        self, queries: NDArray, test: Points, distances: NDArray, rows: NDArray, k: int
    ) -> NDArray:
        """The true first k of each sorted list."""
        if self.train.are_exact and test.are_exact:
            return rows[:, :k]
        return settle(self.X, queries, rows, distances, self.reach(distances, test), k)

    def reach(self, distances: NDArray, test: Points) -> NDArray:
        """A row computed as farther than this is truly farther than one computed at `distances`.

        Each of the two is off by at most rounding * (|x|² + |q|²), and |x|² is at most
        2 |q|² + 2 distance. That makes 4 and 6 below, and the halves are to spare.
        """
        if self.train.are_exact and test.are_exact:
            return distances
        lengths = test.lengths[:, None].astype(np.float64)
        underflow = 16 * (self.X.shape[1] + 8) * float(np.finfo(self.dtype).tiny)
        share = 1 + 4.5 * self.rounding + LOST_BITS
        return share * np.maximum(distances, 0) + (6.5 * self.rounding * lengths + underflow)


def center_of(sample: NDArray) -> NDArray | None:
    """A point to measure from, if that makes the rows much shorter, and so their errors smaller."""
    median = np.sort(sample, axis=0)[len(sample) // 2]  # unlike a mean, it ignores an outlier
    spread = np.sort(np.square(sample - median).sum(axis=1))[len(sample) // 2]
    return median if median @ median > 4 * spread else None


def is_whole(X: NDArray) -> bool:
    parts = cached_blocks(len(X), 8 * X.shape[1])
    return X.dtype.kind != "f" or all((np.rint(X[part]) == X[part]).all() for part in parts)

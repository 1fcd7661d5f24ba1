"""Short sorted lists of near rows, out of a table of all the distances."""

import numpy as np
from numpy.typing import NDArray

ROW_BITS = 2**29 - 1  # the bits that a float64 has beyond a float32's precision
LOST_BITS = 2.0**-21  # giving those up moves a distance by at most a quarter of this share


def limit_for(scores: NDArray, count: int) -> NDArray:
    """For each row of `scores`, a value that `count` entries or a few more don't exceed.

    Taking minima costs far less than selecting. So the entries are dealt into groups, and the
    selection is among the groups' minima. With 4 groups for each, about 15% more slip through.
    """
    m, n = scores.shape
    n_groups = min(n, 4 * max(count, int(n**0.5)))
    minima = scores[:, : n - n % n_groups].reshape(m, -1, n_groups).min(axis=1)
    minima.partition(count - 1)
    return minima[:, count - 1]


def rows_within(scores: NDArray, limits: NDArray) -> tuple[NDArray, NDArray]:
    """The entries up to each row's limit, and their positions. Infinity fills up shorter lists."""
    m, n = scores.shape
    is_within = scores <= limits[:, None]
    if is_within.all():
        return scores, np.arange(n)
    places, starts = np.flatnonzero(is_within), n * np.arange(m + 1)
    sizes = np.diff(np.searchsorted(places, starts))
    is_filled = np.arange(sizes.max()) < sizes[:, None]
    values, rows = np.full(is_filled.shape, np.inf), np.zeros(is_filled.shape, dtype=np.int64)
    values[is_filled], rows[is_filled] = scores.take(places), places - starts[:-1].repeat(sizes)
    return values, rows


def sort_lists(distances: NDArray, rows: NDArray) -> tuple[NDArray, NDArray]:
    """Sort by distance, then by row, in one go: the row number replaces a float's last bits."""
    bits = np.maximum(distances, 0, dtype=np.float64).view(np.int64)  # negatives sort backward
    keys = np.sort(bits & ~ROW_BITS | rows)
    return (keys & ~ROW_BITS).view(np.float64), keys & ROW_BITS

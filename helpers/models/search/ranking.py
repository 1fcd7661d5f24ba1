"""From distances that are nearly right to the ranking that is exactly right."""

import numpy as np
from numpy.typing import NDArray

from helpers.models.search.cores import cached_blocks

Answer = tuple[NDArray, NDArray]  # each query's k nearest rows (m, k), and whether that is proved


def true_distances(X: NDArray, rows: NDArray, queries: NDArray, owners: NDArray) -> NDArray:
    """The definition of distance, for each pair of a training row and a query."""
    distances = np.empty(len(rows))
    queries = queries.astype(np.float64, order="C")
    for part in cached_blocks(len(rows), 8 * X.shape[1]):
        gaps = X[rows[part]].astype(np.float64, order="C", copy=False)
        gaps -= queries.take(owners[part], axis=0)
        distances[part] = np.square(gaps, out=gaps).sum(axis=1)
    return distances


def by_definition(X: NDArray, queries: NDArray, k: int) -> Answer:
    """The last resort, for numbers so large that a matrix product overflows."""
    rows = np.arange(len(X))
    each = (true_distances(X, rows, query[None], np.zeros_like(rows)) for query in queries)
    return np.array([np.argsort(d, kind="stable")[:k] for d in each]), np.ones(len(queries), bool)


def settle(
    X: NDArray, queries: NDArray, rows: NDArray, distances: NDArray, reach: NDArray, k: int
) -> NDArray:
    """The first k of each query's list, with the definition deciding between close rows.

    `rows` is (m, length), sorted by `distances`. A row that is listed as farther than another's
    `reach` truly is farther, so only the rows within each other's reach need measuring.
    """
    is_close = distances[:, 1:] <= np.minimum(reach[:, :-1], reach[:, k - 1, None])
    in_doubt = np.zeros(rows.shape, dtype=bool)
    in_doubt[:, 1:] = is_close
    in_doubt[:, :-1] |= is_close
    if in_doubt.any():
        owners, close = np.flatnonzero(in_doubt) // rows.shape[1], rows[in_doubt]
        ranks = np.unique(true_distances(X, close, queries, owners), return_inverse=True)[1]
        # One number that sorts by query, then distance, then row, is quicker than np.lexsort.
        order = np.ravel_multi_index((owners, ranks, close), (len(rows), len(ranks), len(X)))
        rows[in_doubt] = np.sort(order) % len(X)
    return rows[:, :k]

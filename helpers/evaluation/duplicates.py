"""Finding rows that are copies of one another, or nearly so."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from helpers.checks import as_table, check_count
from helpers.language import say
from helpers.models.search import nearest


def first_copy(X: ArrayLike) -> NDArray:
    """For each row of an (n, d) table, the number of the first row that equals it.

    >>> first_copy([[5, 1], [2, 2], [5, 1], [0, 3]])
    array([0, 1, 0, 3])
    """
    _, first, kind = np.unique(as_table(X), axis=0, return_index=True, return_inverse=True)
    return first[kind.ravel()]


def usable_rows(X: NDArray, y: NDArray) -> NDArray:
    """All rows but blank ones, and copies, which would be tested against themselves.

    A copy under another label stays, so that the contradiction shows among the mistakes.
    """
    _, class_of = np.unique(y, return_inverse=True)
    rows = np.unique(first_copy(np.column_stack([first_copy(X), class_of])))
    return rows[X[rows].any(axis=1)]


def nearest_other(X: NDArray) -> NDArray:
    """For each row of an (n, d) table, the number of the nearest row that is not itself.

    >>> nearest_other(np.array([[0, 0], [3, 4], [3, 4]]))
    array([1, 2, 1])
    """
    pairs = nearest(X, X, 2)
    return np.where(pairs[:, 0] == np.arange(len(X)), pairs[:, 1], pairs[:, 0])


def distance_to_nearest(X: ArrayLike) -> NDArray:
    """For each row of an (n, d) table, how far away the nearest other row is.

    >>> distance_to_nearest([[0, 0], [3, 4], [3, 4]])
    array([5., 0., 0.])
    """
    X = as_table(X)
    check_count(say("The number of rows"), len(X), smallest=2)
    return np.linalg.norm(X[nearest_other(X)].astype(float) - X, axis=1)

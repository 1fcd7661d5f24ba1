"""Choosing k for a table. The inner loop follows the same rules as the outer one."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from helpers.evaluation.k_curves import predict_by_k
from helpers.models.preparation import Cells, prepare
from helpers.splits.folds import Folds
from helpers.splits.groups import ten_folds

KS = (1, 3, 5, 7, 9, 11, 15, 21, 31)


def best_k_for_table(
    cells: Cells, y: NDArray, groups: NDArray | None, ks: Sequence[int] = KS
) -> int:
    """The k that gets most rows right in 10-fold CV. Of equals, the first in `ks` wins.

    Groups stay whole. With nothing to cross-validate on, such as one group, k is the smallest.
    """
    if len(np.unique(groups) if groups is not None else y) < 2:
        return min(ks)
    folds = ten_folds(y, groups)
    fewest_training_rows = len(y) - np.bincount(folds.fold_of).max()
    ks = [k for k in ks if k <= fewest_training_rows] or [1]
    return ks[int(table_curve(cells, y, folds, ks).argmax())]


def table_curve(cells: Cells, y: NDArray, folds: Folds, ks: Sequence[int]) -> NDArray:
    """KNN's pooled accuracy for each k. Each fold is prepared from its own training rows."""
    n_right = np.zeros(len(ks), dtype=int)
    for train, test in folds:
        X, train = prepare(cells[train], cells), in_random_order(train)
        n_right += (predict_by_k(X[train], y[train], X[test], ks) == y[test]).sum(axis=1)
    return n_right / len(y)


def in_random_order(rows: NDArray) -> NDArray:
    """Of equally near rows, the first one votes. In a file sorted by class, one class would."""
    return np.random.default_rng(0).permutation(rows)

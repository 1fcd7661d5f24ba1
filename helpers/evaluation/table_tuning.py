"""Choosing k for a table. The inner loop follows the same rules as the outer one."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from helpers.evaluation.k_curves import predict_by_k
from helpers.models.preparation import Cells, prepare
from helpers.splits.folds import Split
from helpers.splits.rules import Rules

KS = (1, 3, 5, 7, 9, 11, 15, 21, 31)


def best_k_for_table(cells: Cells | NDArray, rules: Rules, ks: Sequence[int] = KS) -> int:
    """The k that gets most rows right in the splits of `rules`. Of equals, the first in `ks` wins.

    With nothing to cross-validate on, such as one group, k is the smallest.
    """
    if not (splits := rules.splits()):
        return min(ks)
    fewest_training_rows = min(len(split.train) for split in splits)
    ks = [k for k in ks if k <= fewest_training_rows] or [1]
    return ks[int(table_curve(cells, rules.classes, splits, ks, rules.seed).argmax())]


def table_curve(
    cells: Cells | NDArray, y: NDArray, splits: Sequence[Split], ks: Sequence[int], seed: int = 0
) -> NDArray:
    """KNN's pooled accuracy for each k. A table is prepared from each split's training rows."""
    right = []
    for train, test in splits:
        X = prepare(cells[train], cells) if isinstance(cells, Cells) else cells
        train = in_random_order(train, seed)
        right.append(predict_by_k(X[train], y[train], X[test], ks) == y[test])
    return np.hstack(right).mean(axis=1)


def in_random_order(rows: NDArray, seed: int) -> NDArray:
    """Of equally near rows, the first one votes. In a file sorted by class, one class would."""
    return np.random.default_rng(seed).permutation(rows)

"""Holdout, tried at many training sizes and with many seeds."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from helpers.evaluation.table import NeighborTable
from helpers.models.knn import DEFAULT_K
from helpers.splits.holdout import holdout

TRAIN_SIZES = np.arange(20, 100, 5) / 100  # 0.20, 0.25, ..., 0.95


def holdout_curves(X: ArrayLike, y: ArrayLike, n_seeds: int, k: int = DEFAULT_K) -> NDArray:
    """KNN's holdout scores: one row for each seed, one column for each of TRAIN_SIZES."""
    table = NeighborTable(X, y)
    splits = [holdout(y, size, seed=seed) for seed in range(n_seeds) for size in TRAIN_SIZES]
    return table.cross_validate(splits, k).fold_scores.reshape(n_seeds, len(TRAIN_SIZES))

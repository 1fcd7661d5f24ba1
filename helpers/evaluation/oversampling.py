"""Copying the rare rows until the classes are even: before the split, and inside the folds."""

from typing import Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from helpers.evaluation.loop import by_row_number
from helpers.evaluation.roc import as_true_or_false, auc
from helpers.evaluation.thresholds import held_out_scores
from helpers.language import say
from helpers.models.knn import KNNClassifier
from helpers.splits.k_fold import stratified_k_fold


def oversample(y: ArrayLike) -> NDArray:
    """Row numbers in which the rarer class is repeated until it is as common as the other.

    >>> oversample([False, True, False, False])
    array([0, 2, 3, 1, 1, 1])
    """
    y = as_true_or_false(y, "y")
    rare, common = sorted([np.flatnonzero(y), np.flatnonzero(~y)], key=len)
    if len(rare) == 0:
        raise ValueError(say("y holds only one class, so there are no rare rows to copy."))
    return np.concatenate([common, np.resize(rare, len(common))])


class OversampledKNN(KNNClassifier):
    """KNN that makes the copies in `fit`, from its training rows alone."""

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        rows = oversample(y)
        X, y = by_row_number(X, y)
        return super().fit(X[rows], y[rows])


def before_and_inside(X: NDArray, y: NDArray, k: int) -> tuple[float, float]:
    """The 10-fold AUC with the copies made before the split, and inside the folds."""
    rows = oversample(y)
    leaky = held_out_scores(KNNClassifier(k), X[rows], y[rows], stratified_k_fold(y[rows], 10))
    fair = held_out_scores(OversampledKNN(k), X, y, stratified_k_fold(y, 10))
    return auc(y[rows], leaky), auc(y, fair)

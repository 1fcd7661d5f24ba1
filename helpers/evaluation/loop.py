"""The cross-validation loop. Holdout, K-fold, leave-one-out and the bootstrap all run in it."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from helpers.checks import check_dense, check_same_length
from helpers.evaluation.result import Result, as_answers
from helpers.labels import as_labels
from helpers.models.classifier import Model, fresh_copy
from helpers.splits.checked import Splits, each_split


def cross_validate(model: Model, X: ArrayLike, y: ArrayLike, splits: Splits) -> Result:
    """For each split, fit a fresh copy of the model on the training rows and test it on the rest.

    X is (n, d) and y is (n,). `splits` is one `Split`, or any number of them.
    """
    X, y = by_row_number(X, y)
    tests, predictions = [], []
    for train, test in each_split(splits, y):
        learner = fresh_copy(model)
        learner.fit(X[train], y[train])
        predictions.append(as_answers(learner.predict(X[test]), y[test]))
        tests.append(test)
    return collect(tests, predictions, y)


def by_row_number(X: Any, y: ArrayLike) -> tuple[NDArray, NDArray]:
    """X and y, such that `X[rows]` picks rows. A DataFrame's rows keep their column names."""
    check_dense(X)
    rows, labels = X if hasattr(X, "iloc") else np.atleast_1d(X), as_labels(y)
    check_same_length(X=rows, y=labels)
    return getattr(rows, "iloc", rows), labels


def collect(tests: list[NDArray], predictions: list[NDArray], y: NDArray) -> Result:
    """Join each split's test rows and predictions into one `Result`."""
    tested, sizes = np.concatenate(tests), np.array([len(test) for test in tests])
    return Result(tested, np.concatenate(predictions), y[tested], sizes, y)

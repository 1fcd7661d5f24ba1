"""From scores to decisions: flag the rows whose score is at or above a threshold.

Labels are True for a positive row and False for a negative one.
"""

import copy
from typing import Protocol, Self

import numpy as np
from numpy.typing import NDArray

from helpers.checks import as_samples, check_same_length
from helpers.evaluation.roc import as_true_or_false, roc_curve
from helpers.language import say
from helpers.models.knn import KNNClassifier
from helpers.splits.folds import Folds
from helpers.splits.k_fold import stratified_k_fold


class Scorer(Protocol):
    """A model whose `fit` starts afresh, and which gives each class a share of its answer."""

    def fit(self, X: NDArray, y: NDArray, /) -> Self: ...

    def predict_proba(self, X: NDArray, /) -> NDArray: ...


def held_out_scores(model: Scorer, X: NDArray, y: NDArray, folds: Folds) -> NDArray:
    """Each row's score, from a model that was fitted on the other folds."""
    X, y = as_scoring_task(X, y, folds)
    scores = np.empty(len(y))
    for train, test in folds:
        fitted = copy.deepcopy(model).fit(X[train], y[train])
        scores[test] = fitted.predict_proba(X[test])[:, 1]  # the columns: False, True
    return scores


def cost(actual: NDArray, flagged: NDArray, miss_cost: float) -> float:
    """The cost of the mistakes per 100 rows, if a false alarm costs 1."""
    actual, flagged = as_decisions(actual, flagged)
    misses, false_alarms = np.sum(actual & ~flagged), np.sum(~actual & flagged)
    return float(100 * (miss_cost * misses + false_alarms) / len(actual))


def cheapest_threshold(actual: NDArray, scores: NDArray, miss_cost: float) -> float:
    """The threshold with the lowest cost on these rows. Of equals, the highest wins."""
    _, _, thresholds = roc_curve(actual, scores)
    costs = [cost(actual, scores >= each, miss_cost) for each in thresholds]
    return float(thresholds[np.argmin(costs)])


class TunedThreshold:
    """KNN that chooses its own threshold. Cross-validating this model is nested CV."""

    def __init__(self, k: int, miss_cost: float) -> None:
        self.k, self.miss_cost = k, miss_cost

    def fit(self, X: NDArray, y: NDArray) -> Self:
        knn = KNNClassifier(self.k)
        scores = held_out_scores(knn, X, y, stratified_k_fold(y, 10))  # the inner loop
        self.threshold_ = cheapest_threshold(y, scores, self.miss_cost)
        self.knn_ = knn.fit(X, y)
        return self

    def predict(self, X: NDArray) -> NDArray:
        return self.knn_.predict_proba(X)[:, 1] >= self.threshold_


def as_decisions(actual: NDArray, flagged: NDArray) -> tuple[NDArray, NDArray]:
    check_same_length(actual=actual, flagged=flagged)
    return as_true_or_false(actual), as_true_or_false(flagged, "flagged")


def as_scoring_task(X: NDArray, y: NDArray, folds: Folds) -> tuple[NDArray, NDArray]:
    """X and y as arrays, if every training set holds both classes."""
    X, y = as_samples(X, as_true_or_false(y, "y"))
    if not isinstance(folds, Folds):
        raise ValueError(
            say("Each row must be tested once. Use folds such as stratified_k_fold(y).")
        )
    folds.check_number_of_rows(X)
    if min(len(np.unique(folds.fold_of[rows])) for rows in (y, ~y)) < 2:
        raise ValueError(
            say("A training set would lack a class. Each class needs rows in two folds or more.")
        )
    return X, y

"""How well scores rank the positive rows above the negative ones, at every threshold at once.

`actual` is (n,), True for a positive row. `scores` is (n,), higher for a row that looks positive.
A row is flagged if its score is at or above the threshold, so equal scores are flagged together.
"""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from helpers.checks import check_same_length
from helpers.labels import as_labels, listed
from helpers.language import say


def count_flagged(scores: NDArray, thresholds: NDArray) -> NDArray:
    """For each threshold, how many of the scores are at or above it."""
    below = np.searchsorted(np.sort(scores), thresholds)
    return len(scores) - below


def roc_curve(actual: ArrayLike, scores: ArrayLike) -> tuple[NDArray, NDArray, NDArray]:
    """The false positive rates, the true positive rates, and their thresholds, highest first.

    >>> roc_curve([True, False, True], [0.8, 0.4, 0.4])
    (array([0., 0., 1.]), array([0. , 0.5, 1. ]), array([inf, 0.8, 0.4]))
    """
    actual, scores = as_scored_rows(actual, scores)
    thresholds = np.append(np.inf, np.unique(scores)[::-1])  # infinity flags nothing
    found = count_flagged(scores[actual], thresholds)
    false_alarms = count_flagged(scores[~actual], thresholds)
    return false_alarms / np.sum(~actual), found / np.sum(actual), thresholds


def auc(actual: ArrayLike, scores: ArrayLike) -> float:
    """The area under the ROC curve: how often a positive outscores a negative. Ties count half.

    >>> auc([True, False, True], [0.8, 0.4, 0.4])
    0.75
    """
    false_positive_rates, true_positive_rates, _ = roc_curve(actual, scores)
    return float(np.trapezoid(true_positive_rates, false_positive_rates))


def precision_and_recall(actual: ArrayLike, scores: ArrayLike) -> tuple[NDArray, NDArray]:
    """The precision and the recall with each distinct score as the threshold, highest first."""
    actual, scores = as_scored_rows(actual, scores)
    thresholds = np.unique(scores)[::-1]
    found = count_flagged(scores[actual], thresholds)
    return found / count_flagged(scores, thresholds), found / np.sum(actual)


def average_precision(actual: ArrayLike, scores: ArrayLike) -> float:
    """The mean precision, in which each threshold counts by the recall that it adds.

    >>> average_precision([True, False, False, True], [0.8, 0.4, 0.4, 0.4])
    0.75
    """
    precisions, recalls = precision_and_recall(actual, scores)
    return float(np.sum(precisions * np.diff(recalls, prepend=0)))


def as_scored_rows(actual: ArrayLike, scores: ArrayLike) -> tuple[NDArray, NDArray]:
    """True or False for each row, with both present, and one finite score for each."""
    actual, scores = as_true_or_false(actual), as_scores(scores)
    check_same_length(actual=actual, scores=scores)
    if actual.all() or not actual.any():
        raise ValueError(
            say(
                "actual is {value} in every row, so there is nothing to rank. "
                "It needs at least one positive row and one negative row.",
                value=actual[0],
            )
        )
    return actual, scores


def as_true_or_false(values: ArrayLike, name: str = "actual") -> NDArray:
    labels = as_labels(values, name)
    if labels.dtype.kind not in "buif" or not np.isin(labels, (0, 1)).all():
        raise ValueError(
            say(
                "{name} must be True or False (or 1 or 0) in each row, but it holds {labels}. "
                "Say which class is the positive one, as in y == {label!r}.",
                name=name,
                labels=listed(labels),
                label=np.unique(labels).item(-1),
            )
        )
    return labels.astype(bool)


def as_scores(scores: ArrayLike) -> NDArray:
    shape = np.shape(scores)
    if len(shape) == 2 and shape[1] > 1:
        raise ValueError(
            say(
                "scores has {n} columns, but each row needs one score. "
                "Take the positive class's column, as in model.predict_proba(X)[:, 1].",
                n=shape[1],
            )
        )
    values = as_labels(scores, "scores")
    if values.dtype.kind not in "buif":
        raise ValueError(
            say(
                "scores must be numbers, but the first is {first!r}. "
                "Use a column of predict_proba, and not the labels from predict.",
                first=values.item(0),
            )
        )
    return values.astype(float)

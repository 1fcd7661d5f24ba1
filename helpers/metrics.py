"""Scores for predicted labels. Classes always come in sorted order, as `classes_in` gives them."""

from typing import Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from helpers.checks import as_pairs
from helpers.language import say

Average = Literal["macro", "weighted"] | None

MOST_CLASSES = 10_000  # a confusion matrix grows with their square: this many take 800 MB


def accuracy(actual: ArrayLike, predicted: ArrayLike) -> float:
    """The share of predictions that are right.

    >>> accuracy(list("aabb"), list("abbb"))
    0.75
    """
    actual, predicted = as_pairs(actual, predicted)
    return float(np.mean(actual == predicted))


def baseline_of(labels: ArrayLike) -> float:
    """The accuracy of always answering the most common label.

    >>> baseline_of(list("aaab"))
    0.75
    """
    sizes = np.unique(labels, return_counts=True)[1]
    return float(sizes.max() / sizes.sum())


def classes_in(actual: ArrayLike, predicted: ArrayLike) -> NDArray:
    """Every label that occurs on either side, sorted."""
    return np.union1d(*as_pairs(actual, predicted))


def confusion_matrix(actual: ArrayLike, predicted: ArrayLike) -> NDArray:
    """Entry [i, j] counts the rows of class i that were predicted as class j.

    >>> confusion_matrix(list("aabb"), list("abbb"))
    array([[1, 1],
           [0, 2]])
    """
    actual, predicted = as_pairs(actual, predicted)
    classes = np.union1d(actual, predicted)
    check_n_classes(len(classes))
    rows, columns = np.searchsorted(classes, actual), np.searchsorted(classes, predicted)
    matrix = np.zeros((len(classes), len(classes)), dtype=int)
    np.add.at(matrix, (rows, columns), 1)  # add 1 at each (row, column) pair
    return matrix


def precision(actual: ArrayLike, predicted: ArrayLike, average: Average = None) -> NDArray | float:
    """For each class: of the rows given this label, the share that deserved it."""
    matrix = confusion_matrix(actual, predicted)
    return averaged(share(matrix.diagonal(), matrix.sum(axis=0)), matrix, average)


def recall(actual: ArrayLike, predicted: ArrayLike, average: Average = None) -> NDArray | float:
    """For each class: of the rows that belong to it, the share that were found."""
    matrix = confusion_matrix(actual, predicted)
    return averaged(share(matrix.diagonal(), matrix.sum(axis=1)), matrix, average)


def f1(actual: ArrayLike, predicted: ArrayLike, average: Average = None) -> NDArray | float:
    """For each class: 2PR / (P + R), which is high only if precision P and recall R both are.

    >>> f1(list("aaaaaaaaab"), list("aaaaaaabbb"))
    array([0.875, 0.5  ])
    """
    p, r = precision(actual, predicted), recall(actual, predicted)
    return averaged(share(2 * p * r, p + r), confusion_matrix(actual, predicted), average)


def balanced_accuracy(actual: ArrayLike, predicted: ArrayLike) -> float:
    """The mean recall of the classes in `actual`. A rare class counts as much as a common one.

    >>> balanced_accuracy(list("aaaaaaaaab"), list("aaaaaaaaaa"))
    0.5
    """
    matrix = confusion_matrix(actual, predicted)
    found, sizes = matrix.diagonal(), matrix.sum(axis=1)
    occurs = sizes > 0  # a class that is only ever predicted has no recall
    return float(np.mean(found[occurs] / sizes[occurs]))


def check_n_classes(count: int) -> None:
    if count > MOST_CLASSES:
        raise ValueError(
            say(
                "There are {count:,} different labels, and the limit is {most_classes:,} classes. "
                "Are these ids or measurements, rather than classes?",
                count=count,
                most_classes=MOST_CLASSES,
            )
        )


def share(part: ArrayLike, whole: ArrayLike) -> NDArray:
    """part / whole, where 0 / 0 counts as 0: a class that is never predicted earns nothing."""
    return np.divide(part, whole, out=np.zeros(np.shape(part)), where=np.not_equal(whole, 0))


def averaged(scores: NDArray, matrix: NDArray, average: Average) -> NDArray | float:
    """None keeps one score per class. "macro" counts classes equally, "weighted" by their size."""
    if average is None:
        return scores
    if average == "macro":
        return float(scores.mean())
    if average == "weighted":
        return float(np.average(scores, weights=matrix.sum(axis=1)))
    raise ValueError(
        say('average must be None, "macro" or "weighted", not {average!r}.', average=average)
    )

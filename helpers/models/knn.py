"""k-nearest neighbors: find the k most similar training samples, and let them vote."""

from typing import Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from helpers.checks import Columns, as_samples, check_k
from helpers.labels import as_classes
from helpers.language import say
from helpers.models.classifier import Classifier
from helpers.models.search import Index, nearest
from helpers.models.search.cores import cached_blocks

DEFAULT_K = 4


def knn_predict(
    X_train: ArrayLike, y_train: ArrayLike, X_test: ArrayLike, k: int = DEFAULT_K
) -> NDArray:
    """Label each test row by a vote among its k nearest training rows.

    X_train is (n, d), y_train is (n,), X_test is (m, d), and the result is (m,).
    Of two rows at the same distance, the one that comes first in X_train counts as nearer.

    >>> knn_predict([[0], [1], [9]], ["low", "low", "high"], [[2], [8]], k=1).tolist()
    ['low', 'high']
    """
    X_train, y_train, X_test = check_task(X_train, y_train, X_test, k)
    neighbors = nearest(X_train, X_test, k)  # (m, k) row numbers, nearest first
    classes, class_of = np.unique(y_train, return_inverse=True)  # numbers count faster than text
    return classes[vote(class_of[neighbors])]


def vote(neighbor_labels: ArrayLike) -> NDArray:
    """The most common label in each row of an (m, k) array that lists the nearest first.

    Of two classes with equal votes, the one with the nearest member wins.

    >>> vote(np.array([["a", "b", "b", "c"], ["b", "a", "a", "b"]])).tolist()
    ['b', 'b']
    """
    neighbor_labels = as_rows_of_labels(neighbor_labels)
    votes = count_in_row(neighbor_labels)  # (m, k): the votes for each neighbor's class
    winner = votes.argmax(axis=1)  # argmax takes the first of equals, which is the nearest
    return neighbor_labels[np.arange(len(winner)), winner]


def count_in_row(labels: NDArray) -> NDArray:
    """For each entry of an (m, k) array, how often its label occurs in its own row.

    >>> count_in_row(np.array([["a", "b", "a"]]))
    array([[2, 1, 2]])
    """
    classes = as_class_numbers(labels)
    n_classes = int(classes.max(initial=0)) + 1
    counts = np.empty(labels.shape, dtype=int)
    for rows in cached_blocks(len(labels), 8 * max(n_classes, labels.shape[1])):
        # Each row has a ballot box for each class, and every box has a number of its own.
        boxes = classes[rows] + n_classes * np.arange(len(classes[rows]))[:, None]
        counts[rows] = np.bincount(boxes.ravel())[boxes]
    return counts


def as_class_numbers(labels: NDArray) -> NDArray:
    """The labels as 0, 1, 2 and so on. Small whole numbers will do as they are."""
    if np.can_cast(labels.dtype, int) and 0 <= labels.min(initial=0) <= labels.max(initial=0) < 256:
        return labels
    return np.unique(labels, return_inverse=True)[1].reshape(labels.shape)


def as_rows_of_labels(neighbor_labels: ArrayLike) -> NDArray:
    labels = np.asarray(neighbor_labels)
    if labels.ndim != 2:
        raise ValueError(
            say('vote takes one row of labels for each new sample, as in [["a", "b"]].')
        )
    return labels


def check_task(
    X_train: ArrayLike, y_train: ArrayLike, X_test: ArrayLike, k: int
) -> tuple[NDArray, NDArray, NDArray]:
    table, labels = as_samples(X_train, as_classes(y_train))
    new_rows = Columns(X_train).check(X_test)
    check_k(k, len(table))
    return table, labels, new_rows


class KNNClassifier(Classifier):
    """`knn_predict` in two steps: `fit` remembers the training data, and `predict` uses it."""

    def __init__(self, k: int = DEFAULT_K) -> None:
        self.k = k

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        X, y = self.checked_training_rows(X, y)
        self.X_, self.y_ = X.copy(), y.copy()  # the caller may go on to change theirs
        self._index = Index(self.X_)
        self._classes, self._class_of = np.unique(y, return_inverse=True)
        check_k(self.k, len(y))
        return self

    def predict(self, X: ArrayLike) -> NDArray:
        voters = self._neighbor_classes(X)
        return self._classes[vote(voters)]

    def predict_proba(self, X: ArrayLike) -> NDArray:
        """Each class's share of the vote: a row for each row of X, a column for each of `classes_`.

        `predict` answers with the largest share. Of equal shares it takes the class with the
        nearest member, which need not be the first column.

        >>> KNNClassifier(k=4).fit([[0], [1], [2], [3], [9]], list("abaab")).predict_proba([[0]])
        array([[0.75, 0.25]])
        """
        voters = self._neighbor_classes(X)  # (m, k) class numbers
        votes = np.zeros((len(voters), len(self._classes)))
        for voter in voters.T:  # the nearest neighbor of every row, then the second nearest, ...
            votes[np.arange(len(votes)), voter] += 1
        return votes / self.k

    def _neighbor_classes(self, X: ArrayLike) -> NDArray:
        """The class numbers of each row's k nearest training rows, nearest first."""
        X = self.checked_new_rows(X)
        check_k(self.k, len(self.y_))
        return self._class_of[self._index.nearest(X, self.k)]

    def get_params(self, deep: bool = True) -> dict[str, int]:
        return {"k": self.k}

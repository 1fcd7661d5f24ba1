"""Feature selection: a step that learns from the labels."""

from typing import Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from helpers.checks import as_samples, check_count
from helpers.language import say
from helpers.models.classifier import Classifier
from helpers.models.knn import DEFAULT_K, KNNClassifier


def best_features(X: ArrayLike, y: ArrayLike, n_features: int) -> NDArray:
    """The numbers of the columns that tell the classes apart best, the best first.

    A column's merit is the share of its variation that lies between the class means.

    >>> best_features([[1, 7, 0], [2, 7, 0], [1, 7, 9], [3, 7, 9]], list("aabb"), 2)
    array([2, 0])
    """
    X, y = as_samples(X, y)
    check_n_features(n_features, X.shape[1])
    centered = X - X.mean(axis=0, dtype=float)
    classes = [centered[y == label] for label in np.unique(y)]
    between = sum(len(rows) * rows.mean(axis=0) ** 2 for rows in classes)
    total = (centered**2).sum(axis=0)
    varies = X.min(axis=0) != X.max(axis=0)  # a constant column has no merit
    merit = np.divide(between, total, out=np.zeros_like(total), where=varies)
    return np.argsort(-merit, kind="stable")[:n_features]


class SelectThenKNN(Classifier):
    """Feature selection and KNN as one model, so that both learn inside `fit`."""

    def __init__(self, n_features: int, k: int = DEFAULT_K) -> None:
        self.n_features, self.k = n_features, k

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        X, y = self.checked_training_rows(X, y)
        self.columns_ = best_features(X, y, self.n_features)
        self.knn_ = KNNClassifier(self.k).fit(X[:, self.columns_], y)
        return self

    def predict(self, X: ArrayLike) -> NDArray:
        X = self.checked_new_rows(X)
        return self.knn_.predict(X[:, self.columns_])

    def get_params(self, deep: bool = True) -> dict[str, int]:
        return {"n_features": self.n_features, "k": self.k}


def check_n_features(n_features: int, n_columns: int) -> None:
    check_count("n_features", n_features)
    if n_features > n_columns:
        raise ValueError(
            say(
                "n_features={n_features} is more than the {n_columns} columns of X.",
                n_features=n_features,
                n_columns=n_columns,
            )
        )

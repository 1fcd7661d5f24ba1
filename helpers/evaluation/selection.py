"""Choosing k by cross-validation, and a model that makes the choice for itself."""

from collections.abc import Sequence
from typing import Self

from numpy.typing import ArrayLike, NDArray

from helpers.evaluation.table import NeighborTable
from helpers.models.classifier import Classifier
from helpers.models.knn import KNNClassifier
from helpers.splits.k_fold import stratified_k_fold


def validation_curve(X: ArrayLike, y: ArrayLike, ks: Sequence[int]) -> NDArray:
    """The stratified 10-fold accuracy of KNN for each k, all on the same folds."""
    return NeighborTable(X, y).accuracy_by_k(stratified_k_fold(y, 10), ks)


def best_k(X: ArrayLike, y: ArrayLike, ks: Sequence[int]) -> int:
    """The k at the top of the validation curve. Of equals, the first in `ks` wins."""
    return ks[int(validation_curve(X, y, ks).argmax())]


class TunedKNN(Classifier):
    """KNN that chooses its own k. Cross-validating this model is nested CV."""

    def __init__(self, ks: Sequence[int]) -> None:
        self.ks = ks

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        X, y = self.checked_training_rows(X, y)
        self.k_ = best_k(X, y, self.ks)  # the inner loop: it sees only these rows
        self.knn_ = KNNClassifier(self.k_).fit(X, y)
        return self

    def predict(self, X: ArrayLike) -> NDArray:
        X = self.checked_new_rows(X)
        return self.knn_.predict(X)

    def get_params(self, deep: bool = True) -> dict[str, Sequence[int]]:
        return {"ks": self.ks}

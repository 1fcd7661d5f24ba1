"""What our classifiers share: checks on their input, and what scikit-learn asks of a model."""

import copy
from typing import Any, Protocol, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from helpers.checks import Columns, as_samples
from helpers.labels import as_classes
from helpers.language import say
from helpers.metrics import accuracy


class Model(Protocol):
    """Anything that can learn from (X, y) and then answer for new rows."""

    def fit(self, X: NDArray, y: NDArray, /) -> Any: ...

    def predict(self, X: NDArray, /) -> NDArray: ...


def fresh_copy(model: Model) -> Model:
    """A copy to fit, so that nothing learned in one split reaches the next."""
    if isinstance(model, type):
        raise ValueError(
            say("Pass a model, not its class: {name}(), with the parentheses.", name=model.__name__)
        )
    # A scikit-learn model can also forget an earlier fit, which may have seen the test rows.
    return (
        model.__sklearn_clone__() if hasattr(model, "__sklearn_clone__") else copy.deepcopy(model)
    )


class Classifier:
    """Add `fit`, `predict` and `get_params`, and the model works inside scikit-learn."""

    def predict(self, X: ArrayLike) -> NDArray:
        raise NotImplementedError

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        raise NotImplementedError

    def checked_training_rows(self, X: ArrayLike, y: ArrayLike) -> tuple[NDArray, NDArray]:
        """X and y as arrays. The model notes their columns and classes."""
        table, labels = as_samples(X, as_classes(y))
        self._columns, self._labels = Columns(X), labels.copy()
        return table, labels

    def checked_new_rows(self, X: ArrayLike) -> NDArray:
        """X as an array, if it has the columns that `fit` saw."""
        if not self.__sklearn_is_fitted__():
            from sklearn.exceptions import NotFittedError  # a kind of ValueError

            raise NotFittedError(say("This model has no training data yet. Call fit(X, y) first."))
        return self._columns.check(X)

    @property
    def classes_(self) -> NDArray:
        return np.unique(self._labels)

    @property
    def n_features_in_(self) -> int:
        return self._columns.count

    def score(self, X: ArrayLike, y: ArrayLike) -> float:
        return accuracy(y, self.predict(X))

    def set_params(self, **params: Any) -> Self:
        if unknown := params.keys() - self.get_params().keys():
            raise ValueError(
                say(
                    "{name} has no parameter {unknown}, only {known}.",
                    name=type(self).__name__,
                    unknown=min(unknown),
                    known=say(" and ").join(self.get_params()),
                )
            )
        vars(self).update(params)
        return self

    def __repr__(self) -> str:
        settings = ", ".join(f"{name}={value}" for name, value in self.get_params().items())
        return f"{type(self).__name__}({settings})"

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "_columns")

    def __sklearn_tags__(self) -> Any:
        from sklearn.utils import ClassifierTags, Tags, TargetTags

        return Tags("classifier", TargetTags(required=True), classifier_tags=ClassifierTags())

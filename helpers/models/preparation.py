"""From a table with gaps, units and words to rows of numbers that a distance can compare.

Each step learns from `train` alone, and is then applied to `rows`: the training rows themselves,
or new ones.
"""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from helpers.models.classifier import Model, fresh_copy

if TYPE_CHECKING:
    from pandas import DataFrame


def fill_gaps(train: NDArray, rows: NDArray) -> NDArray:
    """Replace each NaN in the (m, d) `rows` by its column's mean in the (n, d) `train`.

    >>> fill_gaps(np.array([[2.0], [np.nan], [4.0]]), np.array([[np.nan], [9.0]]))
    array([[3.],
           [9.]])
    """
    n_known = np.count_nonzero(~np.isnan(train), axis=0)
    means = np.nansum(train, axis=0) / np.maximum(n_known, 1)  # 0 for a column of gaps
    return np.where(np.isnan(rows), means, rows)


def standardize(train: NDArray, rows: NDArray) -> NDArray:
    """Say how many standard deviations each number lies above its column's mean in `train`.

    >>> standardize(np.array([[3000.0], [5000.0]]), np.array([[4500.0]]))
    array([[0.5]])
    """
    means, deviations = train.mean(axis=0), train.std(axis=0)
    varies = deviations > 1e-12 * abs(means)  # a smaller deviation is only rounding
    return (rows - means) / np.where(varies, deviations, np.inf)  # a constant column gives 0


def one_hot(train: NDArray, rows: NDArray) -> NDArray:
    """Turn one column of categories into a column of 0s and 1s for each category in `train`.

    >>> one_hot(np.array(["red", "blue", "red"]), np.array(["red", "green"]))
    array([[0., 1.],
           [0., 0.]])
    """
    return (rows[:, None] == np.unique(train)).astype(float)


def prepare(train: "DataFrame | Cells", rows: "DataFrame | Cells") -> NDArray:
    """All three steps. The numbers come first in the result, and then the categories."""
    train, rows = as_cells(train), as_cells(rows)
    filled = fill_gaps(train.numbers, train.numbers)
    numbers = standardize(filled, fill_gaps(train.numbers, rows.numbers))
    categories = map(one_hot, train.categories.T, rows.categories.T)  # column by column
    return np.hstack([numbers, *categories])


class Prepared:
    """The preparation and a model as one model, so that both learn inside `fit`."""

    def __init__(self, model: Model) -> None:
        self.model = model

    def fit(self, X: "DataFrame", y: ArrayLike) -> Self:
        self.train_ = X.copy()
        self.model_ = fresh_copy(self.model)
        self.model_.fit(prepare(X, X), np.asarray(y))
        return self

    def predict(self, X: "DataFrame") -> NDArray:
        return self.model_.predict(self.transform(X))

    def transform(self, X: "DataFrame") -> NDArray:
        """New rows as the fitted model sees them. Columns are matched by name."""
        return prepare(self.train_, X[self.train_.columns])

    def __repr__(self) -> str:
        return f"Prepared({self.model!r})"


@dataclass(frozen=True)
class Cells:
    """A table as two arrays, from which rows are picked much sooner than from a DataFrame."""

    numbers: NDArray  # (n, d), with NaN in the gaps
    categories: NDArray  # (n, c), where a gap is a category of its own

    def __getitem__(self, rows: NDArray) -> "Cells":
        return Cells(self.numbers[rows], self.categories[rows])

    def numbered(self) -> "Cells":
        """With a number in place of each category, which is quick and has no spelling."""
        import pandas as pd

        codes = np.empty(self.categories.shape, dtype=np.int32)
        for at, column in enumerate(self.categories.T):
            codes[:, at] = pd.factorize(column)[0]
        return Cells(self.numbers, codes)


def as_cells(X: "DataFrame | Cells") -> Cells:
    if isinstance(X, Cells):
        return X
    is_number = np.array([dtype.kind in "buif" for dtype in X.dtypes], dtype=bool)
    words = X.loc[:, ~is_number].to_numpy(object, na_value="")
    numbers = X.loc[:, is_number].to_numpy(float, na_value=np.nan)
    return Cells(numbers, np.frompyfunc(str, 1, 1)(words))

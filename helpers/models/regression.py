"""Least squares: the weighted sum of the columns that comes closest to y."""

from typing import Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from helpers.checks import Columns, as_table, check_count, check_same_length
from helpers.labels import as_labels
from helpers.language import say

# Anything this small, next to the size of the data, is rounding error.
NEGLIGIBLE = 1e-12


class LinearModel:
    """Predicts the mean of y, plus a slope times each column's distance from its own mean."""

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        table, y = as_regression_samples(X, y)
        self.columns_, self.x_mean_, self.y_mean_ = Columns(X), mean_row(table), mean_row(y)
        self.slopes_ = self.find_slopes(table - self.x_mean_, y - self.y_mean_)
        return self

    def find_slopes(self, X: NDArray, y: NDArray) -> NDArray:
        """Each kind of model has its own way. X and y arrive centered."""
        raise NotImplementedError

    def predict(self, X: ArrayLike) -> NDArray:
        if not hasattr(self, "slopes_"):
            raise ValueError(say("This model has no slopes yet. Call fit(X, y) first."))
        return self.y_mean_ + (self.columns_.check(X) - self.x_mean_) @ self.slopes_


class LeastSquares(LinearModel):
    """The slopes with the smallest sum of squared residuals on the training rows.

    >>> LeastSquares().fit([[0], [1], [2]], [1, 3, 5]).predict([[10]]).round(9)
    array([21.])
    """

    def find_slopes(self, X: NDArray, y: NDArray) -> NDArray:
        lengths = column_lengths(X)
        return np.linalg.lstsq(X / lengths, y, rcond=NEGLIGIBLE)[0] / lengths


def powers(x: ArrayLike, degree: int) -> NDArray:
    """The (n, degree) table x, x², x³, …, on which least squares fits a curve.

    x is first brought to mean 0 and standard deviation 1. The fitted curve is the same,
    and high powers stay small enough to compute with.

    >>> powers([10, 30], degree=3)
    array([[-1.,  1., -1.],
           [ 1.,  1.,  1.]])
    """
    check_count("degree", degree)
    x = as_quantities(x, "x")
    x = x - mean_row(x)
    return (x / (x.std() or 1))[:, None] ** np.arange(1, degree + 1)


def mean_row(values: NDArray) -> NDArray:
    """The mean of the rows, taken so that a constant column minus its mean is exactly 0."""
    return values[0] + (values - values[0]).sum(axis=0) / len(values)


def column_lengths(X: NDArray) -> NDArray:
    """What to divide each column by, so that none is lost in rounding next to a larger one."""
    lengths = np.linalg.norm(X, axis=0)
    return np.where(lengths > 0, lengths, 1)


def as_quantities(y: ArrayLike, name: str = "y") -> NDArray:
    """y as a flat array of finite floats."""
    values = as_labels(y, name)
    if values.dtype.kind not in "buif":
        raise ValueError(
            say(
                "Regression needs numbers in {name}, but it holds {value!r}.",
                name=name,
                value=values[:1].item(),
            )
        )
    return values.astype(float, copy=False)


def as_regression_samples(X: ArrayLike, y: ArrayLike) -> tuple[NDArray, NDArray]:
    table, targets = as_table(X).astype(float, copy=False), as_quantities(y)
    check_same_length(X=table, y=targets)
    return table, targets

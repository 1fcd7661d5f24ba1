"""PRESS: the sum of squared errors, each made on a row that the model was not fitted to."""

from contextlib import AbstractContextManager, nullcontext

import numpy as np
from numpy.typing import ArrayLike, NDArray

from helpers.checks import as_table, check_same_length
from helpers.evaluation.loop import cross_validate
from helpers.language import say
from helpers.models.components import ComponentRegression
from helpers.models.regression import (
    NEGLIGIBLE,
    LeastSquares,
    as_quantities,
    as_regression_samples,
    column_lengths,
    mean_row,
)
from helpers.models.search.cores import borrowed_threads
from helpers.splits.checked import Splits
from helpers.splits.folds import Folds, RepeatedFolds
from helpers.splits.k_fold import leave_one_out


def press_curve(
    X: ArrayLike, y: ArrayLike, method: str, max_components: int, splits: Splits | None = None
) -> NDArray:
    """PRESS of "pcr" or "pls" with 0, 1, …, `max_components` components.

    X is (n, d) and y is (n,). Every split centers X and finds its components anew, from
    its training rows alone. Columns are not scaled. The default is leave-one-out.

    >>> press_curve([[1], [2], [3]], [1, 2, 3], "pls", max_components=1).round(9)
    array([4.5, 0. ])
    """
    X, y = as_regression_samples(X, y)
    model = ComponentRegression(method, max_components)
    check_max_components(max_components, X)
    splits = leave_one_out(y) if splits is None else splits
    with threads_for(X):
        if worth_narrowing(X, splits, max_components):
            X = narrowed(X)  # the same predictions from fewer columns
        return np.atleast_1d(cross_validate(model, X, y, splits).press)


def typical_error(predictions: ArrayLike, y: ArrayLike) -> NDArray:
    """The root of the mean squared residual, in the units of y; one for each column.

    >>> typical_error([[1, 4], [2, 5]], y=[1, 2])
    array([0., 3.])
    """
    predictions, y = np.asarray(predictions), as_quantities(y)
    check_same_length(predictions=predictions, y=y)
    return np.sqrt(((predictions.T - y) ** 2).mean(axis=-1))


def q_squared(press: ArrayLike, y: ArrayLike) -> NDArray | float:
    """1 - PRESS / (the squared distances of y from its mean), each row having been tested once.

    >>> float(q_squared(4.5, [1, 2, 3]))
    -1.25
    """
    y = as_quantities(y)
    total = ((y - mean_row(y)) ** 2).sum()
    if total == 0:
        raise ValueError(say("Q² is undefined when y is constant: there is nothing to explain."))
    return 1 - as_quantities(np.ravel(press), "press").reshape(np.shape(press)) / total


def where_it_stops_falling(press: ArrayLike, margin: float = 0.1) -> int:
    """The fewest components whose PRESS is within `margin` of the lowest.

    >>> where_it_stops_falling([90, 40, 10.5, 10.2, 10, 13])
    2
    """
    press = as_quantities(press, "press")
    if not margin >= 0:
        raise ValueError(say("margin must be 0 or more, such as 0.1, not {value!r}.", value=margin))
    return int(np.argmax(press <= (1 + margin) * press.min()))


def press_by_shortcut(X: ArrayLike, y: ArrayLike) -> float:
    """The leave-one-out PRESS of least squares, from a single fit to all the rows.

    >>> round(press_by_shortcut([[0], [1], [2]], [0, 0, 3]), 9)
    20.25
    """
    X, y = as_regression_samples(X, y)
    residuals = y - LeastSquares().fit(X, y).predict(X)
    h = leverage(X)
    check_leverage(h)
    return float(((residuals / (1 - h)) ** 2).sum())


def leverage(X: ArrayLike) -> NDArray:
    """The diagonal of the hat matrix: how much of each row's fitted value is its own y.

    >>> leverage([[0], [1], [2]]).round(3)
    array([0.833, 0.333, 0.833])
    """
    X = as_table(X).astype(float)
    X -= mean_row(X)
    basis, spreads, _ = np.linalg.svd(X / column_lengths(X), full_matrices=False)
    return 1 / len(X) + (basis[:, spreads > NEGLIGIBLE * spreads[0]] ** 2).sum(axis=1)


def narrowed(X: NDArray) -> NDArray:
    """A wide (n, d) table as an (n, n) one, with all distances between rows unchanged.

    Shifting and turning the rows changes no prediction of PCR or PLS, so nothing leaks.
    """
    middle = np.sort(X, axis=0)[len(X) // 2]  # unlike the mean, not dragged off by an outlier
    return np.ascontiguousarray(np.transpose(np.linalg.qr((X - middle).T, mode="r")))


def worth_narrowing(X: NDArray, splits: Splits, max_components: int) -> bool:
    """Narrowing costs about as much as finding n components, so it takes many splits to pay."""
    n_splits = len(splits) if isinstance(splits, Folds | RepeatedFolds | list) else 1
    return len(X) < X.shape[1] and len(X) <= n_splits * max_components


def threads_for(X: NDArray) -> AbstractContextManager:
    """One thread for a small table, where several would mostly wait for each other."""
    return borrowed_threads(worthwhile=False) if X.size < 250_000 else nullcontext()


def check_max_components(max_components: int, X: NDArray) -> None:
    if max_components > X.shape[1]:
        raise ValueError(
            say(
                "max_components={most} is more than the {n} columns of X. "
                "There can't be more components than columns.",
                most=max_components,
                n=X.shape[1],
            )
        )


def check_leverage(h: NDArray) -> None:
    if h.max() > 1 - 1e-9:
        raise ValueError(
            say(
                "Row {row} has leverage 1: the fit passes through it whatever its y, so the "
                "shortcut would divide by 0. Use fewer columns, or refit with cross_validate.",
                row=h.argmax(),
            )
        )

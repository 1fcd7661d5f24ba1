"""PCR and PLS: mix many columns into a few components, and run least squares on those.

A component is a new column, `X @ weights`. The two methods differ only in how they choose
the weights. Both take a centered X of shape (n, d) and a centered y of shape (n,). Both give
one row of d weights per component, and fewer rows than asked for if X has no more to give.
"""

import numpy as np
from numpy.typing import NDArray

from helpers.checks import check_count
from helpers.language import say
from helpers.models.regression import NEGLIGIBLE, LinearModel


def pcr_weights(X: NDArray, y: NDArray, count: int) -> NDArray:
    """The directions in which the rows of X spread most, widest first. y is never looked at."""
    spreads, directions = widest_directions(X, count)
    return directions[spreads > NEGLIGIBLE * spreads[0]]


def pls_weights(X: NDArray, y: NDArray, count: int) -> NDArray:
    """Weigh each column by how it moves with the part of y that is still unexplained."""
    weights, components = np.zeros((count, X.shape[1])), np.zeros((count, len(X)))
    rounding_noise = NEGLIGIBLE**2 * np.vdot(X, X) * y.dot(y)
    residuals = y
    for step in range(count):
        w = residuals.dot(X)  # 1. one weight per column
        if w.dot(w) <= rounding_noise:  # no column moves with the residuals any more
            return weights[:step]
        t = X.dot(w)  # 2. the new component, one number per row
        overlap = components.dot(t)  # 3. remove what earlier components hold
        t -= overlap.dot(components)
        w -= overlap.dot(weights)
        length = t.dot(t) ** 0.5
        weights[step], components[step] = w / length, t / length
        residuals = residuals - t * (t.dot(residuals) / length**2)  # 4. fit, keep the rest
    return weights


METHODS = {"pcr": pcr_weights, "pls": pls_weights}


class ComponentRegression(LinearModel):
    """PCR or PLS with 0, 1, …, `max_components` components: `predict` gives a column for each.

    With 0 components it predicts the mean. Once X has no more to give, the columns repeat.

    >>> model = ComponentRegression("pls", 2).fit([[0, 0], [1, 1], [2, 2]], [1, 2, 3])
    >>> model.predict([[5, 5]]).round(9)
    array([[2., 6., 6.]])
    """

    def __init__(self, method: str, max_components: int) -> None:
        if method not in list(METHODS):
            raise ValueError(say('method must be "pcr" or "pls", not {method!r}.', method=method))
        check_count("max_components", max_components, smallest=0)
        self.method, self.max_components = method, max_components

    def find_slopes(self, X: NDArray, y: NDArray) -> NDArray:
        slopes = np.zeros((self.max_components + 1, X.shape[1]))
        if count := min(self.max_components, len(X) - 1, X.shape[1]):
            weights = METHODS[self.method](X, y, count)
            components = weights @ X.T
            # Components don't overlap, so least squares can take them one at a time.
            gains = components @ y / (components**2).sum(axis=1)
            slopes[1 : len(gains) + 1] = gains[:, None] * weights
        return slopes.cumsum(axis=0).T


def widest_directions(X: NDArray, count: int) -> tuple[NDArray, NDArray]:
    """The first `count` singular values of X, and a direction for each."""
    wide = len(X) < X.shape[1]
    squares, vectors = np.linalg.eigh(X @ X.T if wide else X.T @ X)
    squares, vectors = squares[::-1][:count], vectors.T[::-1][:count]
    if squares[-1] > 1e-6 * squares[0]:
        return np.sqrt(squares), vectors @ X if wide else vectors
    # Squaring X is quick, but it blurs very narrow directions. Those take the full SVD.
    _, spreads, directions = np.linalg.svd(X, full_matrices=False)
    return spreads[:count], directions[:count]

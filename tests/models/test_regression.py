import numpy as np
import pytest
from sklearn.linear_model import LinearRegression

from helpers.models.regression import LeastSquares, powers


def test_least_squares_agrees_with_scikit_learn():
    X, new = np.random.default_rng(0).normal(5, 2, size=(2, 30, 4))
    y = np.sin(X).sum(axis=1)
    expected = LinearRegression().fit(X, y).predict(new)
    assert LeastSquares().fit(X, y).predict(new) == pytest.approx(expected)


def test_powers_of_a_constant_are_zero():
    assert not powers([0.1] * 7, 3).any()


def test_predict_needs_a_fit_to_the_same_columns():
    with pytest.raises(ValueError, match="fit"):
        LeastSquares().predict([[1]])
    with pytest.raises(ValueError, match="2 columns, but the test rows have 1"):
        LeastSquares().fit([[0, 1], [1, 0]], [1, 2]).predict([[1]])

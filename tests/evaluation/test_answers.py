"""A model's answers get the right score or an error, whatever form they come in."""

import numpy as np
import pandas as pd
import pytest
from sklearn.datasets import load_iris

from helpers import KNNClassifier, Result, cross_validate, holdout, k_fold, leave_one_out

X, CODES = load_iris(return_X_y=True)
NAMES = np.array(["setosa", "versicolor", "virginica"])[CODES]
splitters = pytest.mark.parametrize("splitter", [k_fold, holdout, leave_one_out])


def score(change, y, splitter=k_fold):
    class Changed(KNNClassifier):
        def predict(self, X):
            return change(super().predict(X))

    return cross_validate(Changed(), X, y, splitter(y)).accuracy


@splitters
@pytest.mark.parametrize("y", [CODES, NAMES], ids=["numbers", "text"])
@pytest.mark.parametrize(
    "change",
    [list, pd.Series, pd.DataFrame, pd.Categorical, lambda p: p[:, None], lambda p: p.astype("O")],
)
def test_labels_in_another_container_get_the_same_score(change, y, splitter):
    assert score(change, y, splitter) == score(lambda p: p, y, splitter) > 0.9


def test_whole_floats_and_booleans_count_as_the_numbers_that_they_equal():
    y = CODES // 2
    assert score(np.float32, y) == score(lambda p: p == 1, y) == score(lambda p: p, y) > 0.9


@splitters
@pytest.mark.parametrize(
    ("y", "change", "says"),
    [
        (CODES, lambda p: p.astype(str), "text and the other numbers"),
        (NAMES, lambda p: np.searchsorted(np.unique(NAMES), p), "text and the other numbers"),
        (NAMES, lambda p: p.astype(bytes), "bytes"),
        (NAMES, lambda p: p.astype("U6"), "answers versic, virgin, .* never versicolor"),
        (CODES + 1, lambda p: p - 1, "answers 0, .* never 3"),
        (CODES // 2, lambda p: 2.0 * p - 1, "answers -1.0, .* never 0"),
        (CODES, lambda p: p.clip(0.1, 2), "probabilities"),
        (CODES, lambda p: np.eye(3)[p], "flat list"),
        (NAMES, lambda p: np.column_stack([p, p]), "flat list"),
        (CODES, lambda p: np.tile(p, 2), "lengths must match"),
        (CODES, lambda p: None, "flat list"),
        (NAMES, lambda p: [None] * len(p), "None"),
        (CODES, lambda p: p * np.nan, "NaN"),
    ],
)
def test_answers_that_are_not_the_labels_are_refused(y, change, says, splitter):
    with pytest.raises(ValueError, match=says):
        score(change, y, splitter)


def test_a_model_may_say_unsure_which_counts_as_a_mistake():
    def doubt(p):
        return np.where(np.arange(len(p)) == 0, "unsure", p)

    right = cross_validate(KNNClassifier(), X, NAMES, k_fold(NAMES)).correct.reshape(10, 15)
    assert score(doubt, NAMES) == right[:, 1:].sum() / 150


def test_a_model_may_answer_in_the_same_array_each_time():
    shared = np.empty(15, dtype=int)

    def reuse(p):
        shared[:] = p
        return shared

    assert score(reuse, CODES) == score(lambda p: p, CODES)


def test_a_column_of_quantities_has_one_press():
    class Column:
        def fit(self, X, y):
            self.mean = y.mean()

        def predict(self, X):
            return np.full((len(X), 1), self.mean)

    result = cross_validate(Column(), X[:3], [1, 3, 5], leave_one_out([1, 3, 5]))
    assert np.shape(result.press) == () and result.press == 18
    with pytest.raises(ValueError, match=r"read \.press"):
        _ = result.accuracy


def test_a_result_made_by_hand_is_checked_too():
    assert Result(np.arange(150), CODES[:, None], CODES, np.array([150])).accuracy == 1

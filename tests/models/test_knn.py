from collections import Counter
from enum import Enum

import numpy as np
import pytest
from sklearn.base import clone, is_classifier
from sklearn.datasets import load_iris
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.neighbors import KNeighborsClassifier

from helpers.evaluation.loop import cross_validate
from helpers.models.knn import KNNClassifier, knn_predict, vote
from helpers.splits.k_fold import k_fold

X3, Y3 = [[0, 0], [1, 0], [5, 5]], ["a", "a", "b"]


def by_hand(X_train, y_train, query, k):
    distances = ((X_train.astype(float) - query) ** 2).sum(1)
    labels = [y_train[row] for row in np.argsort(distances, kind="stable")[:k]]
    return max(labels, key=Counter(labels).get)  # max keeps the first of equals


@pytest.mark.parametrize("k", [1, 2, 3, 4, 9, 40, 75])
def test_predictions_equal_those_made_one_by_one(k):
    iris, species = load_iris(return_X_y=True)
    rng = np.random.default_rng(0)
    bits = rng.integers(2, size=(150, 8), dtype=np.uint8)
    for X, y in [(iris, species), (bits, rng.choice(["一", "丁", "七"], size=150))]:
        expected = [by_hand(X[::2], y[::2], query, k) for query in X]
        assert knn_predict(X[::2], y[::2], X, k).tolist() == expected


@pytest.mark.parametrize(("n", "d"), [(200, 5), (3000, 2), (900, 200)])
@pytest.mark.parametrize("k", [1, 5, 41])
def test_scikit_learn_agrees_where_nothing_ties(n, d, k):
    rng = np.random.default_rng(n)
    X, y, X_test = rng.normal(size=(n, d)), rng.integers(2, size=n), rng.normal(size=(300, d))
    expected = KNeighborsClassifier(k).fit(X, y).predict(X_test)
    np.testing.assert_array_equal(knn_predict(X, y, X_test, k), expected)


def test_of_equal_distances_the_first_row_wins():
    assert knn_predict([[1], [-1]], ["b", "a"], [[0]], k=1).tolist() == ["b"]
    assert knn_predict([[-1], [1]], ["a", "b"], [[0]], k=1).tolist() == ["a"]


def test_of_equal_votes_the_class_with_the_nearest_member_wins():
    assert vote(np.array([list("czyyz"), list("cyzzy")])).tolist() == ["z", "y"]


def test_no_test_rows_give_no_labels():
    assert knn_predict(X3, Y3, np.empty((0, 2)), k=1).shape == (0,)


@pytest.mark.parametrize(
    ("X_train", "y_train", "X_test", "k", "message"),
    [
        (X3, Y3, X3, 4, "k=4 is more than the 3 training samples"),
        (X3, Y3, X3, 0, "k must be a whole number"),
        (X3, Y3, X3, 1.5, "k must be a whole number"),
        (X3, Y3, X3, True, "k must be a whole number"),
        (X3, Y3[:2], X3, 1, "X has 3, y has 2"),
        (X3, Y3, [[1, 2, 3]], 1, "2 columns, but the test rows have 3"),
        (X3, Y3, [1, 2], 1, "one row per sample"),
        (X3, Y3, [[0, 0], [np.nan, 0]], 1, "X_test holds NaN or infinity, first in row 1"),
        ([[0], [np.inf], [1]], Y3, [[0]], 1, "X holds NaN or infinity, first in row 1"),
        (X3, ["a", None, "b"], X3, 1, "y holds NaN, None or infinity, first in row 1"),
        ([["x"], ["y"], ["z"]], Y3, [[0]], 1, "only numbers"),
    ],
)
def test_bad_input_is_named(X_train, y_train, X_test, k, message):
    with pytest.raises(ValueError, match=message):
        knn_predict(X_train, y_train, X_test, k)
    with pytest.raises(ValueError, match=message):
        KNNClassifier(k).fit(X_train, y_train).predict(X_test)


def test_predicting_before_fitting_says_what_to_do():
    with pytest.raises(ValueError, match=r"Call fit\(X, y\) first"):
        KNNClassifier().predict(X3)


def test_the_classifier_scores_and_names_its_classes():
    model = KNNClassifier(k=3).fit(X3, Y3)
    assert model.score(X3, Y3) == pytest.approx(2 / 3)
    assert model.classes_.tolist() == ["a", "b"]
    assert repr(model.set_params(k=1)) == "KNNClassifier(k=1)"
    with pytest.raises(ValueError, match="no parameter n_neighbors, only k"):
        model.set_params(n_neighbors=2)


def test_scikit_learn_can_drive_the_classifier():
    X, y = load_iris(return_X_y=True)
    folds = k_fold(y, 5)
    assert is_classifier(KNNClassifier())
    assert clone(KNNClassifier(7)).k == 7
    ours = [cross_validate(KNNClassifier(k), X, y, folds).fold_scores for k in (1, 9)]
    np.testing.assert_allclose(cross_val_score(KNNClassifier(9), X, y, cv=folds), ours[1])
    grid = GridSearchCV(KNNClassifier(), {"k": [1, 9]}, cv=folds).fit(X, y)
    np.testing.assert_allclose(grid.cv_results_["mean_test_score"], np.mean(ours, axis=1))


def test_after_a_refused_k_a_smaller_one_uses_the_new_rows():
    model = KNNClassifier(4).fit(np.arange(12)[:, None], [0] * 6 + [1] * 6)
    with pytest.raises(ValueError, match="k=4"):
        model.fit([[0], [11]], [7, 8])
    assert model.set_params(k=1).predict([[0], [11]]).tolist() == [7, 8]


def test_vote_takes_lists_and_explains_a_flat_one():
    assert vote([["a", "b", "b"]]).tolist() == ["b"]
    with pytest.raises(ValueError, match="one row of labels"):
        vote(["a", "b", "b"])


@pytest.mark.parametrize("form", [list, lambda labels: np.array(labels, dtype=object)])
def test_huge_whole_numbers_stay_apart_as_labels(form):
    labels = [1, 2**63, 2**63 + 1]
    assert knn_predict([[0], [1], [2]], form(labels), [[0], [1], [2]], k=1).tolist() == labels


@pytest.mark.parametrize("labels", [list(Enum("Kind", "a b")), [frozenset("a"), frozenset("b")]])
def test_labels_without_an_order_are_refused(labels):
    with pytest.raises(ValueError, match="no order"):
        knn_predict([[0], [1]], labels, [[0]], k=1)


@pytest.mark.parametrize("k", [1, 4, 15])
def test_the_shares_of_the_vote_match_scikit_learn(k):
    rng = np.random.default_rng(k)
    X, y, new = rng.random((60, 3)), rng.choice(["z", "b", "一"], 60), rng.random((40, 3))
    ours, theirs = KNNClassifier(k).fit(X, y), KNeighborsClassifier(k).fit(X, y)
    assert ours.classes_.tolist() == theirs.classes_.tolist()
    assert np.array_equal(ours.predict_proba(new), theirs.predict_proba(new))
    shares, answers = ours.predict_proba(new), ours.predict(new)
    assert np.array_equal(shares[answers[:, None] == ours.classes_], shares.max(axis=1))


def test_a_tied_vote_has_equal_shares_and_still_goes_to_the_nearest():
    model = KNNClassifier(2).fit([[0], [3]], ["b", "a"])
    assert model.predict_proba([[1]]).tolist() == [[0.5, 0.5]]
    assert model.predict([[1]]).tolist() == ["b"]


@pytest.mark.parametrize("scoring", ["roc_auc", "average_precision"])
def test_scikit_learn_can_score_the_shares(scoring):
    rng = np.random.default_rng(0)
    y = rng.random(120) < 0.3
    X = rng.normal(y[:, None], size=(120, 2))
    ours, theirs = (
        cross_val_score(model, X, y, scoring=scoring, error_score="raise")
        for model in (KNNClassifier(7), KNeighborsClassifier(7))
    )
    assert ours.tolist() == theirs.tolist()


def test_the_shares_need_a_fitted_model_and_its_columns():
    with pytest.raises(ValueError, match="Call fit"):
        KNNClassifier().predict_proba(X3)
    with pytest.raises(ValueError, match="same columns"):
        KNNClassifier(1).fit(X3, Y3).predict_proba([[1]])

"""What lesson 02 says, over many draws of the two piles."""

import numpy as np
import pytest
from sklearn.datasets import load_wine

from helpers import accuracy, knn_predict, load_dataset, vectorize


@pytest.fixture(scope="module", params=["digits", "characters"])
def piles(request):
    """Twenty times (X, y, X_new, y_new), of 300 images each."""
    dataset = load_dataset(request.param)
    X, y = vectorize(dataset.images), dataset.labels
    orders = [np.random.default_rng(seed).permutation(len(y)) for seed in range(20)]
    return [(X[o[:300]], y[o[:300]], X[o[300:600]], y[o[300:600]]) for o in orders]


def two_scores(piles, k):
    """(20, 2): the accuracy on the training data, and on new images."""
    return np.array(
        [
            [accuracy(y, knn_predict(X, y, X, k)), accuracy(y_new, knn_predict(X, y, X_new, k))]
            for X, y, X_new, y_new in piles
        ]
    )


def test_one_neighbor_is_perfect_only_on_its_training_data(piles):
    on_training, on_new = two_scores(piles, k=1).T
    assert np.all(on_training == 1)
    assert np.all((on_new > 0.6) & (on_new < 0.98))


def test_shuffled_labels_are_learned_perfectly_and_predict_nothing(piles):
    rng = np.random.default_rng(0)
    shuffled = [(X, rng.permutation(y), X_new, y_new) for X, y, X_new, y_new in piles]
    on_training, on_new = two_scores(shuffled, k=1).T
    assert np.all(on_training == 1)
    assert on_new.mean() == pytest.approx(0.1, abs=0.02)


def test_two_neighbors_answer_as_one_does(piles):
    for X, y, X_new, _ in piles:
        assert np.array_equal(knn_predict(X, y, X_new, 2), knn_predict(X, y, X_new, 1))


def test_training_accuracy_flatters_four_neighbors_too(piles):
    on_training, on_new = two_scores(piles, k=4).T
    assert np.all(on_training > on_new)


def test_a_large_k_lowers_both_scores_and_narrows_the_gap(piles):
    small, large = (two_scores(piles, k).mean(axis=0) for k in (1, 15))
    assert np.all(large < small - 0.02)
    assert np.ptp(large) < np.ptp(small)


def test_when_every_image_votes_the_largest_class_wins(piles):
    X, y, X_new, _ = piles[0]
    classes, sizes = np.unique(y, return_counts=True)
    assert set(knn_predict(X, y, X_new, len(y))) <= set(classes[sizes == sizes.max()])


def test_the_wines_need_scaling_because_proline_picks_the_neighbors():
    X, y = load_wine(return_X_y=True)
    scores, as_by_proline = [], []
    for seed in range(200):
        train, test = np.split(np.random.default_rng(seed).permutation(len(y)), 2)
        tables = X, X / np.ptp(X[train], axis=0), X[:, 12:]
        raw, scaled, proline = (knn_predict(each[train], y[train], each[test]) for each in tables)
        scores.append([accuracy(y[test], raw), accuracy(y[test], scaled)])
        as_by_proline.append([accuracy(proline, raw), accuracy(proline, scaled)])
    assert np.mean(scores, axis=0) == pytest.approx([0.70, 0.96], abs=0.01)
    raw_mistakes, scaled_mistakes = 1 - np.transpose(scores)
    assert np.all(scaled_mistakes < raw_mistakes / 2)
    raw_agrees, scaled_agrees = np.mean(as_by_proline, axis=0)
    assert raw_agrees > scaled_agrees + 0.1
    assert np.ptp(X[:, 12]) > 1000 and 1 < np.ptp(X[:, 10]) < 1.3

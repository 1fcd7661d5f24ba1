"""What lesson 03 says, over many samples."""

import numpy as np
import pytest

from helpers import accuracy, draw_sample, holdout, knn_predict
from helpers.evaluation.holdout_curves import TRAIN_SIZES, holdout_curves
from helpers.exercises.holdout import sixty_digits

USUAL = list(TRAIN_SIZES).index(0.7)


@pytest.fixture(scope="module")
def draws(digits):
    """Scores by (sample, seed, train_size), and each sample's truth."""
    samples = [draw_sample(*digits, 200, seed=seed) for seed in range(20)]
    curves = np.array([holdout_curves(sample.X, sample.y, n_seeds=30) for sample in samples])
    return curves, np.array([sample.truth() for sample in samples])


def test_thirty_seeds_lie_more_than_a_tenth_apart(draws):
    curves, _ = draws
    assert np.mean(np.ptp(curves[:, :, USUAL], axis=1) > 0.1) >= 0.9


def test_the_standard_error_is_about_the_size_of_the_scatter(draws):
    scores = draws[0][:, :, USUAL]
    p = scores.mean(axis=1)
    assert 0.7 < np.mean(scores.std(axis=1) / np.sqrt(p * (1 - p) / 60)) < 1.3


def test_little_training_data_brings_bias(draws):
    curves, truths = draws
    assert np.all(curves[:, :, 0].mean(axis=1) < truths - 0.1)
    assert np.all(curves[:, :, 0].max(axis=1) < truths)


def test_little_test_data_brings_variance(draws):
    spread = draws[0].std(axis=1)
    assert np.all(spread[:, -1] > 1.3 * spread[:, USUAL])


def test_holdout_is_a_little_pessimistic_on_average(draws):
    curves, truths = draws
    assert -0.06 < curves[:, :, USUAL].mean() - truths.mean() < -0.01


def test_the_truth_takes_500_images_kept_aside(digits):
    X, y = digits
    assert draw_sample(X[:700], y[:700], 200).truth() is not None
    assert draw_sample(X[:699], y[:699], 200).truth() is None


def test_the_numbers_in_the_solution_on_the_best_seed():
    X, y = sixty_digits()
    splits = [holdout(y, 0.8, seed=seed) for seed in range(20)]
    tries = [accuracy(y[test], knn_predict(X[train], y[train], X[test])) for train, test in splits]
    assert (max(tries), np.mean(tries)) == pytest.approx((0.917, 0.650), abs=0.0005)

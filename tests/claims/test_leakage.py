"""What lesson 09 says, over many samples."""

import numpy as np
import pytest

from helpers import (
    KNNClassifier,
    cross_validate,
    draw_sample,
    group_k_fold,
    holdout,
    load_dataset,
    stratified_k_fold,
    vectorize,
)
from helpers.evaluation.drift import drift_scores, simulate_drift
from helpers.evaluation.duplicates import distance_to_nearest, first_copy
from helpers.evaluation.selection_leak import outside_and_inside, pure_noise
from helpers.evaluation.writers import writer_scores
from helpers.models.features import best_features


def accuracies(tables, n_features):
    """The scores with features chosen outside the folds, and inside."""
    pairs = [outside_and_inside(X, y, n_features) for X, y in tables]
    return np.array([[way.accuracy for way in pair] for pair in pairs]).T


def one_neighbor(X, y, splits):
    return cross_validate(KNNClassifier(1), X, y, splits).accuracy


@pytest.fixture(scope="module")
def samples(digits):
    return [draw_sample(*digits, 200, seed=seed) for seed in range(20)]


@pytest.fixture(scope="module")
def characters():
    dataset = load_dataset("characters")
    return vectorize(dataset.images), dataset.labels, dataset.writers


def test_selection_outside_the_folds_scores_99_percent_on_noise():
    outside, inside = accuracies(map(pure_noise, range(50)), 100)
    assert outside.min() > 0.9
    assert outside.mean() >= 0.99
    assert inside.mean() == pytest.approx(0.5, abs=0.04)


def test_keeping_every_feature_leaks_nothing():
    outside, inside = accuracies(map(pure_noise, range(3)), 5000)
    assert np.array_equal(outside, inside)


def test_the_chosen_columns_fail_on_new_rows():
    scores = []
    for seed in range(0, 60, 2):
        (X, y), (X_new, y_new) = pure_noise(seed), pure_noise(seed + 1)
        columns = best_features(X, y, 100)
        scores.append(KNNClassifier().fit(X[:, columns], y).score(X_new[:, columns], y_new))
    assert np.mean(scores) == pytest.approx(0.5, abs=0.04)


def test_on_real_pixels_the_leak_is_about_a_hundredth(samples):
    outside, inside = accuracies([(each.X, each.y) for each in samples], 100)
    assert 0.003 < np.mean(outside - inside) < 0.025


def test_random_folds_overstate_and_folds_by_writer_are_nearer(characters):
    mixed, grouped, truths = writer_scores(*characters, n_writers=5, n_draws=30)
    assert np.mean(mixed - truths) > 0.05
    assert -0.7 * np.mean(mixed - truths) < np.mean(grouped - truths) < 0
    assert grouped.std() > mixed.std()


def test_more_writers_narrow_the_gap_and_help_more_than_random_folds_show(characters):
    few, many = (np.mean(writer_scores(*characters, n, n_draws=6), axis=1) for n in (2, 20))
    assert 0 < many[0] - many[2] < (few[0] - few[2]) / 2


def test_real_writers_leak_too(unpacked):
    dataset = load_dataset(unpacked / "data")
    X = vectorize(dataset.images)
    mixed, grouped, truths = writer_scores(X, dataset.labels, dataset.writers, 5, n_draws=20)
    assert np.mean(mixed - truths) > 0.03
    assert abs(np.mean(grouped - truths)) < np.mean(mixed - truths)


def test_exact_copies_follow_the_formula_and_can_be_removed(samples):
    doubled, once = [], []
    for sample in samples:
        X, y = np.vstack([sample.X] * 2), np.tile(sample.y, 2)
        keep = np.unique(first_copy(X))
        doubled.append(one_neighbor(X, y, stratified_k_fold(y)))
        once.append(one_neighbor(X[keep], y[keep], stratified_k_fold(y[keep])))
    truth = np.mean([sample.truth(1) for sample in samples])
    assert np.mean(doubled) == pytest.approx(0.9 + 0.1 * truth, abs=0.01)
    assert np.mean(once) == pytest.approx(truth, abs=0.02)


def test_near_copies_hide_from_equality_and_from_shuffled_labels_but_not_from_groups(samples):
    scores, origin = [], np.tile(np.arange(200), 2)
    for seed, sample in enumerate(samples):
        rng = np.random.default_rng(seed)
        X = np.vstack([sample.X, sample.X * rng.uniform(0.95, 1.05, sample.X.shape)])
        y, shuffled = np.tile(sample.y, 2), rng.permutation(np.tile(sample.y, 2))
        assert len(np.unique(first_copy(X))) == 400
        assert distance_to_nearest(X).max() < distance_to_nearest(sample.X).min()
        ways = [(y, stratified_k_fold(y)), (y, group_k_fold(origin, 10))]
        ways.append((shuffled, stratified_k_fold(shuffled)))
        scores.append([*(one_neighbor(X, *way) for way in ways), sample.truth(1)])
    random, grouped, chance, truth = np.mean(scores, axis=0)
    assert random > truth + 0.07
    assert grouped == pytest.approx(truth, abs=0.02)
    assert chance == pytest.approx(0.1, abs=0.02)


def test_shuffling_leaks_when_the_label_drifts_over_time():
    scores, days = [], np.arange(300)[:, None]
    for seed in range(30):
        rainy = np.cumsum(np.random.default_rng(seed).random(300) < 0.1) % 2
        splits = [holdout(rainy, shuffle=shuffle) for shuffle in (True, False)]
        scores.append([one_neighbor(days, rainy, split) for split in splits])
    shuffled, in_order = np.mean(scores, axis=0)
    assert shuffled > 0.8
    assert in_order < 0.65


def test_on_drifting_sensors_random_folds_overstate_and_forward_splits_do_not():
    runs = np.array([drift_scores(simulate_drift(seed)) for seed in range(100)])
    shuffled, forward, later = runs.mean(axis=0)
    assert shuffled > later + 0.12
    assert forward == pytest.approx(later, abs=0.04)


def test_without_drift_random_folds_tell_the_truth():
    runs = np.array([drift_scores(simulate_drift(seed, daily_step=0)) for seed in range(20)])
    shuffled, _, later = runs.mean(axis=0)
    assert shuffled == pytest.approx(later, abs=0.015)

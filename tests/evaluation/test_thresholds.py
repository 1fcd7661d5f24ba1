"""Held-out scores, costs, oversampling, and test sets of a given prevalence."""

import numpy as np
import pytest
from sklearn.model_selection import cross_val_predict
from sklearn.neighbors import KNeighborsClassifier

from helpers import Folds, KNNClassifier, Sample, holdout, stratified_k_fold
from helpers.evaluation.oversampling import OversampledKNN, oversample
from helpers.evaluation.rare_events import Truth, at_prevalence, draw_rare
from helpers.evaluation.thresholds import TunedThreshold, cheapest_threshold, cost, held_out_scores

Y = np.arange(100) % 10 == 0
X = np.random.default_rng(0).normal(1.5 * Y[:, None], size=(100, 2))


def test_held_out_scores_match_scikit_learn_and_leave_the_model_unfitted():
    model, folds = KNNClassifier(7), stratified_k_fold(Y, 5)
    theirs = cross_val_predict(KNeighborsClassifier(7), X, Y, cv=folds, method="predict_proba")
    assert held_out_scores(model, X, Y, folds).tolist() == theirs[:, 1].tolist()
    assert not hasattr(model, "X_")


@pytest.mark.parametrize(
    ("y", "folds", "says"),
    [
        (Y, holdout(Y), "tested once"),
        (Y, stratified_k_fold(Y[:50]), "lengths must match"),
        (Y, Folds(np.arange(100) % 5), "lack a class"),
        (np.where(Y, "ill", "well"), stratified_k_fold(Y), "y must be True or False"),
    ],
)
def test_held_out_scores_explain_bad_input(y, folds, says):
    with pytest.raises(ValueError, match=says):
        held_out_scores(KNNClassifier(), X, y, folds)


def test_cost_weighs_misses_and_takes_ones_and_zeros():
    assert cost([1, 1, 0, 0, 0], [1, 0, 1, 1, 0], miss_cost=10) == 100 * (10 + 2) / 5
    with pytest.raises(ValueError, match="flagged must be True or False"):
        cost([1, 0], [0.8, 0.1], miss_cost=10)


@pytest.mark.parametrize(("miss_cost", "threshold"), [(0.5, np.inf), (2, np.inf), (3, 0.4)])
def test_the_cheapest_threshold_may_flag_nothing_and_the_highest_wins_a_tie(miss_cost, threshold):
    actual, scores = np.array([False, False, True, False]), np.array([0.9, 0.6, 0.4, 0.1])
    assert cheapest_threshold(actual, scores, miss_cost) == threshold


def test_dearer_misses_make_the_tuned_model_flag_more():
    cheap, dear = (TunedThreshold(15, miss_cost).fit(X, Y) for miss_cost in (1, 100))
    assert dear.threshold_ < cheap.threshold_
    assert dear.predict(X).sum() > cheap.predict(X).sum()


def test_the_tuned_model_chooses_on_held_out_scores():
    # On its own training rows, 1-NN makes no mistake at a threshold of 1.
    noise = np.random.default_rng(0).permutation(Y)
    assert TunedThreshold(1, miss_cost=1).fit(X, noise).threshold_ == np.inf


@pytest.mark.parametrize("y", [Y, ~Y, np.arange(100) < 30, np.arange(100) < 50])
def test_oversampling_evens_the_classes_and_keeps_every_row(y):
    rows = oversample(y)
    assert y[rows].sum() == (~y[rows]).sum() == max(y.sum(), (~y).sum())
    assert set(rows) == set(range(100))
    assert OversampledKNN().fit(X, y).y_.mean() == 0.5


def test_one_class_cannot_be_oversampled():
    with pytest.raises(ValueError, match="only one class"):
        oversample([False, False])


@pytest.mark.parametrize("prevalence", [0.01, 0.5])
def test_a_mixed_test_set_keeps_the_scores_of_each_class(prevalence):
    actual, scores = at_prevalence(Y, X[:, 0], prevalence)
    assert actual.mean() == prevalence
    assert scores[actual].mean() == pytest.approx(X[Y, 0].mean())
    assert scores[~actual].mean() == pytest.approx(X[~Y, 0].mean(), abs=0.01)
    with pytest.raises(ValueError, match="prevalence must be"):
        at_prevalence(Y, X[:, 0], 100 * prevalence)


def truth_with(n_positive, n_negative):
    """1-NN scores every row aside as 0."""
    aside = np.arange(n_positive + n_negative) < n_positive
    sample = Sample(100.0 * Y[:, None], Y, np.zeros((len(aside), 1)), aside)
    return Truth(KNNClassifier(1), sample)


def test_the_truth_is_at_the_samples_prevalence():
    truth = truth_with(100, 100)
    assert (truth.sensitivity(0.5), truth.specificity(0.5), truth.auc()) == (0, 1, 0.5)
    assert (truth.average_precision(), truth.cost(0.5, miss_cost=3)) == (0.1, 30)


@pytest.mark.parametrize("sizes", [(99, 500), (500, 99), (0, 0)])
def test_the_truth_needs_enough_of_both_classes(sizes):
    truth = truth_with(*sizes)
    rates = {truth.sensitivity(0.5), truth.specificity(0.5)}
    assert rates | {truth.auc(), truth.average_precision(), truth.cost(0.5, 3)} == {None}


@pytest.mark.parametrize(
    ("n_positive", "n_negative", "n_drawn", "known"),
    [
        (500, 4500, 490, True),
        (500, 500, 400, True),
        (500, 200, 100, True),
        (500, 199, 199, False),  # the sample would be too small
        (109, 500, 490, False),  # the positives are too few anyway
    ],
)
def test_a_rare_sample_spares_negatives_if_that_makes_the_truth_known(
    n_positive, n_negative, n_drawn, known
):
    y = np.arange(n_positive + n_negative) < n_positive
    sample = draw_rare(np.random.default_rng(0).random((len(y), 2)), y)
    assert (sample.y.sum(), (~sample.y).sum()) == (10, n_drawn)
    assert Truth(KNNClassifier(1), sample).known == known

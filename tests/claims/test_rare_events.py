"""What lesson 15 says, over many samples."""

import numpy as np
import pytest

from helpers import (
    KNNClassifier,
    auc,
    average_precision,
    balanced_accuracy,
    cross_validate,
    precision,
    recall,
    stratified_k_fold,
)
from helpers.evaluation.oversampling import OversampledKNN, before_and_inside
from helpers.evaluation.rare_events import Truth, compare_costs, draw_rare
from helpers.evaluation.roc import precision_and_recall
from helpers.evaluation.thresholds import cheapest_threshold, cost, held_out_scores

K = 15


@pytest.fixture(scope="module")
def draw(digits):
    X, y = digits
    return lambda seed: draw_rare(X, y == "9", seed=seed)


@pytest.fixture(scope="module")
def runs(draw):
    """For each of many samples: its labels, their held-out scores, and the truth."""

    def run(sample, model):
        scores = held_out_scores(model, sample.X, sample.y, stratified_k_fold(sample.y, 10))
        return sample.y, scores, Truth(model, sample)

    return [run(draw(seed), KNNClassifier(K)) for seed in range(120)]


def random_test_set(truth, prevalence, seed):
    """Drawn at random, so that nothing is kept equal by construction."""
    chances = np.where(truth.actual, prevalence, 1 - prevalence)
    chances /= np.where(truth.actual, truth.actual.sum(), (~truth.actual).sum())
    rows = np.random.default_rng(seed).choice(len(chances), 10_000, p=chances)
    return truth.actual[rows], truth.scores[rows]


def test_the_majority_is_98_percent_accurate_and_nearly_always_finds_none(runs):
    assert np.mean([not np.any(y & (scores > 0.5)) for y, scores, _ in runs]) > 0.9
    for y, scores, _ in runs:
        assert np.mean((scores > 0.5) == y) == pytest.approx(0.98, abs=0.005)
    balanced = [balanced_accuracy(y, scores > 0.5) for y, scores, _ in runs]
    assert np.mean(balanced) == pytest.approx(0.5, abs=0.01)


def test_a_smaller_k_finds_some(draw):
    samples = map(draw, range(10))
    results = [cross_validate(KNNClassifier(4), s.X, s.y, stratified_k_fold(s.y)) for s in samples]
    assert 0.3 < np.mean([recall(each.actual, each.predictions)[1] for each in results]) < 0.8


def test_a_low_threshold_finds_most_positives_and_most_alarms_are_false(runs):
    for y, scores, truth in runs:
        assert np.mean(scores[~y] == 0) > 0.7
        assert truth.sensitivity(0.1) > 0.5
        assert precision(y, scores >= 0.1)[1] < 0.4
    assert np.mean([recall(y, scores >= 0.1)[1] for y, scores, _ in runs]) > 0.75
    assert np.mean([auc(y, scores) for y, scores, _ in runs]) > 0.9
    curves = [precision_and_recall(y, scores) for y, scores, _ in runs]
    assert np.mean([precisions[recalls > 0.5].max() for precisions, recalls in curves]) < 0.5


def test_ten_positives_measure_specificity_well_and_the_rest_roughly(runs):
    errors = [recall(y, s >= 0.1) - [t.specificity(0.1), t.sensitivity(0.1)] for y, s, t in runs]
    of_specificity, of_sensitivity = np.abs(errors).T
    assert of_specificity.mean() < 0.02
    assert np.mean(of_sensitivity >= 0.1) > 0.3
    assert np.std([average_precision(y, s) - t.average_precision() for y, s, t in runs]) > 0.1


def test_the_case_by_hand():
    actual, scores = np.arange(6) < 2, np.array([0.8, 0.4, 0.6, 0.4, 0.2, 0.2])
    table = [[4 / 4, 1 / 2], [3 / 4, 1 / 2], [2 / 4, 2 / 2], [0 / 4, 2 / 2]]
    assert [recall(actual, scores >= each).tolist() for each in (0.8, 0.6, 0.4, 0.2)] == table
    assert precision_and_recall(actual, scores)[0].tolist() == [1 / 1, 1 / 2, 2 / 4, 2 / 6]
    assert (auc(actual, scores), average_precision(actual, scores)) == (6.5 / 8, 0.75)
    assert cheapest_threshold(actual, scores, miss_cost=10) == 0.4


def test_guessing_gets_about_the_prevalence():
    rngs, actual = map(np.random.default_rng, range(20)), np.arange(5000) < 100
    guesses = [average_precision(actual, rng.random(5000)) for rng in rngs]
    assert np.mean(guesses) == pytest.approx(0.02, abs=0.005)


def test_prevalence_moves_precision_and_leaves_the_auc(runs):
    def measure(actual, scores):
        flagged = scores >= 0.1
        summaries = [auc(actual, scores), average_precision(actual, scores)]
        return [precision(actual, flagged)[1], *summaries, *recall(actual, flagged)]

    even, rare = (
        np.mean([measure(*random_test_set(runs[s][2], share, s)) for s in range(30)], axis=0)
        for share in (0.5, 0.02)
    )
    assert even[0] > 0.9 and 0.15 < rare[0] < 0.3
    assert even[2] > rare[2] + 0.4
    assert rare[[1, 3, 4]] == pytest.approx(even[[1, 3, 4]], abs=0.02)


def test_at_one_percent_no_threshold_gives_both_sensitivity_and_precision(runs):
    for seed, (_, _, truth) in enumerate(runs):
        assert np.minimum(*precision_and_recall(*random_test_set(truth, 0.01, seed))).max() < 0.7


def test_accuracy_is_near_its_best_with_nothing_found_and_falls_once_most_are(runs):
    accuracies = [
        [100 - truth.cost(votes / K, miss_cost=1) for votes in range(K + 1)]
        for _, _, truth in runs[:20]
    ]
    by_votes = np.mean(accuracies, axis=0)
    assert by_votes[8] > by_votes.max() - 0.5
    assert by_votes[2] < by_votes[8] - 2


def test_choosing_halves_the_cost_and_only_nested_cv_reports_it_fairly(runs, draw):
    chosen = [(y, s, t, cheapest_threshold(y, s, 10)) for y, s, t in runs]
    own = np.mean([cost(y, scores >= threshold, 10) for y, scores, _, threshold in chosen])
    true = np.mean([truth.cost(threshold, 10) for _, _, truth, threshold in chosen])
    assert true == pytest.approx(20 / 2, abs=1)
    assert 0.03 < 1 - own / true < 0.2
    # Nested CV is slow. What it adds to the winner's cost varies little, so fewer samples will do.
    costs, _ = compare_costs([draw(seed) for seed in range(25)], K, miss_cost=10)
    added = np.mean(costs["nested CV"]) - np.mean(costs["winner's own cost"])
    assert added > 0.5
    assert own + added == pytest.approx(true, rel=0.1)
    assert np.std(costs["nested CV"]) > 2 * (true - own)
    # The lesson shows the first 20, whose means are too uncertain to rank the two.
    shown = np.array([costs[name][:20] for name in ("winner's own cost", "nested CV")])
    shown_truth = np.mean([truth.cost(threshold, 10) for _, _, truth, threshold in chosen[:20]])
    own_miss, nested_miss = np.abs(shown.mean(axis=1) - shown_truth)
    assert own_miss < nested_miss
    assert shown.std(axis=1, ddof=1) / np.sqrt(20) == pytest.approx([1, 1], abs=0.3)


def test_oversampling_before_the_split_finds_a_pattern_in_shuffled_labels(draw):
    aucs = []
    for seed in range(20):
        sample = draw(seed)
        aucs.append(
            before_and_inside(sample.X, np.random.default_rng(seed).permutation(sample.y), K)
        )
    before, inside = np.transpose(aucs)
    assert before.min() > 0.95
    assert inside.mean() == pytest.approx(0.5, abs=0.06)


def test_oversampling_acts_much_like_a_lower_threshold(runs, draw):
    gaps = []
    for seed, (_, _, plain) in enumerate(runs[:15]):
        copied = Truth(OversampledKNN(K), draw(seed))
        assert copied.sensitivity(0.5) > 0.6
        gaps.append(
            [
                copied.auc() - plain.auc(),
                copied.sensitivity(0.5) - plain.sensitivity(0.1),
                copied.specificity(0.5) - plain.specificity(0.1),
            ]
        )
    in_auc, in_sensitivity, in_specificity = np.mean(gaps, axis=0)
    assert 0 < in_auc < 0.03
    assert abs(in_sensitivity) < 0.12 and abs(in_specificity) < 0.03

"""What lessons 05 and 06 say, over many samples."""

import numpy as np
import pytest
from sklearn.dummy import DummyClassifier

from helpers import (
    NeighborTable,
    cross_validate,
    draw_sample,
    holdout,
    k_fold,
    leave_one_out,
    stratified_k_fold,
)


@pytest.fixture(scope="module")
def samples(digits):
    drawn = [draw_sample(*digits, 200, stratified=True, seed=seed) for seed in range(40)]
    return [(NeighborTable(sample.X, sample.y), sample.truth()) for sample in drawn]


def test_unshuffled_folds_score_zero_when_they_hold_whole_classes_and_zigzag_between(samples):
    for table, truth in samples:
        for n_folds in range(2, 13):
            score = table.cross_validate(k_fold(table.y, n_folds, shuffle=False)).accuracy
            assert score == 0 if n_folds in (2, 5, 10) else 0 < score < truth - 0.1


def test_the_mean_of_unequal_folds_is_not_the_pooled_score():
    table = NeighborTable([[0], [1], [2], [-1], [9]], list("aaaab"))
    result = table.cross_validate([([3], [0, 1, 2]), ([4], [0, 3])], k=1)
    assert (result.fold_scores.mean(), result.accuracy) == (0.5, 0.6)


def test_bias_shrinks_with_more_folds_and_has_mostly_gone_at_ten(samples):
    def bias(n_folds):
        return np.mean(
            [
                table.cross_validate(stratified_k_fold(table.y, n_folds, seed=seed)).accuracy
                - truth
                for table, truth in samples
                for seed in range(5)
            ]
        )

    two, five, ten, twenty = map(bias, (2, 5, 10, 20))
    assert two < five < ten
    assert two < -0.03 and abs(ten) < 0.015 and abs(twenty - ten) < 0.01


def test_more_folds_scatter_the_fold_scores_and_usually_raise_the_pooled_score(samples):
    gains = []
    for table, _ in samples:
        two, twenty = (table.cross_validate(k_fold(table.y, n_folds)) for n_folds in (2, 20))
        assert twenty.fold_scores.std() > two.fold_scores.std()
        gains.append(twenty.accuracy - two.accuracy)
    assert np.mean(gains) > 0.02 and np.mean(np.array(gains) >= 0) >= 0.9


def test_two_folds_hurt_more_when_k_is_large(samples):
    losses = [
        table.accuracy_by_k(leave_one_out(table.y), [4, 15])
        - table.accuracy_by_k(k_fold(table.y, 2), [4, 15])
        for table, _ in samples
    ]
    with_four, with_fifteen = np.mean(losses, axis=0)
    assert with_fifteen > 1.5 * with_four > 0


def test_the_seed_matters_far_less_than_for_holdout(samples):
    for table, _ in samples[:15]:
        spreads = [
            np.std([table.cross_validate(way(table.y, seed=seed)).accuracy for seed in range(30)])
            for way in (stratified_k_fold, holdout)
        ]
        assert spreads[0] < spreads[1] / 2


def test_loo_varies_like_ten_fold_and_far_less_than_its_fold_scores(digits):
    estimates, scatters, truths = [], [], []
    for seed in range(150):
        sample = draw_sample(*digits, 100, seed=seed)
        table = NeighborTable(sample.X, sample.y)
        ways = holdout(sample.y, seed=seed), k_fold(sample.y, seed=seed), leave_one_out(sample.y)
        results = [table.cross_validate(splits) for splits in ways]
        estimates.append([result.accuracy for result in results])
        scatters.append(results[2].fold_scores.std())
        truths.append(sample.truth())
    of_holdout, of_ten, of_loo = np.std(estimates, axis=0)
    assert 0.8 < of_loo / of_ten < 1.2
    assert of_loo < 0.7 * of_holdout
    assert of_loo < np.mean(scatters) / 5
    assert np.mean(estimates, axis=0)[2] == pytest.approx(np.mean(truths), abs=0.012)


def test_with_much_data_loo_and_ten_fold_hardly_differ(digits):
    table = NeighborTable(*digits)
    loo = table.cross_validate(leave_one_out(table.y)).accuracy
    for seed in range(10):
        assert abs(table.cross_validate(k_fold(table.y, seed=seed)).accuracy - loo) < 0.005


@pytest.mark.parametrize("per_class", [10, 20, 50])
def test_loo_gives_the_majority_model_zero_where_stratified_folds_give_a_half(per_class):
    y = np.repeat(["A", "B"], per_class)
    model, X = DummyClassifier(), np.zeros((len(y), 1))
    assert cross_validate(model, X, y, leave_one_out(y)).accuracy == 0
    assert cross_validate(model, X, y, stratified_k_fold(y)).accuracy == 0.5
